#include "batch/lanes.hpp"

// Highway compiles the rest of this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wasserfit::detail::lanes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void sort_columns(std::span<double> tile, std::span<const Exchange> network) {
  const hn::CappedTag<double, tile_width> d;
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

void gap_products(std::span<const double> sorted, std::span<const double> matrix,
                  std::span<double> sums) {
  using Tag = hn::CappedTag<double, block_width / 4>;
  const Tag d;
  const std::size_t lanes = hn::Lanes(d);
  const std::size_t gaps = sorted.size() - 1;
  for (std::size_t column = 0; column < sums.size(); column += 4 * lanes) {
    const double* const top = &matrix[column / block_width * block_width * gaps];
    const auto add_row = [&](std::size_t i, hn::Vec<Tag>& s0, hn::Vec<Tag>& s1, hn::Vec<Tag>& s2,
                             hn::Vec<Tag>& s3) HWY_ATTR {
      const double* const row = top + i * block_width + column % block_width;
      const auto gap = hn::Sub(hn::Set(d, sorted[i + 1]), hn::Set(d, sorted[i]));
      s0 = hn::MulAdd(gap, hn::LoadU(d, row), s0);
      s1 = hn::MulAdd(gap, hn::LoadU(d, row + lanes), s1);
      s2 = hn::MulAdd(gap, hn::LoadU(d, row + 2 * lanes), s2);
      s3 = hn::MulAdd(gap, hn::LoadU(d, row + 3 * lanes), s3);
    };
    // Even and odd rows have their own sums, which hides the latency of the additions.
    auto even0 = hn::Zero(d);
    auto even1 = even0;
    auto even2 = even0;
    auto even3 = even0;
    auto odd0 = even0;
    auto odd1 = even0;
    auto odd2 = even0;
    auto odd3 = even0;
    for (std::size_t i = 0; i + 1 < gaps; i += 2) {
      add_row(i, even0, even1, even2, even3);
      add_row(i + 1, odd0, odd1, odd2, odd3);
    }
    if (gaps % 2 == 1) {
      add_row(gaps - 1, even0, even1, even2, even3);
    }
    hn::StoreU(hn::Add(even0, odd0), d, &sums[column]);
    hn::StoreU(hn::Add(even1, odd1), d, &sums[column + lanes]);
    hn::StoreU(hn::Add(even2, odd2), d, &sums[column + 2 * lanes]);
    hn::StoreU(hn::Add(even3, odd3), d, &sums[column + 3 * lanes]);
  }
}

}  // namespace wasserfit::detail::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wasserfit::detail::lanes {

HWY_EXPORT(sort_columns);
HWY_EXPORT(gap_products);

std::vector<Exchange> sorting_network(std::size_t length) {
  static_assert(max_network_length * tile_width <= 0xFFFF);
  std::vector<Exchange> network;
  for (std::size_t run = 1; run < length; run *= 2) {
    for (std::size_t step = run; step > 0; step /= 2) {
      for (std::size_t start = step % run; start + step < length; start += 2 * step) {
        for (std::size_t i = start; i < start + step && i + step < length; ++i) {
          if (i / (2 * run) == (i + step) / (2 * run)) {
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

void gap_products(std::span<const double> sorted, std::span<const double> matrix,
                  std::span<double> sums) {
  HWY_DYNAMIC_DISPATCH(gap_products)(sorted, matrix, sums);
}

}  // namespace wasserfit::detail::lanes
#endif
