#include "numerics/kernels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

// Highway compiles the rest of this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// After highway.h, which it needs.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace wasserfit::detail::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t max_lanes = 8;
using Tag = hn::CappedTag<double, max_lanes>;

double total(hn::Vec<Tag> v) { return hn::GetLane(hn::SumOfLanes(Tag(), v)); }

bool vectorised() { return (HWY_TARGET & (HWY_SCALAR | HWY_EMU128)) == 0; }

void take_logs(std::span<double> values) {
  const Tag d;
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= values.size(); i += hn::Lanes(d)) {
    hn::StoreU(hn::Log(d, hn::LoadU(d, &values[i])), d, &values[i]);
  }
  for (double& x : values.subspan(i)) {
    x = std::log(x);
  }
}

Census census(std::span<const double> values, double pivot) {
  const Tag d;
  const std::size_t lanes = hn::Lanes(d);
  Census counted;
  std::size_t i = 0;
  for (; i + lanes <= values.size(); i += lanes) {
    const auto x = hn::LoadU(d, &values[i]);
    counted.finite += hn::CountTrue(d, hn::IsFinite(x));
    counted.nan += hn::CountTrue(d, hn::IsNaN(x));
    counted.below_pivot += hn::CountTrue(d, hn::Lt(x, hn::Set(d, pivot)));
  }
  for (const double x : values.subspan(i)) {
    counted.finite += std::isfinite(x) ? 1U : 0U;
    counted.nan += std::isnan(x) ? 1U : 0U;
    counted.below_pivot += x < pivot ? 1U : 0U;
  }
  return counted;
}

bool copy_if_finite(std::span<const double> values, std::span<double> out) {
  const Tag d;
  const std::size_t lanes = hn::Lanes(d);
  std::size_t i = 0;
  for (; i + lanes <= values.size(); i += lanes) {
    const auto x = hn::LoadU(d, &values[i]);
    if (!hn::AllTrue(d, hn::IsFinite(x))) {
      return false;
    }
    hn::StoreU(hn::Add(x, hn::Zero(d)), d, &out[i]);
  }
  for (; i < values.size() && std::isfinite(values[i]); ++i) {
    out[i] = values[i] + 0.0;
  }
  return i == values.size();
}

// A value's place is the number of smaller ones, which takes no branch to count.
void sort_short(std::span<double> values) {
  const Tag d;
  const hn::RebindToSigned<Tag> counts;
  const std::size_t lanes = hn::Lanes(d);
  HWY_ALIGN std::array<double, max_short + max_lanes> copy;
  HWY_ALIGN std::array<std::int64_t, max_short + max_lanes> places;
  std::fill_n(std::ranges::copy(values, copy.begin()).out, max_lanes, 0);
  for (std::size_t i = 0; i < values.size(); i += lanes) {
    const auto x = hn::Load(d, &copy[i]);
    auto smaller = hn::Zero(counts);
    HWY_UNROLL(4)
    for (const double other : values) {
      const auto minus_one = hn::VecFromMask(d, hn::Lt(hn::Set(d, other), x));
      smaller = hn::Sub(smaller, hn::BitCast(counts, minus_one));
    }
    hn::Store(smaller, counts, &places[i]);
  }
  std::array<std::uint8_t, max_short> ties{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto place = static_cast<std::size_t>(places[i]);
    values[place + ties[place]++] = copy[i];
  }
}

Sums deviation_sums(std::span<const double> values, std::span<const double> weights, double centre,
                    double factor) {
  const Tag d;
  const std::size_t lanes = hn::Lanes(d);
  auto first = hn::Zero(d);
  auto second = hn::Zero(d);
  std::size_t i = 0;
  for (; i + lanes <= values.size(); i += lanes) {
    const auto deviation =
        hn::Mul(hn::Sub(hn::LoadU(d, &values[i]), hn::Set(d, centre)), hn::Set(d, factor));
    const auto weighted =
        weights.empty() ? deviation : hn::Mul(deviation, hn::LoadU(d, &weights[i]));
    first = hn::Add(first, weighted);
    second = hn::MulAdd(weighted, deviation, second);
  }
  Sums sums{total(first), total(second)};
  for (; i < values.size(); ++i) {
    const double deviation = (values[i] - centre) * factor;
    const double weighted = weights.empty() ? deviation : deviation * weights[i];
    sums.first += weighted;
    sums.second += weighted * deviation;
  }
  return sums;
}

