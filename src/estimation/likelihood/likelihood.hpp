#pragma once

#include "estimation/likelihood/likelihood_surface.hpp"

namespace wasserfit::detail {

/// Of the differences that polish a maximum, as a share of each coordinate's stride.
inline constexpr double difference_step = 3e-5;

/// The Wasserstein fit is poor on heavy tails, so there is a plain guess as well.
std::vector<Vector> starting_points(const Problem& problem, const LikelihoodSurface& surface);

/// Whether, for any free shapes, the density starts at loc with a jump.
bool jumps_at_loc(const ShapeSpace& space);

/// The problem's fixed values; and loc too, if the likelihood is greatest with it at the least
/// value.
FixedValues held_in_likelihood(const Problem& problem);

}  // namespace wasserfit::detail
