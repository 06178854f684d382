#pragma once

#include "estimation/problem.hpp"

namespace wasserfit::detail {

/// For a built-in family. Where an end of the support can move, the likelihood may be unbounded
/// for some shapes; the estimate is then the best local maximum among the others, and it is an
/// error if there is none.
Vector maximum_likelihood(const Problem& problem);

}  // namespace wasserfit::detail
