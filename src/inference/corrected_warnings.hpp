#pragma once

#include "inference/draws.hpp"

namespace wasserfit::detail {

/// A model of positive data may put this much below zero.
inline constexpr auto most_below_zero = Probability::from_lower(0.01);

/// `finding` says what the fit does.
Warning impossible_warning(const std::string& finding);

/// What the corrected values show to be wrong, beyond the fit's own warnings. The draws are in the
/// data's own unit, without any mass at zero.
std::vector<Warning> corrected_warnings(const Problem& problem, const Fit& fit, const Draws& draws,
                                        std::span<const QuantileEstimate> quantiles);

}  // namespace wasserfit::detail
