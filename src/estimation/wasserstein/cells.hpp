#pragma once

#include "estimation/estimator.hpp"

namespace wasserfit::detail {

/// The Wasserstein estimator's equations: least squares over the cells of equal probability, one
/// for each observation, that lie inside the window. Counts become repeated cells.
std::unique_ptr<Equations> cell_equations(const Problem& problem, const Vector& values);

/// Why there are none; empty if there are.
std::string why_no_cells(const Problem& problem);

}  // namespace wasserfit::detail
