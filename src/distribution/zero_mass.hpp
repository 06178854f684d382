#pragma once

#include "distribution/numeric_law.hpp"

namespace wasserfit::detail {

/// Where p lies in what a mass at zero leaves; `impossible` if it lies inside that mass.
inline Probability beyond_mass(Probability p, double mass) {
  return p.lower > mass
             ? Probability{(p.lower - mass) / (1 - mass), std::min(p.upper / (1 - mass), 1.0)}
             : impossible;
}

/// The inverse, for a value that is not negative.
inline Probability with_mass(Probability p, double mass) {
  return {mass + (1 - mass) * p.lower, (1 - mass) * p.upper};
}

/// A mass at zero, and another law above it. Whatever that law puts below zero joins the mass.
class ZeroMassLaw final : public NumericLaw {
 public:
  ZeroMassLaw(LawPointer rest, double mass) : rest_(std::move(rest)), mass_(mass) {}

  double quantile(Probability p) const override {
    return p.lower > mass_ ? std::max(rest_->quantile(beyond_mass(p, mass_)), 0.0) : 0;
  }
  Probability cdf(double x) const override {
    return x < 0 ? impossible : with_mass(rest_->cdf(x), mass_);
  }
  double log_density(double x) const override {
    return x > 0 ? std::log1p(-mass_) + rest_->log_density(x) : -infinity;
  }
  double mean() const override {
    return std::isfinite(rest_->mean()) ? NumericLaw::mean() : infinity;
  }
  double sd() const override { return std::isfinite(rest_->sd()) ? NumericLaw::sd() : infinity; }
  std::vector<Probability> breakpoints() const override {
    const Probability start = rest_->cdf(0);
    std::vector<Probability> points = rest_->breakpoints();
    // Q may leave 0 with an infinite slope, so panels shrink towards that point.
    for (int halvings = 2; halvings < 40; halvings += 2) {
      points.push_back(Window{start, certain}.at(std::ldexp(1.0, -halvings)));
    }
    points.push_back(start);
    std::ranges::transform(points, points.begin(),
                           [&](Probability p) { return with_mass(p, mass_); });
    std::erase_if(points, [](Probability p) { return p.tail() == 0; });
    std::ranges::sort(points, std::less());
    return points;
  }
  double upper_resolution() const override { return rest_->upper_resolution(); }
  bool slow() const override { return rest_->slow(); }

 private:
  LawPointer rest_;
  double mass_;
};

}  // namespace wasserfit::detail
