#pragma once

#include "families/definition.hpp"

namespace wasserfit::detail {

/// The values at which parameters are held, in the model's order.
using FixedValues = std::vector<std::optional<double>>;

/// The line along which a shape is searched for: a coordinate t in which the fit changes at a
/// steady rate, and its range. A parameter of a general model is its own coordinate.
class Axis {
 public:
  Axis(const ModelDefinition& model, std::size_t parameter, const FixedValues& fixed,
       FiniteMoments demand);

  std::size_t parameter() const { return parameter_; }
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
  std::size_t parameter_;
  /// Null for a general model.
  const Shape* shape_ = nullptr;
  bool logarithmic_ = false;
  Interval range_;
  Interval box_;
  bool rising_ = true;
};

/// A model as loc + scale * Q0(u; t), where t holds the coordinates of the free shapes. All the
/// parameters of a general model count as shapes, and its loc and scale are held at 0 and 1.
class ShapeSpace {
 public:
  /// The model must outlive it.
  ShapeSpace(const ModelDefinition& model, FixedValues fixed, FiniteMoments demand);

  /// Null for a general model.
  const FamilyDefinition* family() const { return model_->family; }
  const std::vector<Axis>& axes() const { return axes_; }
  std::vector<Interval> box() const;
  FixedLocScale fixed() const {
    return family() != nullptr ? FixedLocScale{fixed_[shape_count()], fixed_.back()}
                               : FixedLocScale{0, 1};
  }
  /// The same shapes, over their whole ranges.
  ShapeSpace widest() const { return {*model_, fixed_, {}}; }
  std::size_t free_count() const {
    return axes_.size() + (fixed().loc ? 0 : 1) + (fixed().scale ? 0 : 1);
  }

  /// From values that start with all the shapes.
  Vector coordinates(std::span<const double> values) const;
  bool at_limit(std::span<const double> values) const {
    return std::ranges::any_of(
        axes_, [&](const Axis& axis) { return axis.at_limit(values[axis.parameter()]); });
  }
  LocScale placement(const Vector& values) const {
    return family() != nullptr ? LocScale{values[shape_count()], values.back()} : LocScale{};
  }
  /// All the shapes, fixed ones too.
  Vector shapes_at(std::span<const double> t) const;
  LawPointer base(Shapes shapes) const;
  LawPointer base_at(std::span<const double> t) const { return base(shapes_at(t)); }
  /// The values of all the model's parameters.
  Vector values_at(std::span<const double> t, LocScale placement) const;
  /// Shapes well inside their ranges, for those that are free.
  Vector ordinary_shapes() const;
  /// Whether, at such shapes, a family's support begins at loc.
  bool starts_at_loc() const {
    return family() != nullptr && base(ordinary_shapes())->quantile(impossible) == 0;
  }

 private:
  std::size_t shape_count() const { return fixed_.size() - (family() != nullptr ? 2 : 0); }

  const ModelDefinition* model_;
  FixedValues fixed_;
  std::vector<Axis> axes_;
};

}  // namespace wasserfit::detail
