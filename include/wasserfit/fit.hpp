#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wasserfit/execution.hpp"
#include "wasserfit/model.hpp"
#include "wasserfit/sample.hpp"

namespace wasserfit {

enum class Method : std::uint8_t {
  wasserstein,  ///< The model nearest to the data.
  score,        ///< The Wasserstein-score estimator: the sample's mean and sd.
  mle,          ///< Maximum likelihood.
  lmoments,
  efficient,  ///< The nearest in units of the sorted values' own sampling noise.
};

std::string_view name_of(Method method);
Method parse_method(std::string_view name);

/// The share of the probability cut from each end. Together they are under 1.
struct Trim {
  double low = 0;
  double high = 0;
};

/// Where values can be.
enum class Support : std::uint8_t { positive, real };

std::string_view name_of(Support support);

struct FitOptions {
  Params fixed = {};
  Trim trim = {};
  /// Fit the natural logarithms of the values.
  bool log = false;
  Method method = Method::wasserstein;
  /// Give the zeros a mass of their own, and fit the model to the other values.
  bool zeros = false;
  /// Empty means `positive` if no value is negative.
  std::optional<Support> support = {};
  /// A sample that is not complete has no Wasserstein fit. It gets the efficient estimator where
  /// its ranks allow, and else likelihood; but if `method` was named, the fit throws instead.
  bool method_named = false;
};

/// Those that a fit can have, beside those of its sample's `Sampling`. An inference adds
/// `impossible_values`, `record_improbable` and `corrected_at_limit`.
inline constexpr std::array<std::string_view, 7> warning_codes = {
    "shape_at_limit",      "outside_support", "heavy_tail",       "outlier",
    "few_distinct_values", "many_zeros",      "impossible_values"};

/// With `options.log`, all but `distribution` describe the logarithms. With `options.zeros`, all
/// but `distribution`, `n` and `zero_share` describe the values above zero.
struct Fit {
  Model model;
  FitOptions options;
  Distribution distribution;
  Params params = {};
  std::uint64_t n = 0;
  /// The model's own: the paper's mu and sigma.
  double mean = 0;
  double sd = 0;
  /// W2 between the data and the model, over what `trim` leaves.
  double distance = 0;
  /// distance^2 over the variance of the data.
  double unexplained = 0;
  /// How many of the values used are impossible under the model.
  std::uint64_t excluded = 0;
  std::vector<Warning> warnings = {};
  /// From a summary: bounds on the `sd` that the values themselves would give, where it
  /// guarantees any, and its W2 distance from those values.
  std::optional<std::array<double, 2>> sd_bounds = {};
  std::optional<double> summary_distance = {};
  /// With `options.zeros`.
  std::optional<double> zero_share = {};
  /// Set where a ranking compares a fit of logarithms with fits of the values: `distance` and
  /// `unexplained` are then those of the values.
  bool distance_of_values = false;
  /// How many of the n are known only by bounds, and whether some could not have been seen.
  std::uint64_t censored = 0;
  bool truncated = false;
  /// Set unless the sample is complete: the probabilities between which `distance` is taken.
  std::optional<std::array<double, 2>> identified = {};
  /// Under `Method::mle`, without weights. They are of the data in their own unit, whatever `log`
  /// is.
  std::optional<double> loglik = {};
  std::optional<double> aic = {};
  /// The sample's. Its warnings have joined `warnings`.
  Sampling sampling = {};
};

/// The options with those that a named form stands for. Throws if they contradict it.
FitOptions options_for(const Model& model, FitOptions options);

/// Throws if the options do not suit the model, whatever the data.
void check_options(const Model& model, const FitOptions& options);

/// Throws if the sample has fewer than two distinct values, or cannot be fitted as asked.
Fit fit(const Sample& sample, const Model& model, const FitOptions& options = {},
        const Execution& execution = {});

/// The paper's k_1..k_n for the shape of `distribution`: sd = sum of k_i x_i over sorted values.
std::vector<double> coefficients(const Distribution& distribution, std::size_t n);

/// The paper's z_0..z_n, which cut `distribution` into n cells of equal probability.
std::vector<double> partition(const Distribution& distribution, std::size_t n);

/// The paper's C: the squared W2 distance from the sample to any distribution. For a sample that is
/// not complete, it is taken over the range that the data identify.
double cost(const Sample& sample, const Distribution& distribution, Trim trim = {});

}  // namespace wasserfit
