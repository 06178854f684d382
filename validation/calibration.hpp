#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>
#include <wasserfit/wasserfit.hpp>

/// Whether intervals, tests, warnings and recommendations do what they claim, on simulated data.
namespace wasserfit::validation {

struct Setting {
  std::string model;
  std::size_t n = 0;
  FitOptions options = {};
  /// Round the values to multiples of this.
  double rounding = 0;
};

/// All are shares of the samples.
struct Calibration {
  /// Of 95% intervals: each free parameter, then "q99" for the 0.99 quantile.
  Params coverage = {};
  double plain_below = 0;
  double corrected_below = 0;
  /// At level 5%.
  double rejected = 0;
};

inline Sample draw_sample(const Distribution& truth, std::size_t n, std::uint64_t repetition,
                          double rounding = 0) {
  constexpr std::uint64_t seed = 2026;
  std::vector<double> values = truth.draw(n, seed, repetition);
  for (double& value : values) {
    value = rounding > 0 ? rounding * std::round(value / rounding) : value;
  }
  return Sample(values);
}

inline Calibration calibrate(const Setting& setting, std::uint64_t repetitions,
                             std::uint64_t draws) {
  const Member parsed = parse_model(setting.model);
  const Distribution truth = distribution_of({parsed.model, parsed.params, setting.options.log});
  const Params true_params = member_of(truth)->params;
  const double true_quantile = truth.quantile(0.99);
  const auto share = [&](bool happened) {
    return happened ? 1 / static_cast<double>(repetitions) : 0.0;
  };
  Calibration result;
  const auto count_cover = [&](const std::string& name, const Estimate& estimate, double value) {
    const bool covered = estimate.lower && *estimate.lower <= value && value <= *estimate.upper;
    const double* so_far = result.coverage.find(name);
    result.coverage.set(name, (so_far != nullptr ? *so_far : 0) + share(covered));
  };
  for (std::uint64_t i = 0; i < repetitions; ++i) {
    const Sample sample = draw_sample(truth, setting.n, i, setting.rounding);
    const Inference inference = infer(sample, fit(sample, parsed.model, setting.options),
                                      {.quantiles = {0.99}, .draws = draws, .seed = i});
    for (const auto& [name, estimate] : inference.params) {
      if (!setting.options.fixed.contains(name)) {
        count_cover(name, estimate, true_params[name]);
      }
    }
    const QuantileEstimate& quantile = inference.quantiles[0];
    count_cover("q99", quantile, true_quantile);
    result.plain_below += share(quantile.estimate < true_quantile);
    result.corrected_below += share(quantile.corrected.value_or(quantile.estimate) < true_quantile);
    result.rejected += share(inference.p_value.value_or(1) <= 0.05);
  }
  return result;
}

/// The share of the samples for which `happens` is true.
inline double frequency(const Distribution& truth, std::size_t n, std::uint64_t repetitions,
                        auto happens) {
  double count = 0;
  for (std::uint64_t i = 0; i < repetitions; ++i) {
    count += happens(draw_sample(truth, n, i), i) ? 1 : 0;
  }
  return count / static_cast<double>(repetitions);
}

inline double false_alarms(const Family& from, std::size_t n, std::uint64_t repetitions) {
  return frequency(from.distribution(), n, repetitions, [&](const Sample& sample, std::uint64_t) {
    return std::ranges::any_of(fit(sample, from).warnings, [](const Warning& warning) {
      return warning.code == "heavy_tail" || warning.code == "outlier";
    });
  });
}

/// n times the variance of an estimate, or its covariance with another, over simulated samples.
inline double n_covariance(const Setting& setting, std::uint64_t repetitions, auto first,
                           auto second, const Model* fitted = nullptr) {
  const Member truth = parse_model(setting.model);
  double sum_first = 0;
  double sum_second = 0;
  double products = 0;
  for (std::uint64_t i = 0; i < repetitions; ++i) {
    const Fit result = fit(draw_sample(distribution_of(truth), setting.n, i),
                           fitted != nullptr ? *fitted : truth.model, setting.options);
    sum_first += first(result);
    sum_second += second(result);
    products += first(result) * second(result);
  }
  const auto count = static_cast<double>(repetitions);
  return static_cast<double>(setting.n) * (products - sum_first * sum_second / count) / (count - 1);
}

}  // namespace wasserfit::validation
