#pragma once

#include "estimation/problem.hpp"

namespace wasserfit::detail {

/// Whether, for any free shapes, the density starts at loc with a jump.
bool jumps_at_loc(const ShapeSpace& space);

/// The problem's fixed values; and loc too, if the likelihood is greatest with it at the least
/// value.
FixedValues held_in_likelihood(const Problem& problem);

}  // namespace wasserfit::detail
