#pragma once

#include "families/definition.hpp"

namespace wasserfit::detail {

/// The line along which a shape is searched for: a coordinate t in which the fit changes at a
/// steady rate, and its range.
class Axis {
 public:
  /// The moments up to `order` stay finite. `anchored` says that loc or scale is fixed: they can
  /// then no longer run off towards a limiting family, and the shape may need to be very large.
  Axis(const FamilyDefinition& family, std::size_t index, double order, bool anchored);

  Interval range() const { return range_; }
  /// Of t, which may fall as the shape rises.
  Interval box() const { return box_; }
  double coordinate(double shape) const;
  /// The ends of the box give those of the range exactly. A t outside it is allowed.
  double shape_at(double t) const;
  /// Whether an estimate lies at an end of the range.
  bool at_limit(double shape) const;
  /// The family beyond the end of the range that is nearer to `shape`.
  const Limit& limit_near(double shape) const;

 private:
  const Shape* shape_;
  bool logarithmic_;
  Interval range_;
  Interval box_;
  bool rising_;
};

}  // namespace wasserfit::detail
