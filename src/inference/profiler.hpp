#pragma once

#include "estimation/likelihood/peak.hpp"
#include "inference/figures.hpp"

namespace wasserfit::detail {

/// The member of a family at a point of a likelihood, whose first coordinates are the free shapes'.
struct PointMember {
  Vector shapes;
  LawPointer base;
  /// Of (x - centre) / unit.
  LocScale placement;
  double zero_share = 0;
};

/// Standard errors and profile-likelihood bounds, in the units of a `Figure`.
struct Profiler {
  const Peak& peak;
  const ShapeSpace& space;
  std::function<PointMember(std::span<const double>)> member_at;
  double centre = 0;
  double unit = 1;
  /// Whether x is the logarithm of the data.
  bool log = false;

  /// To go with the peak's covariance. It is not finite where there is no standard error.
  Column gradient(const Quantity& quantity) const;
  /// Where the signed root of the likelihood ratio is z. Infinite if open, and NaN if unknown.
  double bound(const Quantity& quantity, double z) const;
  /// Sets the standard error and, unless `options.draws` is 0, the bounds.
  void fill(Figure& figure, const InferenceOptions& options) const;
};

/// The same for any function of the point. Towards a limiting family the distribution settles, but
/// a shape runs off, and loc and scale may; `kind` says which of them g is like.
double profile_bound(const Peak& peak, const ShapeSpace& space, const Objective& g, double z,
                     Quantity::Kind kind);

/// Sets `standard_error` if that is finite, and then the bounds that the options ask for.
void set_profile_figures(const Peak& peak, const Column& gradient,
                         const std::function<double(double)>& bound,
                         const InferenceOptions& options, Estimate& estimate);

}  // namespace wasserfit::detail
