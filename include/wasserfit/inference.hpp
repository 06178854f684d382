#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wasserfit/fit.hpp"

namespace wasserfit {

/// Above this n nothing is simulated: intervals are asymptotic, and there is no test of fit.
inline constexpr std::uint64_t max_simulated_n = 10'000;
inline constexpr std::uint64_t max_draws = 200'000;

struct InferenceOptions {
  /// Probabilities of not being exceeded.
  std::vector<double> quantiles = {};
  /// Each T adds the quantile at 1 - 1/T.
  std::vector<double> return_periods = {};
  double level = 0.95;
  /// Simulated samples. With 0 there are standard errors, but no intervals and no test.
  std::uint64_t draws = 999;
  /// Standard errors that hold when the family is wrong.
  bool robust = false;
  std::uint64_t seed = 0;
};

/// What does not exist, or was not computed, is empty.
struct Estimate {
  double estimate = 0;
  std::optional<double> standard_error = {};
  /// As likely to be too low as too high: the figure to use.
  std::optional<double> corrected = {};
  /// An open side is infinite.
  std::optional<double> lower = {};
  std::optional<double> upper = {};
};

struct QuantileEstimate : Estimate {
  double probability = 0;
  /// Set if it was asked for as one.
  std::optional<double> return_period = {};
};

enum class IntervalMethod : std::uint8_t { none, implicit_bootstrap, asymptotic };

std::string_view name_of(IntervalMethod method);

struct Inference {
  Named<Estimate> params = {};
  Estimate mean = {};
  Estimate sd = {};
  /// `options.quantiles`, then `options.return_periods`, in the data's own unit.
  std::vector<QuantileEstimate> quantiles = {};
  /// Of the test that the data come from the model's family.
  std::optional<double> p_value = {};
  double level = 0;
  IntervalMethod interval_method = IntervalMethod::none;
  /// Of the estimates of `params`, then `mean` and `sd`; empty without standard errors.
  std::vector<std::vector<double>> covariance = {};
  /// Why a figure is absent or an interval open, in sentences.
  std::vector<std::string> notes = {};
  /// What was asked for.
  InferenceOptions options = {};
};

/// Throws if the options are out of range, whatever the data.
void check_options(const InferenceOptions& options);

/// `fit` must be a fit of `sample`.
Inference infer(const Sample& sample, const Fit& fit, const InferenceOptions& options = {},
                const Execution& execution = {});

}  // namespace wasserfit
