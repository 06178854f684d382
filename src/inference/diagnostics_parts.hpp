#pragma once

#include "observations/observations.hpp"
#include "wasserfit/diagnostics.hpp"

namespace wasserfit::detail {

Histogram histogram_of(const Observations& sample);

/// Over [low, high] and a margin. Empty if there is no density.
DensityCurve curve_of(const Distribution& distribution, double low, double high);

/// Sets every `AxisRange`, and `qq.trimmed`, from the other members.
void set_axes(Diagnostics& diagnostics);
void set_axes(ComparisonDiagnostics& diagnostics);

}  // namespace wasserfit::detail
