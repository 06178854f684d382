#pragma once

#include "wasserfit/diagnostics.hpp"

namespace wasserfit::detail {

/// Sets every `AxisRange`, and `qq.trimmed`, from the other members.
void set_axes(Diagnostics& diagnostics);
void set_axes(ComparisonDiagnostics& diagnostics);

}  // namespace wasserfit::detail
