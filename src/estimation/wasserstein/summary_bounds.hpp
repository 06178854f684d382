#pragma once

#include "estimation/problem.hpp"

namespace wasserfit::detail {

/// Fills in `sd_bounds` and `summary_distance` of a fit whose sample has buckets.
void add_summary_bounds(const Problem& problem, Fit& fit);

}  // namespace wasserfit::detail
