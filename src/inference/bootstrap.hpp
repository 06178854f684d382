#pragma once

#include "estimation/equations.hpp"
#include "estimation/estimator.hpp"
#include "inference/draws.hpp"

namespace wasserfit::detail {

struct Bootstrap {
  /// Null if the equations do not settle every free parameter.
  DrawsPointer draws = {};
  bool first_order = false;
  /// The test's statistic in samples that share the estimate, ascending.
  Vector misfits = {};

  /// (1 + exceedances) / (1 + draws).
  double p_value(double observed) const;
};

/// For each of `options.draws` simulated samples, finds the parameters with which it would have
/// given the observed estimate.
Bootstrap implicit_bootstrap(const Equations& equations, const InferenceOptions& options,
                             const Execution& execution);

/// The p-value for an estimate with shapes at a limit: that of the family in which they are held
/// there.
double p_value_at_limit(const Estimator& estimator, Problem problem, const Vector& values,
                        const InferenceOptions& options);

}  // namespace wasserfit::detail
