#pragma once

#include "observations/observations.hpp"
#include "wasserfit/inference.hpp"

namespace wasserfit::detail {

/// The data's own quantile, in their own unit, between two order statistics that hold the true one
/// with at least the options' level whatever the family. A side for which n is too small is open.
/// Empty if p lies beyond the mean probability of the extreme value; with `weights` it has no
/// interval.
std::optional<Estimate> observed_quantile(const Observations& data, Support support, Probability p,
                                          const InferenceOptions& options);

}  // namespace wasserfit::detail
