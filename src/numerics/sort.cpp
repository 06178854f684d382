#include "numerics/sort.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "numerics/kernels.hpp"
#include "numerics/parallel.hpp"
#include "numerics/probability.hpp"

namespace wasserfit::detail {
namespace {

constexpr std::size_t least_for_a_thread = 100'000;
/// Each part reads the whole input, so more would wait on memory.
constexpr std::size_t max_parts = 8;

const hwy::Sorter& sorter() {
  thread_local const hwy::Sorter instance;
  return instance;
}

/// The upper bounds of ranges that hold about equal shares of the values.
std::vector<double> splitters(std::span<const double> values, std::size_t parts) {
  // The golden ratio's multiples do not resonate with a period in the data.
  constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
  std::vector<double> probe{0};
  for (std::uint64_t i = 0; i < 2048 * parts; ++i) {
    if (const double x = values[((i * golden) >> 16) % values.size()]; std::isfinite(x)) {
      probe.push_back(x);
    }
  }
  sort_finite(probe);
  std::vector<double> bounds(parts, infinity);
  for (std::size_t part = 1; part < parts; ++part) {
    bounds[part - 1] = probe[part * probe.size() / parts];
  }
  return bounds;
}

/// Copies the values in [low, high) to `out`, whose size must be their number. -0 becomes +0.
/// Without a branch this is three times as fast as Highway 1.0.3's CompressStore on AVX2.
void extract(std::span<const double> values, double low, double high, std::span<double> out) {
  std::size_t written = 0;
  for (std::size_t i = 0; i < values.size() && written < out.size(); ++i) {
    const double x = values[i];
    out[written] = x + 0.0;
    written += static_cast<std::size_t>(x >= low) & static_cast<std::size_t>(x < high);
  }
}

constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;

/// An integer that is ordered as the double is.
std::uint64_t ordered_key(double x) {
  const auto bits = std::bit_cast<std::uint64_t>(x + 0.0);
  return (bits & sign_bit) != 0 ? ~bits : bits | sign_bit;
}

double from_ordered_key(std::uint64_t key) {
  return std::bit_cast<double>((key & sign_bit) != 0 ? key ^ sign_bit : ~key);
}

}  // namespace

void sort_finite(std::span<double> values) {
  if (values.size() <= kernels::max_short) {
    kernels::sort_short(values);
  } else {
    sorter()(values.data(), values.size(), hwy::SortAscending());
  }
}

// Each thread copies one range of values straight to its final place and sorts it there, so
// there is no merge and no second buffer.
std::optional<Buffer> sorted_copy(std::span<const double> values, const Execution& execution) {
  const std::size_t parts = std::min(
      {values.size() / least_for_a_thread, std::size_t{thread_count(execution)}, max_parts});
  if (parts <= 1) {
    if (Buffer copy(values.size()); kernels::copy_if_finite(values, copy.span())) {
      sort_finite(copy.span());
      return copy;
    }
  }
  const auto bounds = parts > 1 ? splitters(values, parts) : std::vector{infinity};
  const auto for_each_part = [&](auto task) {
    if (parts > 1) {
      parallel_for(parts, execution, [&](std::size_t part, const Execution&) { task(part); });
    } else {
      task(0);
    }
  };

  std::vector<kernels::Census> counted(bounds.size());
  for_each_part([&](std::size_t part) { counted[part] = kernels::census(values, bounds[part]); });
  if (counted[0].finite + counted[0].nan < values.size()) {
    return std::nullopt;
  }
  Buffer sorted(counted[0].finite);
  for_each_part([&](std::size_t part) {
    const std::size_t first = part == 0 ? 0 : counted[part - 1].below_pivot;
    const auto place = sorted.span().subspan(first, counted[part].below_pivot - first);
    extract(values, part == 0 ? -infinity : bounds[part - 1], bounds[part], place);
    sort_finite(place);
  });
  return sorted;
}

void sort_with_weights(std::span<double> values, std::span<double> weights) {
  std::vector<hwy::uint128_t> pairs(values.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    pairs[i].hi = ordered_key(values[i]);
    pairs[i].lo = std::bit_cast<std::uint64_t>(weights[i]);
  }
  if (kernels::vectorised()) {
    sorter()(pairs.data(), pairs.size(), hwy::SortAscending());
  } else {  // Highway aborts on keys of this width.
    std::ranges::sort(pairs, {}, [](const auto& pair) { return std::pair(pair.hi, pair.lo); });
  }
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    values[i] = from_ordered_key(pairs[i].hi);
    weights[i] = std::bit_cast<double>(pairs[i].lo);
  }
}

}  // namespace wasserfit::detail
