#pragma once

#include "estimation/problem.hpp"

namespace wasserfit::detail {

struct Solution {
  /// Of all parameters, in their order.
  Vector values;
  double unexplained = 0;
};

/// The member of a family that is nearest to the data, over the whole range of its shapes.
Solution nearest(const Problem& problem);

/// The same for a general model, by Gauss-Newton from a few starts.
Solution nearest_general(const Problem& problem);

/// The `Fit` for a solution of the problem, with its warnings.
Fit complete_fit(const Problem& problem, const FitOptions& options, const Solution& solution);

/// Throws for a family whose variance inside the window is infinite.
[[noreturn]] void fail_without_variance(const Model& model, Window window);

}  // namespace wasserfit::detail
