#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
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
  /// Whole percentages. The last is the one whose lean is counted.
  std::vector<double> quantiles = {0.99};
  /// Also ask for the probability of the last quantile's true value.
  bool probability = false;
  /// Fit a summary of the values.
  bool summarised = false;
};

/// All are shares of the samples.
struct Calibration {
  /// Of 95% intervals: each free parameter, then such as "q99" for the 0.99 quantile, and "p99"
  /// for the probability of its true value.
  Params coverage = {};
  double plain_below = 0;
  double corrected_below = 0;
  /// At level 5%.
  double rejected = 0;
};

inline std::vector<double> draw_values(const Distribution& truth, std::size_t n,
                                       std::uint64_t repetition, double rounding = 0) {
  constexpr std::uint64_t seed = 2026;
  std::vector<double> values = truth.draw(n, seed, repetition);
  if (rounding > 0) {
    for (double& value : values) {
      value = rounding * std::round(value / rounding);
    }
  }
  return values;
}

inline Sample draw_sample(const Distribution& truth, std::size_t n, std::uint64_t repetition) {
  return Sample(draw_values(truth, n, repetition));
}

/// Sets the inferences of a setting's samples against the truth.
class Tally {
 public:
  Tally(Setting setting, std::uint64_t repetitions)
      : setting_(std::move(setting)),
        member_(parse_model(setting_.model)),
        truth_(distribution_of({member_.model, member_.params, setting_.options.log})),
        true_params_(member_of(truth_)->params),
        share_(1 / static_cast<double>(repetitions)) {}

  const Model& model() const { return member_.model; }
  const Calibration& result() const { return result_; }

  std::vector<double> values(std::uint64_t repetition) const {
    return draw_values(truth_, setting_.n, repetition, setting_.rounding);
  }

  InferenceOptions options() const {
    InferenceOptions options{.quantiles = setting_.quantiles};
    if (setting_.probability) {
      options.at = {truth_.quantile(setting_.quantiles.back())};
    }
    return options;
  }

  void add(const Inference& inference) {
    for (const auto& [name, estimate] : inference.params) {
      if (!setting_.options.fixed.contains(name)) {
        count_cover(name, estimate, true_params_[name]);
      }
    }
    const auto percent = [](double p) { return std::to_string(std::lround(100 * p)); };
    for (const QuantileEstimate& each : inference.quantiles) {
      count_cover("q" + percent(each.probability), each, truth_.quantile(each.probability));
    }
    const QuantileEstimate& last = inference.quantiles.back();
    for (const ProbabilityEstimate& each : inference.probabilities) {
      count_cover("p" + percent(last.probability), each, last.probability);
    }
    const double value = truth_.quantile(last.probability);
    result_.plain_below += last.estimate < value ? share_ : 0;
    result_.corrected_below += last.corrected.value_or(last.estimate) < value ? share_ : 0;
    result_.rejected += inference.p_value.value_or(1) <= 0.05 ? share_ : 0;
  }

 private:
  /// A sample without an interval counts as not covered.
  void count_cover(const std::string& name, const Estimate& estimate, double value) {
    const bool covered = estimate.lower && *estimate.lower <= value && value <= *estimate.upper;
    const double* so_far = result_.coverage.find(name);
    result_.coverage.set(name, (so_far != nullptr ? *so_far : 0) + (covered ? share_ : 0));
  }

  Setting setting_;
  Member member_;
  Distribution truth_;
  Params true_params_;
  double share_;
  Calibration result_;
};

inline Sample summary_of(const std::vector<double>& values) {
  Summary summary;
  summary.update(values);
  return summary.sample();
}

/// By one inference for each sample, at the default seed and draws. With other `draws` each sample
/// has its own seed, since the error of a few would shift all alike.
inline Calibration calibrate(const Setting& setting, std::uint64_t repetitions,
                             std::optional<std::uint64_t> draws = {}) {
  Tally tally(setting, repetitions);
  InferenceOptions options = tally.options();
  for (std::uint64_t i = 0; i < repetitions; ++i) {
    if (draws) {
      options.draws = *draws;
      options.seed = i;
    }
    const std::vector<double> values = tally.values(i);
    const Sample sample = setting.summarised ? summary_of(values) : Sample(values);
    tally.add(infer(sample, fit(sample, tally.model(), setting.options), options));
  }
  return tally.result();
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
