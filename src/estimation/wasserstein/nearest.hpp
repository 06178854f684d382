#pragma once

#include "estimation/estimator.hpp"

namespace wasserfit::detail {

/// The member of a family that is nearest to the data, over the whole range of its shapes.
Solution nearest(const Problem& problem);

/// The same for a general model, by Gauss-Newton from a few starts.
Solution nearest_general(const Problem& problem);

/// Throws for a family whose variance inside the window is infinite at these shapes.
[[noreturn]] void fail_without_variance(const Model& model, Shapes shapes, Window window);

}  // namespace wasserfit::detail
