#pragma once

#include "inference/member_draws.hpp"
#include "inference/quantile_table.hpp"

namespace wasserfit::detail {

/// The implicit bootstrap of any model, to first order about the estimate. Each draw is one small
/// linear system, however many parameters are free. It is exact where Q is linear in them.
class Linearisation {
 public:
  explicit Linearisation(const Equations& equations);

  Draw draw(Scratch& scratch) const;

 private:
  /// A position and a width, in which the equations pin Q0 well.
  Normalisation outline(const Law& law) const;
  Vector shapes_after(const Column& move) const;
  /// Makes a family's draw the member with these shapes that has the move's outline.
  void place_member(Draw& draw) const;

  const Equations& equations_;
  const LocalModel& local_;
  QuantileTable table_;
  /// On the table's grid: Q0, and its change in each of the equations' directions.
  TableRow row_;
  Matrix tangents_;
  Column bias_;
  /// The outline of Q0, and its change with a move.
  Normalisation outline_;
  Column centre_slopes_;
  Column spread_slopes_;
};

}  // namespace wasserfit::detail
