#pragma once

#include "estimation/problem.hpp"
#include "families/derivative.hpp"
#include "numerics/matrix.hpp"

namespace wasserfit::detail {

/// Q0 less its value at a pivot, with all the digits of the values near that pivot.
class Deviation {
 public:
  /// Without a pivot it is Q0 itself.
  Deviation(const Law& law, std::optional<Probability> pivot)
      : law_(law),
        pivot_(pivot),
        shift_(pivot ? law.shifted_quantile(*pivot, !pivot->in_lower_half()) : 0) {}

  const Law& law() const { return law_; }
  double origin() const { return pivot_ ? law_.quantile(*pivot_) : 0; }
  double operator()(Probability p) const {
    return pivot_ ? law_.shifted_quantile(p, !pivot_->in_lower_half()) - shift_ : law_.quantile(p);
  }

 private:
  const Law& law_;
  std::optional<Probability> pivot_;
  double shift_;
};

/// A model about one of its members. To first order, a *move* (a, s, dt) makes of that member
///
///     Q + scale * (a + s * (Q0 - origin) + dt * d(Q0 - origin)/dt).
///
/// It has a only if loc is free, and s only if scale is. The origin is Q0 at the pivot, which keeps
/// the terms small; it is 0 if loc is fixed.
class LocalModel {
 public:
  /// Values of Q0 - origin for a law, or of any figures that are linear in Q0.
  using View = std::function<Column(const Deviation&)>;

  /// `values` holds all the parameters. By default the pivot is the middle of the window.
  LocalModel(const Problem& problem, ShapeSpace space, const Vector& values,
             std::optional<Probability> pivot = {});

  const Model& model() const { return model_; }
  const ShapeSpace& space() const { return space_; }
  Window window() const { return window_; }
  const Vector& t() const { return t_; }
  const LawPointer& base() const { return base_; }
  LocScale placement() const { return placement_; }
  bool at_limit() const { return at_limit_; }
  Probability pivot() const { return pivot_; }
  Deviation deviation(const Law& law) const {
    return {law, space_.fixed().loc ? std::nullopt : std::optional(pivot_)};
  }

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
  Probability pivot_;
  Vector t_;
  LawPointer base_;
  LocScale placement_;
  bool at_limit_;
  Vector steps_;
  /// A general model has none along a parameter that lies at its bound.
  std::vector<Derivative> derivatives_;
};

}  // namespace wasserfit::detail
