#pragma once

#include "estimation/problem.hpp"

namespace wasserfit::detail {

/// The member of a family with the sample's first L-moments. At most one shape may be free.
Vector lmoment_estimate(const Problem& problem);

}  // namespace wasserfit::detail
