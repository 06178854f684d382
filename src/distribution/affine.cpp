#include "distribution/affine.hpp"

#include <algorithm>

namespace wasserfit::detail {

std::vector<Probability> AffineLaw::breakpoints() const {
  auto points = base_->breakpoints();
  if (scale_ < 0) {
    std::ranges::reverse(points);
    std::ranges::transform(points, points.begin(), &Probability::mirrored);
  }
  return points;
}

Restriction AffineLaw::restricted(Window window) const {
  Restriction base = base_->restricted(scale_ < 0 ? window.mirrored() : window);
  return {loc_ + scale_ * base.mean, std::abs(scale_) * base.sd,
          [this, integral = std::move(base.integral)](Probability p) {
            return std::abs(scale_) * integral(turn(p));
          }};
}

}  // namespace wasserfit::detail
