#include "numerics/kernels.hpp"

#include <array>
#include <cmath>
#include <numeric>

// Highway compiles the rest of this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wasserfit::detail::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t max_lanes = 8;
using Tag = hn::CappedTag<double, max_lanes>;

double total(hn::Vec<Tag> v) { return hn::GetLane(hn::SumOfLanes(Tag(), v)); }

bool vectorised() { return (HWY_TARGET & (HWY_SCALAR | HWY_EMU128)) == 0; }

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

void extract(std::span<const double> values, double low, double high, std::span<double> out) {
  const Tag d;
  const std::size_t lanes = hn::Lanes(d);
  std::size_t i = 0;
  std::size_t written = 0;
  // A compressing store may write a whole vector, so the last few go one at a time.
  for (; i + lanes <= values.size() && written + lanes <= out.size(); i += lanes) {
    const auto x = hn::Add(hn::LoadU(d, &values[i]), hn::Zero(d));
    const auto inside = hn::And(hn::Ge(x, hn::Set(d, low)), hn::Lt(x, hn::Set(d, high)));
    written += hn::CompressStore(x, inside, d, &out[written]);
  }
  for (; i < values.size() && written < out.size(); ++i) {
    if (values[i] >= low && values[i] < high) {
      out[written++] = values[i] + 0.0;
    }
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

  // Sizeless vectors cannot form an array, so the sums live in memory. Two recurrences at a time
  // hide each other's latency and halve the stores.
  HWY_ALIGN std::array<double, chebyshev::order * max_lanes> sums{};
  const auto add = [&](std::size_t j, hn::Vec<Tag> a, hn::Vec<Tag> b) HWY_ATTR {
    double* const sum = &sums[j * lanes];
    hn::Store(hn::Add(hn::Load(d, sum), hn::Add(a, b)), d, sum);
  };
  std::size_t i = 0;
  for (; i + 2 * lanes <= gaps; i += 2 * lanes) {
    const auto t_a = t_at(i);
    const auto t_b = t_at(i + lanes);
    const auto twice_a = hn::Add(t_a, t_a);
    const auto twice_b = hn::Add(t_b, t_b);
    auto even_a = gap_at(i);
    auto even_b = gap_at(i + lanes);
    auto odd_a = hn::Mul(even_a, t_a);
    auto odd_b = hn::Mul(even_b, t_b);
    for (std::size_t j = 0; j < chebyshev::order; j += 2) {
      add(j, even_a, even_b);
      add(j + 1, odd_a, odd_b);
      even_a = hn::MulSub(twice_a, odd_a, even_a);
      even_b = hn::MulSub(twice_b, odd_b, even_b);
      odd_a = hn::MulSub(twice_a, even_a, odd_a);
      odd_b = hn::MulSub(twice_b, even_b, odd_b);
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
HWY_EXPORT(census);
HWY_EXPORT(extract);
HWY_EXPORT(deviation_sums);
HWY_EXPORT(gap_moments);

bool vectorised() { return HWY_DYNAMIC_DISPATCH(vectorised)(); }

Census census(std::span<const double> values, double pivot) {
  return HWY_DYNAMIC_DISPATCH(census)(values, pivot);
}

void extract(std::span<const double> values, double low, double high, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(extract)(values, low, high, out);
}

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
