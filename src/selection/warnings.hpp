#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "estimation/problem.hpp"

namespace wasserfit::detail {

/// Bit k stands for `warning_codes[k]`.
using WarningFlags = unsigned;

/// 0 for a code that has no flag.
constexpr WarningFlags flag_of(std::string_view code) {
  const auto* found = std::ranges::find(warning_codes, code);
  return found != warning_codes.end() ? 1U << (found - warning_codes.begin()) : 0;
}

/// The warnings that the values which a fit uses raise, whatever the model. The first is for
/// ascending values without weights or trimming, and their sd.
WarningFlags data_warnings(std::span<const double> sorted, double sd);
WarningFlags data_warnings(const Problem& problem);

/// The values that a fit uses but makes impossible: how many, and their share on each side.
struct Exclusion {
  std::uint64_t count = 0;
  double below = 0;
  double above = 0;
};

Exclusion exclusion_of(std::span<const double> sorted, const Law& law);
Exclusion exclusion_of(const Problem& problem, const Law& law);

/// For positive data that are fitted as they are, whose zeros among those used have this share.
WarningFlags zero_warnings(double zero_share);
WarningFlags positive_warnings(const Law& law);
WarningFlags positive_warnings(const Problem& problem, const Law& law);

/// The warnings that depend on the model.
WarningFlags model_warnings(bool at_limit, const Exclusion& exclusion);

/// A sentence for each of the flags of a fit, given the space that was searched, and its law before
/// any exponential.
std::vector<Warning> explain(WarningFlags flags, const Problem& problem, const ShapeSpace& space,
                             const Fit& fit, const Law& law);

bool has_warning(std::span<const Warning> warnings, std::string_view code);

}  // namespace wasserfit::detail
