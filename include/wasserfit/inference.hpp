#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wasserfit/fit.hpp"

namespace wasserfit {

/// With `intervals` wasserstein, nothing is simulated above this n: the intervals are asymptotic,
/// and there is no test of fit.
inline constexpr std::uint64_t max_simulated_n = 10'000;
inline constexpr std::uint64_t max_draws = 200'000;

/// Which ends an interval has. The other end of a one-sided one is open.
enum class Side : std::uint8_t { both, lower, upper };

std::string_view name_of(Side side);

/// A normal distribution that states what is known of a shape beforehand, such as a regional skew.
struct ShapePrior {
  double mean = 0;
  double sd = 0;
};

struct InferenceOptions {
  /// Probabilities of not being exceeded.
  std::vector<double> quantiles = {};
  /// Each T adds the quantile that one in T * `per_year` values lies beyond, in the `tail`.
  std::vector<double> return_periods = {};
  double level = 0.95;
  /// Simulated samples. With 0 there are standard errors, but no intervals and no test.
  std::uint64_t draws = 9999;
  /// Standard errors that hold when the family is wrong.
  bool robust = false;
  std::uint64_t seed = 0;
  /// For a Wasserstein fit, the estimator on which corrected values, intervals and the test rest:
  /// `efficient` or `wasserstein`. Any other method uses its own.
  Method intervals = Method::efficient;
  /// Values, in the data's own unit, whose probability is wanted.
  std::vector<double> at = {};
  Side side = Side::both;
  /// For a model with one free shape.
  std::optional<ShapePrior> shape_prior = {};
  Tail tail = Tail::upper;
  /// The values in a year. Without it, a return period counts values.
  std::optional<double> per_year = {};
};

/// What does not exist, or was not computed, is empty.
struct Estimate {
  double estimate = 0;
  std::optional<double> standard_error = {};
  /// As likely to be too low as too high: the figure to use.
  std::optional<double> corrected = {};
  /// An open side is infinite, or else the end of what the quantity can be, such as 0.
  std::optional<double> lower = {};
  std::optional<double> upper = {};
};

struct QuantileEstimate : Estimate {
  double probability = 0;
  /// Set if it was asked for as one.
  std::optional<double> return_period = {};
  /// The data's own quantile, with an interval that assumes no family. Empty beyond their reach.
  std::optional<Estimate> observed = {};
};

/// The probability of not exceeding `value`.
struct ProbabilityEstimate : Estimate {
  double value = 0;
  /// 1 less that probability, with all its digits, and the return period in the options' `tail`.
  Estimate exceedance = {};
  Estimate return_period = {};
};

enum class IntervalMethod : std::uint8_t {
  none,
  implicit_bootstrap,
  asymptotic,
  profile_likelihood
};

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
  /// What the corrected values, intervals and test rest on, if there are any.
  std::optional<Method> interval_estimator = {};
  /// For each of `options.at`.
  std::vector<ProbabilityEstimate> probabilities = {};
  /// The distribution whose quantiles are the corrected ones, in the data's own unit. It is worked
  /// out when first used. Empty without corrected values.
  std::optional<Distribution> distribution = {};
  /// With the fit's `zeros`.
  std::optional<Estimate> zero_share = {};
  /// Those that the corrected values raise, beyond the fit's own.
  std::vector<Warning> warnings = {};
};

/// What a return period counts, such as "upper 1 in 100 values" or "lower 10-year level".
std::string period_label(double period, Tail tail, bool in_years);

/// The place value of the last digit of `figure`, the corrected value or a bound of `estimate`,
/// that is not the simulation's noise; 0 if that is not known. The first digit is always kept.
double last_steady_digit(const Estimate& estimate, double figure, std::uint64_t draws);

/// The options with the tail and the rate of a sample, as `infer` uses them.
InferenceOptions options_for(const Sampling& sampling, InferenceOptions options);

/// Throws if the options are out of range, whatever the data.
void check_options(const InferenceOptions& options);
/// The same, and if they do not suit such a fit.
void check_options(const Model& model, const FitOptions& fitting, const InferenceOptions& options);

/// `fit` must be a fit of `sample`.
Inference infer(const Sample& sample, const Fit& fit, const InferenceOptions& options = {},
                const Execution& execution = {});
/// The same figures, with `distribution` worked out while the draws are at hand. That spares a
/// second simulation if it will be used, as in `record_of`.
Inference infer_to_save(const Sample& sample, const Fit& fit, const InferenceOptions& options = {},
                        const Execution& execution = {});

}  // namespace wasserfit
