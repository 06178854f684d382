#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>
#include <wasserfit/wasserfit.hpp>

/// Whether the search for shapes finds the global optimum, on awkward samples.
namespace wasserfit::validation {

/// `share` of the way along a shape's range: on a log scale, or near one for a signed shape.
inline double along_range(const Parameter& shape, double share) {
  const double value =
      shape.lower > 0
          ? std::exp(std::lerp(std::log(shape.lower), std::log(shape.upper), share))
          : std::sinh(std::lerp(std::asinh(shape.lower), std::asinh(shape.upper), share));
  return std::clamp(value, shape.lower, shape.upper);
}

inline std::span<const Parameter> shapes_of(const Family& family) {
  return std::span(family.parameters()).first(family.parameters().size() - 2);
}

/// 5 to 500 values in a unit from 1e-9 to 1e9. Half come from another family, half have an offset
/// of up to 1e9 sd, and a quarter have ties.
inline std::vector<double> awkward_values(const Family& family, std::uint64_t repetition) {
  std::mt19937_64 engine(repetition);
  const auto uniform = [&] { return static_cast<double>(engine() >> 11) * 0x1p-53; };
  const Family& source = uniform() < 0.5 ? family : families()[engine() % families().size()];
  Params shapes;
  for (const Parameter& shape : shapes_of(source)) {
    shapes.set(shape.name, along_range(shape, 0.1 + 0.85 * uniform()));
  }
  const auto n = static_cast<std::size_t>(std::lround(5 * std::pow(100, uniform())));
  std::vector<double> values = source.distribution(shapes).draw(n, 1, repetition);
  const double sd = Sample(values).sd();
  const double step = uniform() < 0.25 ? 0.02 + uniform() : 0;
  const double offset = uniform() < 0.5 ? 0 : std::pow(1e9, uniform());
  const double unit = std::pow(1e9, 2 * uniform() - 1);
  for (double& value : values) {
    value = unit * (offset + (step > 0 ? step * std::round(value / sd / step) : value / sd));
  }
  return values;
}

/// The least `unexplained` on a grid of about `points` fixed shapes.
inline double scanned_minimum(const Sample& sample, const Family& family, int points) {
  const auto shapes = shapes_of(family);
  const int side = shapes.size() == 2 ? static_cast<int>(std::sqrt(points)) : points;
  double least = 1;
  for (int i = 0; i < static_cast<int>(std::pow(side, shapes.size())); ++i) {
    FitOptions options;
    int digits = i;
    for (const Parameter& shape : shapes) {
      options.fixed.set(shape.name, along_range(shape, (digits % side) / (side - 1.0)));
      digits /= side;
    }
    // Two shapes that share a tail can make its variance infinite inside their ranges.
    if (std::isfinite(family.distribution(options.fixed).sd())) {
      least = std::min(least, fit(sample, family, options, {.threads = 1}).unexplained);
    }
  }
  return least;
}

struct SearchRecord {
  std::uint64_t not_finite = 0;
  /// The most by which the scan beat a fit, in `unexplained`, and on which sample.
  double worst_excess = 0;
  std::uint64_t worst_repetition = 0;
};

inline SearchRecord check_search(const Family& family, std::uint64_t repetitions, int points) {
  SearchRecord record;
  for (std::uint64_t i = 0; i < repetitions; ++i) {
    const Sample sample(awkward_values(family, i));
    const Fit result = fit(sample, family, {}, {.threads = 1});
    double sum = result.mean + result.sd + result.distance + result.distribution.quantile(0.99);
    for (const auto& [name, value] : result.params) {
      sum += value;
    }
    record.not_finite += std::isfinite(sum) ? 0 : 1;
    const double excess = result.unexplained - scanned_minimum(sample, family, points);
    if (excess > record.worst_excess) {
      record.worst_excess = excess;
      record.worst_repetition = i;
    }
  }
  return record;
}

/// Infers from an awkward sample, every other time with robust errors and trimming or loc fixed.
/// Counts the figures that are NaN, and the intervals that do not hold their corrected value.
inline int count_nans(const Family& family, std::uint64_t repetition) {
  const Sample sample(awkward_values(family, repetition));
  FitOptions options;
  if (repetition % 4 == 1 && sample.quantile(0.02) < sample.quantile(0.9)) {
    options.trim = {0.02, 0.1};
  } else if (repetition % 4 == 3 && sample.quantile(0) > 0 && family.name() != "gumbel_min") {
    options.fixed.set("loc", 0);
  }
  const Inference result = infer(sample, fit(sample, family, options),
                                 {.quantiles = {0.99}, .draws = 39, .robust = repetition % 2 == 1});
  int faults = std::isnan(result.p_value.value_or(0)) ? 1 : 0;
  const auto check = [&](const Estimate& figures) {
    const double middle = figures.corrected.value_or(figures.lower.value_or(0));
    const bool sound = figures.standard_error.value_or(0) >= 0 &&
                       figures.lower.value_or(middle) <= middle &&
                       middle <= figures.upper.value_or(middle);
    faults += sound ? 0 : 1;
  };
  for (const auto& [name, figures] : result.params) {
    check(figures);
  }
  for (const Estimate& figures : {result.mean, result.sd, Estimate(result.quantiles[0])}) {
    check(figures);
  }
  return faults;
}

}  // namespace wasserfit::validation
