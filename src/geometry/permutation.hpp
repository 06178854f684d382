#pragma once

#include <optional>
#include <string>

#include "observations/observations.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit::detail {

/// Why two samples cannot be given a p-value, if they cannot.
std::optional<std::string> permutation_obstacle(const Observations& a, const Observations& b,
                                                std::uint64_t draws);

/// (1 + the relabellings of the pooled values that are at least as far apart) / (1 + draws).
double permutation_p_value(const Observations& a, const Observations& b,
                           const CompareOptions& options, const Execution& execution);

}  // namespace wasserfit::detail