chebyshev::Values gap_moments(std::span<const double> values, std::span<const double> positions,
                              double origin, double slope, double factor) {
  const Tag d;
  const std::size_t lanes = hn::Lanes(d);
  const std::size_t gaps = values.size() - 1;
  const auto gap_at = [&](std::size_t i) HWY_ATTR {
    return hn::Mul(hn::Sub(hn::LoadU(d, &values[i + 1]), hn::LoadU(d, &values[i])),
                   hn::Set(d, factor));
  };
  const auto ramp = hn::Iota(d, 0);
  const auto t_at = [&](std::size_t i) HWY_ATTR {
    const auto position = positions.empty() ? hn::Add(ramp, hn::Set(d, static_cast<double>(i)))
                                            : hn::LoadU(d, &positions[i]);
    return hn::MulSub(hn::Sub(position, hn::Set(d, origin)), hn::Set(d, slope), hn::Set(d, 1));
  };

  // Sizeless vectors cannot form an array, so the sums are written as memory.
  HWY_ALIGN std::array<double, chebyshev::order * max_lanes> sums{};
  const auto add = [&](std::size_t j, hn::Vec<Tag> term) HWY_ATTR {
    double* const sum = &sums[j * lanes];
    hn::Store(hn::Add(hn::Load(d, sum), term), d, sum);
  };
  // T_(j+2) = 2 T_2 T_j - T_(j-2) makes two chains, each half as long as the usual recurrence's.
  std::size_t i = 0;
  for (; i + lanes <= gaps; i += lanes) {
    const auto t = t_at(i);
    const auto t2 = hn::MulSub(hn::Add(t, t), t, hn::Set(d, 1));
    const auto twice_t2 = hn::Add(t2, t2);
    auto even = gap_at(i);
    auto odd = hn::Mul(even, t);
    auto next_even = hn::Mul(even, t2);
    auto next_odd = hn::MulSub(twice_t2, odd, odd);
    HWY_UNROLL(4)
    for (std::size_t j = 0; j < chebyshev::order; j += 4) {
      add(j, even);
      add(j + 1, odd);
      add(j + 2, next_even);
      add(j + 3, next_odd);
      even = hn::MulSub(twice_t2, next_even, even);
      odd = hn::MulSub(twice_t2, next_odd, odd);
      next_even = hn::MulSub(twice_t2, even, next_even);
      next_odd = hn::MulSub(twice_t2, odd, next_odd);
    }
  }
  chebyshev::Values moments{};
  for (std::size_t j = 0; j < chebyshev::order; ++j) {
    moments[j] = total(hn::Load(d, &sums[j * lanes]));
  }
  for (; i < gaps; ++i) {
    const double position = positions.empty() ? static_cast<double>(i) : positions[i];
    chebyshev::add_moments(moments, (position - origin) * slope - 1,
                           (values[i + 1] - values[i]) * factor);
  }
  return moments;
}

}  // namespace wasserfit::detail::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wasserfit::detail::kernels {

HWY_EXPORT(vectorised);
HWY_EXPORT(take_logs);
HWY_EXPORT(census);
HWY_EXPORT(copy_if_finite);
HWY_EXPORT(sort_short);
HWY_EXPORT(deviation_sums);
HWY_EXPORT(gap_moments);

bool vectorised() { return HWY_DYNAMIC_DISPATCH(vectorised)(); }

void take_logs(std::span<double> values) { HWY_DYNAMIC_DISPATCH(take_logs)(values); }

Census census(std::span<const double> values, double pivot) {
  return HWY_DYNAMIC_DISPATCH(census)(values, pivot);
}

bool copy_if_finite(std::span<const double> values, std::span<double> out) {
  return HWY_DYNAMIC_DISPATCH(copy_if_finite)(values, out);
}

void sort_short(std::span<double> values) { HWY_DYNAMIC_DISPATCH(sort_short)(values); }

Sums deviation_sums(std::span<const double> values, std::span<const double> weights, double centre,
                    double factor) {
  return HWY_DYNAMIC_DISPATCH(deviation_sums)(values, weights, centre, factor);
}

chebyshev::Values gap_moments(std::span<const double> values, std::span<const double> positions,
                              double origin, double slope, double factor) {
  return HWY_DYNAMIC_DISPATCH(gap_moments)(values, positions, origin, slope, factor);
}

}  // namespace wasserfit::detail::kernels
#endif
