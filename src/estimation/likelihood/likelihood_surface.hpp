#pragma once

#include <array>
#include <optional>

#include "estimation/likelihood/peak.hpp"
#include "estimation/problem.hpp"

namespace wasserfit::detail {

/// Minus the mean log-likelihood, in coordinates that are free of the data's unit and offset.
///
/// A point holds the free shapes' coordinates, then the model's median if loc is free, then the
/// logarithm of its spread if scale is. Unlike loc and scale, those stay put as a shape moves. For
/// censored data, both are taken in the range that those identify.
class LikelihoodSurface {
 public:
  /// `fixed` takes the place of the problem's own.
  LikelihoodSurface(const Problem& problem, FixedValues fixed);

  /// Infinite if a value is impossible, or if the density is infinite at an end that can move.
  /// Neighbouring values of a long sample are merged.
  double rough(std::span<const double> point) const { return evaluate(point, merged_); }
  /// The same, unless the density has a kink, which merging would blur.
  double exact(std::span<const double> point) const {
    return evaluate(point, is_long() ? all_ : merged_);
  }
  bool is_long() const { return all_.size() > merged_.size(); }

  std::span<const Interval> box() const { return box_; }
  /// From and to the values of all the parameters.
  Vector point_at(const Vector& values) const;
  Vector values_at(std::span<const double> point) const;
  /// Ordinary shapes, with the data's median and spread.
  Vector plain_point() const;
  /// A point near `start` with a finite value, if one is found.
  std::optional<Vector> repaired(const Vector& start) const;

  /// For each coordinate, a change that moves the model at this point by about its own spread.
  Vector strides_at(std::span<const double> point) const;
  /// Whether the point lies against the region in which the likelihood is unbounded.
  bool borders_unbounded(const Vector& point) const;
  /// About a maximum, and inside that region. It refers to this surface.
  Terrain terrain(const Vector& maximum) const;

  /// In the units of the standardised data, (x - centre) / unit.
  struct Placement {
    LawPointer base;
    double loc = 0;
    double scale = 0;
  };
  Placement place(std::span<const double> point) const;
  Vector shapes_at(std::span<const double> point) const;
  double centre() const { return centre_; }
  double unit() const { return unit_; }
  /// The change in the logarithm of the spread that moves the model by about the data's own.
  double stride() const { return stride_; }
  /// False where the density is infinite at an end that can move, or has collapsed on a value.
  bool allows(std::span<const double> point) const;

 private:
  const std::optional<double>& fixed_loc() const { return fixed_[fixed_.size() - 2]; }
  double spread_of(const Law& law, double origin) const;
  Cells standardised(Detail detail) const;
  double least_end_power(std::span<const double> point) const;
  double evaluate(std::span<const double> point, const Cells& cells) const;
  void shift_over_data(Vector& point) const;

  const Problem& problem_;
  FixedValues fixed_;
  ShapeSpace space_;
  std::size_t free_shapes_;
  std::vector<Interval> box_;
  std::vector<Probability> moving_ends_;
  /// The probabilities of the median and the quartiles.
  Probability middle_;
  Window quartiles_;
  bool kinked_;
  double centre_ = 0;
  double unit_ = 0;
  double stride_ = 1;
  Interval extremes_;
  /// Their counts are shares of the observations.
  Cells all_;
  Cells merged_;
};

}  // namespace wasserfit::detail
