#pragma once

#include <optional>
#include <span>

#include "families/definition.hpp"

/// How a family's density behaves where likelihood theory can fail.
namespace wasserfit::detail {

/// The power of the gap at which the density meets an end of the support (`impossible` or
/// `certain`): below 0 it is infinite there, and at 0 it jumps. Infinite if there is no such end.
double end_power(const FamilyDefinition& family, Shapes shapes, Probability end);

/// Whether the sample's extreme at that end is an exact value, on which an end could close in.
inline bool is_exact_at(const Observations& sample, Probability end) {
  return sample.is_exact(end == impossible ? 0 : sample.size() - 1);
}

/// Whether that end stays where it is, whatever the free parameters. `fixed` has an entry for each
/// parameter, and `shapes` is any value of the shapes.
bool end_is_held(const FamilyDefinition& family, std::span<const std::optional<double>> fixed,
                 const Vector& shapes, Probability end);

}  // namespace wasserfit::detail
