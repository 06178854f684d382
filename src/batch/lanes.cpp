#include "batch/lanes.hpp"

#include <algorithm>
#include <limits>

// Highway compiles the rest of this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch/lanes.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wasserfit::detail::lanes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void prefetch(std::span<const double> values) {
  constexpr std::size_t per_line = 8;
  for (std::size_t i = 0; i < std::min(values.size(), 16 * per_line); i += per_line) {
    hwy::Prefetch(&values[i]);
  }
}

bool all_above(std::span<const double> values, double floor) {
  constexpr double ceiling = std::numeric_limits<double>::infinity();
  const hn::CappedTag<double, 4> d;
  auto inside = hn::FirstN(d, hn::Lanes(d));
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= values.size(); i += hn::Lanes(d)) {
    const auto x = hn::LoadU(d, &values[i]);
    inside = hn::And(inside, hn::And(hn::Gt(x, hn::Set(d, floor)), hn::Lt(x, hn::Set(d, ceiling))));
  }
  bool all = hn::AllTrue(d, inside);
  for (; i < values.size(); ++i) {
    all = all && values[i] > floor && values[i] < ceiling;
  }
  return all;
}

void sort_eight_rows(double* first) {
  using Tag = hn::CappedTag<double, tile_width>;
  using Row = hn::Vec<Tag>;
  const Tag d;
  const auto order = [](Row& low, Row& high) HWY_ATTR {
    const Row least = hn::Min(low, high);
    high = hn::Max(low, high);
    low = least;
  };
  const auto order_pairs = [&](Row& a, Row& b, Row& c, Row& e) HWY_ATTR {
    order(a, b);
    order(c, e);
  };
  for (double* top = first; top < first + tile_width; top += hn::Lanes(d)) {
    const auto row = [&](std::size_t i) HWY_ATTR { return hn::LoadU(d, top + i * tile_width); };
    Row r0 = row(0), r1 = row(1), r2 = row(2), r3 = row(3);
    Row r4 = row(4), r5 = row(5), r6 = row(6), r7 = row(7);
    order_pairs(r0, r1, r2, r3);
    order_pairs(r4, r5, r6, r7);
    order_pairs(r0, r2, r1, r3);
    order_pairs(r4, r6, r5, r7);
    order_pairs(r1, r2, r5, r6);
    order_pairs(r0, r4, r1, r5);
    order_pairs(r2, r6, r3, r7);
    order_pairs(r2, r4, r3, r5);
    order_pairs(r1, r2, r3, r4);
    order(r5, r6);
    const auto store = [&](std::size_t i, Row low, Row high) HWY_ATTR {
      hn::StoreU(low, d, top + i * tile_width);
      hn::StoreU(high, d, top + (i + 1) * tile_width);
    };
    store(0, r0, r1);
    store(2, r2, r3);
    store(4, r4, r5);
    store(6, r6, r7);
  }
}

void sort_columns(std::span<double> tile, std::span<const Exchange> network) {
  const hn::CappedTag<double, tile_width> d;
  for (std::size_t first = 0; first + 8 * tile_width <= tile.size(); first += 8 * tile_width) {
    sort_eight_rows(&tile[first]);
  }
  for (const Exchange exchange : network) {
    double* const low = &tile[exchange.low];
    double* const high = &tile[exchange.high];
    HWY_UNROLL(4)
    for (std::size_t column = 0; column < tile_width; column += hn::Lanes(d)) {
      const auto a = hn::LoadU(d, low + column);
      const auto b = hn::LoadU(d, high + column);
      hn::StoreU(hn::Min(a, b), d, low + column);
      hn::StoreU(hn::Max(a, b), d, high + column);
    }
  }
}

void take_gaps(std::span<const double> sorted, std::span<double> gaps, std::span<float> shares) {
  const hn::CappedTag<double, 4> d;
  const hn::Rebind<float, decltype(d)> rough;
  const double per_range = 1 / (sorted.back() - sorted.front());
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= gaps.size(); i += hn::Lanes(d)) {
    const auto gap = hn::Sub(hn::LoadU(d, &sorted[i + 1]), hn::LoadU(d, &sorted[i]));
    hn::StoreU(gap, d, &gaps[i]);
    hn::StoreU(hn::DemoteTo(rough, hn::Mul(gap, hn::Set(d, per_range))), rough, &shares[i]);
  }
  for (; i < gaps.size(); ++i) {
    gaps[i] = sorted[i + 1] - sorted[i];
    shares[i] = static_cast<float>(gaps[i] * per_range);
  }
}

/// Calls `use` with each column that starts a vector, and the sums from there.
template <std::size_t Width, class T>
HWY_INLINE void for_each_product(std::span<const T> gaps, std::span<const T> matrix, auto use) {
  using Tag = hn::CappedTag<T, Width / 5>;
  using Sum = hn::Vec<Tag>;
  const Tag d;
  const std::size_t lanes = hn::Lanes(d);
  const std::size_t rows = gaps.size();
  for (std::size_t column = 0; column * rows < matrix.size(); column += 5 * lanes) {
    const T* const top = &matrix[column / Width * Width * rows + column % Width];
    const auto add_row = [&](std::size_t i, Sum& s0, Sum& s1, Sum& s2, Sum& s3, Sum& s4) HWY_ATTR {
      const T* const row = top + i * Width;
      const auto gap = hn::Set(d, gaps[i]);
      s0 = hn::MulAdd(gap, hn::LoadU(d, row), s0);
      s1 = hn::MulAdd(gap, hn::LoadU(d, row + lanes), s1);
      s2 = hn::MulAdd(gap, hn::LoadU(d, row + 2 * lanes), s2);
      s3 = hn::MulAdd(gap, hn::LoadU(d, row + 3 * lanes), s3);
      s4 = hn::MulAdd(gap, hn::LoadU(d, row + 4 * lanes), s4);
    };
    // Even and odd rows have their own sums, which hides the latency of the additions.
    Sum even0 = hn::Zero(d), even1 = even0, even2 = even0, even3 = even0, even4 = even0;
    Sum odd0 = even0, odd1 = even0, odd2 = even0, odd3 = even0, odd4 = even0;
    for (std::size_t i = 0; i + 1 < rows; i += 2) {
      add_row(i, even0, even1, even2, even3, even4);
      add_row(i + 1, odd0, odd1, odd2, odd3, odd4);
    }
    if (rows % 2 == 1) {
      add_row(rows - 1, even0, even1, even2, even3, even4);
    }
    use(column, hn::Add(even0, odd0));
    use(column + lanes, hn::Add(even1, odd1));
    use(column + 2 * lanes, hn::Add(even2, odd2));
    use(column + 3 * lanes, hn::Add(even3, odd3));
    use(column + 4 * lanes, hn::Add(even4, odd4));
  }
}

