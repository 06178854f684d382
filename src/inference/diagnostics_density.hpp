#pragma once

#include "observations/sample_law.hpp"
#include "wasserfit/diagnostics.hpp"

namespace wasserfit::detail {

Histogram histogram_of(const SampleLaw& sample);

/// Over [low, high] and a margin. Empty if there is no density.
DensityCurve curve_of(const Distribution& distribution, double low, double high);

}  // namespace wasserfit::detail
