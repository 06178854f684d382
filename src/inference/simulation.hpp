#pragma once

#include <cstdint>
#include <vector>

#include "inference/equations.hpp"
#include "inference/linearisation.hpp"
#include "wasserfit/inference.hpp"

namespace wasserfit::detail {

/// The parameters with which one draw of sorted uniforms would have given the observed estimate.
struct Draw {
  /// As in `Chart::shapes_at`.
  Vector shapes = {};
  /// Null for a general model, which has a `move` of its `Linearisation` instead.
  LawPointer base = {};
  Vector move = {};
  double loc = 0;
  double scale = 0;
  /// Set if a shape's equation has no root; the shape then stays at this end of its range.
  const Limit* stranded = nullptr;
  /// The statistic of the test.
  double unexplained = 0;
};

/// Draws with Q0 held at the estimate. Without a free shape, that is the implicit bootstrap.
std::vector<Draw> draws_at_estimate(const Chart& chart, const Cells& cells,
                                    const Equations& equations, const InferenceOptions& options);

/// The implicit bootstrap of a family with one free shape.
std::vector<Draw> draws_with_shape(const Chart& chart, const Cells& cells,
                                   const Equations& equations, const InferenceOptions& options);

/// The implicit bootstrap of any model, to first order. With one free shape, it serves the test
/// only.
std::vector<Draw> draws_to_first_order(const Chart& chart, const Cells& cells,
                                       const Equations& equations, const Linearisation& linear,
                                       const InferenceOptions& options);

}  // namespace wasserfit::detail
