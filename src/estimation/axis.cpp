#include "estimation/axis.hpp"

#include <algorithm>
#include <cmath>

namespace wasserfit::detail {

Axis::Axis(const FamilyDefinition& family, std::size_t index, double order, bool anchored)
    : shape_(&family.shapes[index]),
      logarithmic_(anchored && shape_->domain.lower > 0),
      range_(shape_range(family, index, order)) {
  const auto runs_off = [](const Limit& limit) { return !limit.family.empty() && limit.diverges; };
  // A little room is left inside the domain, for derivatives.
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
  return logarithmic_ ? std::log(shape) : shape_->coordinate(shape);
}

double Axis::shape_at(double t) const {
  if (t == box_.lower || t == box_.upper) {
    return (t == box_.lower) == rising_ ? range_.lower : range_.upper;
  }
  return logarithmic_ ? std::exp(t) : shape_->at(t);
}

bool Axis::at_limit(double shape) const {
  const double t = coordinate(shape);
  return std::min(std::abs(t - box_.lower), std::abs(t - box_.upper)) < 1e-7;
}

const Limit& Axis::limit_near(double shape) const {
  const bool low_t = 2 * coordinate(shape) < box_.lower + box_.upper;
  return low_t == rising_ ? shape_->lower_limit : shape_->upper_limit;
}

}  // namespace wasserfit::detail
