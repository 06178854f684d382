#pragma once

#include <functional>
#include <span>

#include "numerics/matrix.hpp"

namespace wasserfit::detail {

struct Minimum {
  Vector x;
  double value = 0;
};

struct Curvature {
  Column gradient;
  Matrix hessian;
};

/// By central differences with the given steps.
Curvature curvature(const Objective& f, const Minimum& at, std::span<const double> steps);

/// Newton's method from a point near a minimum. A search by values alone stops at half the digits;
/// this recovers most of the rest. A coordinate within its step of the box's edge stays.
Minimum polish(const Objective& f, Minimum start, std::span<const Interval> box,
               const std::function<double(std::size_t, double)>& step_at);

/// Broyden, Fletcher, Goldfarb and Shanno's update of a Hessian, with Powell's damping, from the
/// `change` in the gradient over a move.
void learn(Matrix& bend, const Column& moved, Column change);

/// Their search inside a box, for a smooth f of about unit curvature over `strides`. It may be
/// infinite outside an unknown region, but not at the start.
Minimum quasi_newton_search(const Objective& f, const Vector& start, std::span<const Interval> box,
                            const Vector& strides);

/// Nelder and Mead's search, for an f that may be infinite outside an unknown region. It stops
/// when the values agree to `tolerance` times 1 + their size.
Minimum simplex_search(const Objective& f, const Vector& start, double step,
                       double tolerance = 1e-13);

}  // namespace wasserfit::detail
