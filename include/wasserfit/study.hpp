#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wasserfit/inference.hpp"

namespace wasserfit {

struct StudyOptions {
  /// The sample sizes.
  std::vector<std::uint64_t> n = {30, 100};
  /// The family to fit; empty means the one that is drawn from.
  std::optional<Family> family = {};
  /// Empty means every method that is offered.
  std::vector<Method> methods = {};
  Params fixed = {};
  Trim trim = {};
  std::uint64_t repetitions = 1000;
  /// The probability of the quantile whose error is measured.
  double quantile = 0.99;
  double level = 0.95;
  /// For the intervals; 0 leaves coverage out.
  std::uint64_t draws = 199;
  std::uint64_t seed = 0;
};

/// How one estimator did on one quantity. What cannot be had is empty: a parameter of another
/// family, for one, has no true value.
struct Performance {
  std::optional<double> truth = {};
  std::optional<double> bias = {};
  /// Root mean squared error.
  std::optional<double> rmse = {};
  std::optional<double> n_variance = {};
  /// n times the estimator's asymptotic variance, and the Cramer-Rao bound on it.
  std::optional<double> theory = {};
  std::optional<double> cramer_rao = {};
  /// The shares of the estimates, and of the corrected values, that lie below the truth.
  std::optional<double> below = {};
  std::optional<double> corrected_below = {};
  std::optional<double> coverage = {};
};

struct StudyRow {
  Method method = Method::wasserstein;
  std::uint64_t n = 0;
  /// Samples that the method could not fit. The figures describe the rest.
  std::uint64_t failures = 0;
  /// The free parameters, then "mean", "sd" and "quantile".
  Named<Performance> quantities = {};
  std::optional<double> mean_cost = {};
  /// The share of the samples that the test of fit rejects at 1 - level.
  std::optional<double> rejected = {};
};

/// Draws samples from `truth` and fits each by each method. One row for each n and method.
std::vector<StudyRow> study(const Member& truth, const StudyOptions& options = {},
                            const Execution& execution = {});

}  // namespace wasserfit
