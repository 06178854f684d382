#include "estimation/shape_space.hpp"

#include <algorithm>
#include <cmath>

namespace wasserfit::detail {
namespace {

/// An estimate whose coordinate is this near an end of the box lies at that end.
constexpr double limit_tolerance = 1e-7;

}  // namespace

Axis::Axis(const ModelDefinition& model, std::size_t parameter, const FixedValues& fixed,
           FiniteMoments demand)
    : parameter_(parameter),
      range_{model.parameters[parameter].lower, model.parameters[parameter].upper},
      box_(range_) {
  const FamilyDefinition* family = model.family;
  if (family == nullptr) {
    return;
  }
  shape_ = &family->shapes[parameter];
  range_ = shape_range(*family, parameter, demand, fixed);
  // If loc or scale is fixed, they cannot run off towards a limiting family, and the shape may need
  // to be very large. A little room is left inside the domain, for derivatives.
  const bool anchored = fixed.back() || fixed[fixed.size() - 2];
  const auto runs_off = [](const Limit& limit) { return !limit.family.empty() && limit.diverges; };
  logarithmic_ = anchored && shape_->domain.lower > 0;
  if (anchored && runs_off(shape_->lower_limit)) {
    range_.lower = 10 * shape_->domain.lower;
  }
  if (anchored && runs_off(shape_->upper_limit)) {
    range_.upper = shape_->domain.upper / 10;
  }
  const double from = coordinate(range_.lower);
  const double to = coordinate(range_.upper);
  rising_ = from < to;
  box_ = {std::min(from, to), std::max(from, to)};
}

double Axis::coordinate(double shape) const {
  return logarithmic_ ? std::log(shape) : shape_ != nullptr ? shape_->coordinate(shape) : shape;
}

double Axis::shape_at(double t) const {
  if (t == box_.lower || t == box_.upper) {
    return (t == box_.lower) == rising_ ? range_.lower : range_.upper;
  }
  return logarithmic_ ? std::exp(t) : shape_ != nullptr ? shape_->at(t) : t;
}

bool Axis::at_limit(double shape) const {
  const double t = coordinate(shape);
  return std::min(std::abs(t - box_.lower), std::abs(t - box_.upper)) <=
         (shape_ != nullptr ? limit_tolerance : 0);
}

const Limit& Axis::limit_near(double shape) const {
  static const Limit none;
  const bool low_t = 2 * coordinate(shape) < box_.lower + box_.upper;
  return shape_ == nullptr ? none : low_t == rising_ ? shape_->lower_limit : shape_->upper_limit;
}

ShapeSpace::ShapeSpace(const ModelDefinition& model, FixedValues fixed, FiniteMoments demand)
    : model_(&model), fixed_(std::move(fixed)) {
  for (std::size_t i = 0; i < shape_count(); ++i) {
    if (!fixed_[i]) {
      axes_.emplace_back(model, i, fixed_, demand);
    }
  }
}

std::vector<Interval> ShapeSpace::box() const {
  std::vector<Interval> box(axes_.size());
  std::ranges::transform(axes_, box.begin(), &Axis::box);
  return box;
}

Vector ShapeSpace::coordinates(std::span<const double> values) const {
  Vector t;
  for (const Axis& axis : axes_) {
    t.push_back(axis.coordinate(values[axis.parameter()]));
  }
  return t;
}

Vector ShapeSpace::shapes_at(std::span<const double> t) const {
  Vector shapes(shape_count());
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    shapes[i] = fixed_[i].value_or(0);
  }
  for (std::size_t j = 0; j < axes_.size(); ++j) {
    shapes[axes_[j].parameter()] = axes_[j].shape_at(t[j]);
  }
  return shapes;
}

LawPointer ShapeSpace::base(Shapes shapes) const {
  return family() != nullptr ? family()->standard(shapes) : model_->law(shapes);
}

Vector ShapeSpace::values_at(std::span<const double> t, LocScale placement) const {
  Vector values = shapes_at(t);
  if (family() != nullptr) {
    values.insert(values.end(), {placement.loc, placement.scale});
  }
  return values;
}

Vector ShapeSpace::ordinary_shapes() const {
  Vector shapes = shapes_at(Vector(axes_.size()));
  for (const Axis& axis : axes_) {
    shapes[axis.parameter()] = family()->shapes[axis.parameter()].at(0.5);
  }
  return shapes;
}

}  // namespace wasserfit::detail
