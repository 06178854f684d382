#pragma once

#include "estimation/problem.hpp"

namespace wasserfit::detail {

/// Fills in `sd_bounds` and `summary_distance`, where the observations give them.
void add_summary_bounds(const Problem& problem, Fit& fit);

}  // namespace wasserfit::detail
