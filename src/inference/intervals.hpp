#pragma once

#include <span>

#include "inference/simulation.hpp"

namespace wasserfit::detail {

/// How many of the draws lie at or beyond each end of an interval; 0 if they are too few.
std::size_t draws_in_tail(std::size_t draws, double level);

/// What one draw makes of a quantity.
struct Outcome {
  double value = 0;
  /// It would have gone further, had the parameters' ranges allowed.
  bool cut_short = false;
};

Outcome family_outcome(const Chart& chart, const Quantities& quantities, std::size_t index,
                       const Draw& draw);
/// For the mean, sd or a quantile of any model, or a parameter of a general one.
Outcome linear_outcome(const Chart& chart, const Linearisation& linear,
                       const Quantities& quantities, std::size_t index, double estimate,
                       const Draw& draw);

/// Sets `corrected`, `lower` and `upper` from the median and percentiles of the outcomes.
void set_percentiles(std::vector<Outcome> outcomes, double level, Estimate& estimate);

/// Sets `lower` and `upper` from the standard error, on a log scale if the quantity is positive.
void set_asymptotic_interval(bool positive, double level, Estimate& estimate);

}  // namespace wasserfit::detail
