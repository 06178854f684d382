#pragma once

#include "estimation/equations.hpp"
#include "inference/draws.hpp"

namespace wasserfit::detail {

struct Bootstrap {
  /// Empty if the equations do not settle every free parameter.
  std::optional<Draws> draws = {};
  bool first_order = false;
  /// Of the test of fit.
  double p_value = 0;
};

/// For each of `options.draws` simulated samples, finds the parameters with which it would have
/// given the observed estimate.
Bootstrap implicit_bootstrap(const Equations& equations, const InferenceOptions& options,
                             const Execution& execution);

}  // namespace wasserfit::detail
