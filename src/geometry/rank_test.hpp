#pragma once

#include "observations/observations.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit::detail {

/// The permutation p-value of W2 between the two samples' ranks in the pool. Beyond one pass over
/// the values, its cost does not grow with their number. Neither sample may have `weights`.
double rank_p_value(const Observations& a, const Observations& b, const CompareOptions& options,
                    const Execution& execution);

}  // namespace wasserfit::detail
