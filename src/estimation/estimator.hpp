#pragma once

#include <memory>

#include "estimation/problem.hpp"

namespace wasserfit::detail {

class Equations;

struct Solution {
  /// Of all parameters, in their order.
  Vector values;
  /// The squared W2 distance over the data's variance.
  double unexplained = 0;
  /// Of all the data, in their own unit.
  std::optional<double> loglik = {};
};

/// What `FitOptions::method` chooses.
struct Estimator {
  std::string_view name;
  /// It searches the shapes whose moments up to this order are finite.
  double moment_order = 0;
  /// Throws unless it is offered for the model with these options.
  void (*check)(const Model&, const FitOptions&) = [](const Model&, const FitOptions&) {};
  /// Throws if it has no answer for these data.
  Solution (*estimate)(const Problem&) = nullptr;
  /// At an estimate. Null if they are not linear in the ordered values.
  std::unique_ptr<Equations> (*equations)(const Problem&, const Vector& values) = nullptr;
  /// Why it has none for these data, and so nothing is simulated; empty if it has.
  std::string (*why_no_equations)(const Problem&) = nullptr;
  /// Whether it takes censored and truncated data.
  bool takes_incomplete = false;
};

const Estimator& estimator_of(Method method);

/// Each is defined in a folder of its own.
extern const Estimator wasserstein_estimator;
extern const Estimator score_estimator;
extern const Estimator likelihood_estimator;
extern const Estimator lmoment_estimator;
extern const Estimator efficient_estimator;

// What estimators have in common.

/// Throws an error that says why `options.method` is not offered.
[[noreturn]] void refuse_method(const FitOptions& options, const std::string& reason);

/// Throws if a method was named that does not take censored or truncated data.
void check_takes_incomplete(const FitOptions& options);

/// Throws unless the model is a family and nothing is trimmed. Returns the space of its shapes.
ShapeSpace require_whole_family(const Model& model, const FitOptions& options);

[[noreturn]] void fail_out_of_range(const Model& model);

/// Measures an estimate that was not chosen by its distance.
Solution with_distance(const Problem& problem, Vector values);

}  // namespace wasserfit::detail
