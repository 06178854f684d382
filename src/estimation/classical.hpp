#pragma once

#include "estimation/problem.hpp"

namespace wasserfit::detail {

/// Throws unless `options.method`, which is not `wasserstein`, is offered with these options.
void check_classical(const Model& model, const FitOptions& options);

/// The values of all parameters by such a method. Throws if it has no answer for these data.
Vector classical_estimate(const Problem& problem, Method method);

/// The values of the shapes, with NaN for those that are free.
Vector fixed_shapes(const Problem& problem);

}  // namespace wasserfit::detail
