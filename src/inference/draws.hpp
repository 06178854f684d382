#pragma once

#include "inference/quantity.hpp"
#include "wasserfit/inference.hpp"

namespace wasserfit::detail {

/// The parameters with which one simulated sample would have given the observed estimate.
struct Draw {
  /// All of them; empty if none is free.
  Vector shapes = {};
  LocScale placement = {};
  /// Q0. Null for a general model.
  LawPointer base = {};
  /// Of the `LocalModel`, if the draw was solved to first order.
  Column move = {};
  /// Set if a shape's equation has no root; the shape then stays at this end of its range.
  const Limit* limit = nullptr;
  /// The statistic of the test.
  double misfit = 0;
};

/// What one draw makes of a quantity.
struct Outcome {
  double value = 0;
  /// It would have gone further, had the parameters' ranges allowed.
  bool cut_short = false;
};

/// The parameter sets of an implicit bootstrap, from which any quantity's figures follow.
class Draws {
 public:
  Draws(LocalModel local, std::vector<Draw> sets)
      : local_(std::move(local)), sets_(std::move(sets)) {}

  std::vector<Outcome> outcomes(const Quantity& quantity) const;

 private:
  LocalModel local_;
  std::vector<Draw> sets_;
};

/// How many of the draws lie at or beyond each end of an interval; 0 if they are too few.
std::size_t draws_in_tail(std::size_t draws, double level);

/// Sets `corrected`, `lower` and `upper` from the median and percentiles of the outcomes.
void set_percentiles(std::vector<Outcome> outcomes, double level, Estimate& estimate);

}  // namespace wasserfit::detail