void gap_products(std::span<const double> gaps, std::span<const double> matrix,
                  std::span<double> sums) {
  const hn::CappedTag<double, block_width / 5> d;
  for_each_product<block_width>(gaps, matrix,
                                [&](std::size_t column, hn::Vec<decltype(d)> sum)
                                    HWY_ATTR { hn::StoreU(sum, d, &sums[column]); });
}

// The shares add up to 1, so each rounding on the way to a sum moves it by half an epsilon at most.
std::size_t leading_positive_products(std::span<const float> shares,
                                      std::span<const float> matrix) {
  const hn::CappedTag<float, rough_block_width / 5> d;
  static constexpr std::array<float, rough_block_width / 5> ordinals{1, 2, 3, 4, 5, 6, 7, 8};
  const auto margin =
      hn::Set(d, static_cast<float>(shares.size() + 4) * std::numeric_limits<float>::epsilon());
  auto clear = hn::FirstN(d, hn::Lanes(d));
  auto after_last = hn::Zero(d);
  std::size_t count = 0;
  for_each_product<rough_block_width>(
      shares, matrix, [&](std::size_t column, hn::Vec<decltype(d)> sum) HWY_ATTR {
        const auto positive = hn::Gt(sum, margin);
        clear = hn::And(clear, hn::Gt(hn::Abs(sum), margin));
        count += hn::CountTrue(d, positive);
        const auto after =
            hn::Add(hn::LoadU(d, ordinals.data()), hn::Set(d, static_cast<float>(column)));
        after_last = hn::IfThenElse(positive, after, after_last);
      });
  const bool leading = hn::AllTrue(d, hn::Le(after_last, hn::Set(d, static_cast<float>(count))));
  return leading && hn::AllTrue(d, clear) ? count : 0;
}

}  // namespace wasserfit::detail::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wasserfit::detail::lanes {

HWY_EXPORT(prefetch);
HWY_EXPORT(all_above);
HWY_EXPORT(sort_columns);
HWY_EXPORT(take_gaps);
HWY_EXPORT(gap_products);
HWY_EXPORT(leading_positive_products);

bool all_above(std::span<const double> values, double floor) {
  return HWY_DYNAMIC_DISPATCH(all_above)(values, floor);
}

// Through a dispatch, since GCC drops a direct call of a function that only prefetches.
void prefetch(std::span<const double> values) { HWY_DYNAMIC_DISPATCH(prefetch)(values); }

void write_columns(std::array<const double*, tile_width> series, std::span<double> tile) {
  for (std::size_t row = 0; row < tile.size() / tile_width; ++row) {
    HWY_UNROLL(8)
    for (std::size_t column = 0; column < tile_width; ++column) {
      tile[row * tile_width + column] = series[column][row] + 0.0;
    }
  }
}

void read_columns(std::span<const double> tile, std::span<double> columns) {
  const std::size_t length = columns.size() / tile_width;
  for (std::size_t row = 0; row < length; ++row) {
    HWY_UNROLL(8)
    for (std::size_t column = 0; column < tile_width; ++column) {
      columns[column * length + row] = tile[row * tile_width + column];
    }
  }
}

std::vector<Exchange> sorting_network(std::size_t length) {
  static_assert(max_network_length * tile_width <= 0xFFFF);
  std::vector<Exchange> network;
  for (std::size_t run = 1; run < length; run *= 2) {
    for (std::size_t step = run; step > 0; step /= 2) {
      for (std::size_t start = step % run; start + step < length; start += 2 * step) {
        for (std::size_t i = start; i < start + step && i + step < length; ++i) {
          if (i / (2 * run) == (i + step) / (2 * run) && (run >= 8 || i >= length / 8 * 8)) {
            network.push_back({static_cast<std::uint16_t>(i * tile_width),
                               static_cast<std::uint16_t>((i + step) * tile_width)});
          }
        }
      }
    }
  }
  return network;
}

void sort_columns(std::span<double> tile, std::span<const Exchange> network) {
  HWY_DYNAMIC_DISPATCH(sort_columns)(tile, network);
}

void take_gaps(std::span<const double> sorted, std::span<double> gaps, std::span<float> shares) {
  HWY_DYNAMIC_DISPATCH(take_gaps)(sorted, gaps, shares);
}

void gap_products(std::span<const double> gaps, std::span<const double> matrix,
                  std::span<double> sums) {
  HWY_DYNAMIC_DISPATCH(gap_products)(gaps, matrix, sums);
}

std::size_t leading_positive_products(std::span<const float> shares,
                                      std::span<const float> matrix) {
  return HWY_DYNAMIC_DISPATCH(leading_positive_products)(shares, matrix);
}

}  // namespace wasserfit::detail::lanes
#endif
