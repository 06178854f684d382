#pragma once

#include "observations/observations.hpp"

namespace wasserfit::detail {

/// The counts or the weights that were given for `size` values, or else none. Throws for both.
std::pair<std::span<const double>, Weighting> given_weights(const SampleOptions& options,
                                                            std::size_t size);
/// The same parts. Throws unless the range of their values is finite.
Observations::Parts checked_span(Observations::Parts parts);

}  // namespace wasserfit::detail
