#pragma once

#include <span>

#include "numerics/probability.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit::detail {

/// Quantile delta mapping (Cannon, Sobie and Murdock, 2015). Gives the images of the ascending
/// `values` of a whole series, whose ranks in it are `at`.
std::vector<double> delta_images(std::span<const double> values, std::span<const Probability> at,
                                 const Distribution& from, const Distribution& to,
                                 const MapOptions& options, MapTally& tally,
                                 const Execution& execution);

}  // namespace wasserfit::detail
