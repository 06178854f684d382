#pragma once

#include "estimation/problem.hpp"
#include "families/derivative.hpp"
#include "numerics/matrix.hpp"

namespace wasserfit::detail {

/// A model about one of its members. To first order, a *move* (a, s, dt) makes of that member
///
///     Q + scale * (a + s * (Q0 - origin) + dt * d(Q0 - origin)/dt).
///
/// It has a only if loc is free, and s only if scale is. `origin` is a point of Q0 that keeps the
/// terms small; it is 0 if loc is fixed.
class LocalModel {
 public:
  /// Values of Q0 - origin for a law, or of any figures that are linear in Q0.
  using View = std::function<Column(const Law&, double origin)>;

  /// `values` holds all the parameters.
  LocalModel(const Problem& problem, ShapeSpace space, const Vector& values);

  const Model& model() const { return model_; }
  const ShapeSpace& space() const { return space_; }
  Window window() const { return window_; }
  const Vector& t() const { return t_; }
  const LawPointer& base() const { return base_; }
  LocScale placement() const { return placement_; }
  bool at_limit() const { return at_limit_; }
  double origin(const Law& law) const;

  /// Where coordinate j stands in a move.
  Index place_of(std::size_t j) const { return index_of(space_.free_count() - t_.size() + j); }
  /// The step of the differences along coordinate j, and the slope of its shape.
  double step(std::size_t j) const { return steps_[j]; }
  double shape_slope(std::size_t j) const;

  /// The change of the view with each part of a move. `shift` is that with a.
  Matrix tangents(const View& view, double shift = 1) const;

 private:
  Model model_;
  ShapeSpace space_;
  Window window_;
  Vector t_;
  LawPointer base_;
  LocScale placement_;
  bool at_limit_;
  Vector steps_;
  /// A general model has none along a parameter that lies at its bound.
  std::vector<Derivative> derivatives_;
};

}  // namespace wasserfit::detail
