#pragma once

#include "inference/draws.hpp"

namespace wasserfit::detail {

/// Points of a quantile function, both ascending: logit(p), and Q(p).
struct Knots {
  Vector logits = {};
  Vector values = {};
};

/// The median of the draws' quantiles at each probability, through the `known` points of that
/// curve.
Distribution corrected_distribution(DrawsRecipe draws, Knots known);

/// Works it out now, from the draws that its recipe would make again.
void work_out(const Distribution& corrected, const DrawsPointer& draws, const Execution& execution);

/// What a saved result keeps of such a distribution, and its way back. That throws for knots that
/// make none.
const Knots& knots_of(const Distribution& corrected);
Distribution distribution_through(Knots knots);

}  // namespace wasserfit::detail
