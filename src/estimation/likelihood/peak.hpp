#pragma once

#include <optional>

#include "numerics/matrix.hpp"

namespace wasserfit::detail {

/// A likelihood about its maximum.
struct Terrain {
  /// Minus the log-likelihood. It may be infinite.
  Objective cost;
  Vector maximum;
  /// For each coordinate, a change that is large, and the range.
  Vector strides;
  std::vector<Interval> box;
  /// Whether the slopes jump, so that only wide differences show a curvature.
  bool kinked = false;
};

/// Standard errors and profile-likelihood bounds of any function of the coordinates.
class Peak {
 public:
  /// Empty unless the likelihood falls away smoothly on every side.
  static std::optional<Peak> of(Terrain terrain);

  const Vector& point() const { return terrain_.maximum; }
  /// A function's variance is gradient' * covariance * gradient.
  Column gradient(const Objective& g) const;
  const Matrix& covariance() const { return covariance_; }

  /// Whether the likelihood falls, close by, as the covariance says. Along a level ridge that no
  /// coordinate follows, it does not.
  bool is_regular() const;

  struct Reach {
    /// Infinite if the region does not close on that side.
    double value = 0;
    /// The coordinates that lie at an end of the box there, each with that end.
    std::vector<std::pair<std::size_t, double>> edges = {};
  };
  /// The greatest g, or for a negative z the least, where the log-likelihood is within z^2 / 2 of
  /// its maximum.
  Reach reach(const Objective& g, double z) const;

 private:
  class Contour;

  explicit Peak(Terrain terrain);
  /// From an offset in `units_`.
  Vector point_at(const Column& offset) const;

  Terrain terrain_;
  double least_cost_;
  /// Each coordinate's standard error, were the others known.
  Column units_;
  Matrix hessian_;
  Matrix covariance_;
};

}  // namespace wasserfit::detail
