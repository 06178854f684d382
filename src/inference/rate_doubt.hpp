#pragma once

#include "numerics/vector.hpp"
#include "wasserfit/inference.hpp"

namespace wasserfit::detail {

/// The rate of peaks over a threshold is itself an estimate. These widen a return level, which
/// stays inside `range`, and a value's return period. For other fits they do nothing.
void add_rate_doubt(const Fit& fit, const InferenceOptions& options, Interval range,
                    QuantileEstimate& level);
void add_rate_doubt(const Fit& fit, const InferenceOptions& options, ProbabilityEstimate& chance);

}  // namespace wasserfit::detail
