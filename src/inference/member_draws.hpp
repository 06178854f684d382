#pragma once

#include "inference/draws.hpp"

namespace wasserfit::detail {

/// The parameters with which one simulated sample would have given the observed estimate.
struct Draw {
  /// The coordinate of a single free shape.
  double t = 0;
  LocScale placement = {};
  /// Set if a shape's equation has no root; the shape then stays at this end of its range.
  const Limit* limit = nullptr;
  /// The statistic of the test.
  double misfit = 0;
  /// If it was solved to first order: the move of the `LocalModel`, all the shapes, and a family's
  /// Q0.
  Column move = {};
  Vector shapes = {};
  LawPointer base = {};
};

/// The draws of an implicit bootstrap from n observations, on the scale that was fitted.
DrawsPointer member_draws(LocalModel local, std::vector<Draw> draws, std::uint64_t n);

}  // namespace wasserfit::detail
