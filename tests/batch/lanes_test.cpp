#include "batch/lanes.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <limits>
#include <random>

namespace wasserfit::detail::lanes {
namespace {

void on_every_target(const auto& test) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    SCOPED_TRACE(hwy::TargetName(target));
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

std::vector<double> small_integers(std::size_t n, std::mt19937& engine) {
  std::vector<double> values(n);
  std::ranges::generate(values, [&] { return static_cast<double>(engine() % 201) - 100; });
  return values;
}

TEST(Lanes, SortEachColumnAtEveryLength) {
  std::mt19937 engine(1);
  for (std::size_t length = 1; length <= max_network_length; length += length < 70 ? 1 : 33) {
    const auto network = sorting_network(length);
    const std::vector<double> values = small_integers(length * tile_width, engine);
    std::vector<double> expected = values;
    for (std::size_t column = 0; column < tile_width; ++column) {
      std::vector<double> sorted;
      for (std::size_t i = column; i < values.size(); i += tile_width) {
        sorted.push_back(values[i]);
      }
      std::ranges::sort(sorted);
      for (std::size_t row = 0; row < length; ++row) {
        expected[row * tile_width + column] = sorted[row];
      }
    }
    on_every_target([&] {
      std::vector<double> tile = values;
      sort_columns(tile, network);
      EXPECT_EQ(tile, expected) << length;
    });
  }
}

TEST(Lanes, GapProductsEqualPlainSums) {
  std::mt19937 engine(2);
  for (const std::size_t gaps : {1U, 2U, 7U, 50U}) {
    const std::vector<double> x = small_integers(gaps, engine);
    const std::vector<double> matrix = small_integers(2 * block_width * gaps, engine);
    std::vector<double> expected(2 * block_width);
    auto entry = matrix.begin();
    for (const std::size_t first : {std::size_t{0}, block_width}) {
      for (std::size_t i = 0; i < gaps * block_width; ++i) {
        expected[first + i % block_width] += x[i / block_width] * *entry++;
      }
    }
    on_every_target([&] {
      std::vector<double> sums(expected.size());
      gap_products(x, matrix, sums);
      EXPECT_EQ(sums, expected);
    });
  }
}

TEST(Lanes, FindOneUnusableValueAnywhere) {
  constexpr double infinite = std::numeric_limits<double>::infinity();
  on_every_target([&] {
    for (std::size_t place = 0; place < 11; ++place) {
      for (const double value : {1.0, 0.0, infinite, std::numeric_limits<double>::quiet_NaN()}) {
        std::vector<double> values(11, 2);
        values[place] = value;
        EXPECT_EQ(all_above(values, 0), value == 1);
        EXPECT_EQ(all_above(values, -infinite), value <= 1);
      }
    }
  });
}

TEST(Lanes, GapsKeepTheirSharesInAnyUnit) {
  constexpr double unit = 0x1p400;
  const std::vector<double> sorted{0, unit, unit, 3 * unit, 4 * unit, 8 * unit};
  on_every_target([&] {
    std::vector<double> gaps(5);
    std::vector<float> shares(5);
    take_gaps(sorted, gaps, shares);
    EXPECT_EQ(gaps, (std::vector<double>{unit, 0, 2 * unit, unit, 4 * unit}));
    EXPECT_EQ(shares, (std::vector<float>{0.125F, 0, 0.25F, 0.125F, 0.5F}));
  });
}

TEST(Lanes, RoughSignsCountOnlyIfClearAndInOrder) {
  const std::vector<float> shares{1};
  on_every_target([&] {
    for (std::size_t count = 1; count + 1 < 2 * rough_block_width; ++count) {
      std::vector<float> row(2 * rough_block_width, -1);
      std::fill_n(row.begin(), count, 0.5F);
      EXPECT_EQ(leading_positive_products(shares, row), count);
      row[count] = -1e-7F;
      EXPECT_EQ(leading_positive_products(shares, row), 0);
      row[count] = -1;
      row.back() = 1;
      EXPECT_EQ(leading_positive_products(shares, row), 0);
    }
  });
}

}  // namespace
}  // namespace wasserfit::detail::lanes
