#pragma once

#include "estimation/mark_equations.hpp"

namespace wasserfit::detail {

/// The efficient estimator's equations at these values of the parameters.
std::unique_ptr<MarkEquations> regression_equations(const Problem& problem, const Vector& values);

}  // namespace wasserfit::detail
