#pragma once

#include <array>
#include <optional>

#include "estimation/problem.hpp"

namespace wasserfit::detail {

/// Minus the mean log-likelihood, in coordinates that are free of the data's unit and offset.
///
/// A point holds the free shapes' coordinates, then the model's median if loc is free, then the
/// logarithm of its spread if scale is. Unlike loc and scale, those stay put as a shape moves.
class LikelihoodSurface {
 public:
  /// `fixed` takes the place of the problem's own.
  LikelihoodSurface(const Problem& problem, FixedValues fixed);

  /// Infinite if a value is impossible, or if the density is infinite at an end that can move.
  double exact(std::span<const double> point) const { return evaluate(point, all_); }
  /// The same, with neighbouring values of a long sample merged.
  double rough(std::span<const double> point) const { return evaluate(point, merged_); }
  bool is_long() const { return merged_.values.size() < all_.values.size(); }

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

 private:
  struct Data {
    Vector values;
    Vector shares;
  };
  /// In the units of the standardised data.
  struct Placement {
    LawPointer base;
    double loc = 0;
    double scale = 0;
  };

  const std::optional<double>& fixed_loc() const { return fixed_[fixed_.size() - 2]; }
  Vector shapes_at(std::span<const double> point) const;
  double spread_of(const Law& law, double origin) const;
  Placement place(std::span<const double> point) const;
  double least_end_power(std::span<const double> point) const;
  double evaluate(std::span<const double> point, const Data& data) const;
  void shift_over_data(Vector& point) const;

  const Problem& problem_;
  FixedValues fixed_;
  ShapeSpace space_;
  std::size_t free_shapes_;
  std::vector<Interval> box_;
  std::vector<Probability> moving_ends_;
  double centre_ = 0;
  double unit_ = 0;
  /// The change in the logarithm of the spread that moves the model by about the data's own.
  double stride_ = 1;
  Data all_;
  Data merged_;
};

}  // namespace wasserfit::detail
