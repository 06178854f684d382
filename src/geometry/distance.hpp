#pragma once

#include "wasserfit/geometry.hpp"

namespace wasserfit::detail {

/// A comparison without its tests and quantiles.
Comparison parts_of_distance(const Distribution& a, const Distribution& b,
                             const Execution& execution);

}  // namespace wasserfit::detail
