#pragma once

#include "observations/observations.hpp"
#include "wasserfit/diagnostics.hpp"

namespace wasserfit::detail {

Histogram histogram_of(const Observations& sample);

/// Over [low, high] and a margin. Empty if there is no density.
DensityCurve curve_of(const Distribution& distribution, double low, double high);

}  // namespace wasserfit::detail
