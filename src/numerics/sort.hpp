#pragma once

#include <optional>
#include <span>

#include "numerics/buffer.hpp"
#include "wasserfit/execution.hpp"

namespace wasserfit::detail {

/// The values must be finite: Highway 1.0.3 crashes on NaN, and alters infinities.
void sort_finite(std::span<double> values);

/// The values that are not NaN, ascending. Empty if one is infinite.
std::optional<Buffer> sorted_copy(std::span<const double> values, const Execution& execution);

/// Sorts finite values, and equal ones by their positive weights, which move with them.
void sort_with_weights(std::span<double> values, std::span<double> weights);

}  // namespace wasserfit::detail
