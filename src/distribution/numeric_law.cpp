#include "distribution/numeric_law.hpp"

#include <cmath>

namespace wasserfit::detail {

const NumericLaw::Table& NumericLaw::table() const {
  return table_.get([this] {
    const double median = quantile(one_half);
    Tabulation deviations = make_table(median);
    const double offset = deviations.moment(1);
    return Table{median, std::move(deviations), offset};
  });
}

// Bisection, since Q may be flat or jump: the answer is the largest u with Q(u) <= x.
Probability NumericLaw::cdf(double x) const {
  const bool lower_half = x < quantile(one_half);
  const double reach = lower_half ? -700 : std::min(700.0, -std::log(upper_resolution()));
  const auto beyond = [&](double z) {
    return (quantile(Probability::from_logit(z)) <= x) != lower_half;
  };
  double near = 0;
  double far = std::copysign(1, reach);
  while (beyond(far)) {
    if (far == reach) {
      return lower_half ? impossible : certain;
    }
    near = far;
    far = std::abs(2 * far) < std::abs(reach) ? 2 * far : reach;
  }
  for (int halving = 0; halving < 54; ++halving) {
    const double middle = (near + far) / 2;
    (beyond(middle) ? near : far) = middle;
  }
  return Probability::from_logit(near);
}

double NumericLaw::log_density(double x) const {
  const Probability p = cdf(x);
  return p.tail() == 0 ? -infinity : std::log(NumericLaw::density_at(p));
}

// The density is 1 / Q'(u); Q' comes from a five-point difference in logit(u).
double NumericLaw::density_at(Probability p) const {
  constexpr double step = 1e-3;
  const auto rise = [&, z = p.logit()](double h) {
    return quantile(Probability::from_logit(z + h)) - quantile(Probability::from_logit(z - h));
  };
  const double slope = std::max(8 * rise(step) - rise(2 * step), 0.0) / (12 * step);
  return p.lower * p.upper / slope;
}

double NumericLaw::mean() const { return table().median + table().mean_offset; }

double NumericLaw::sd() const {
  const auto& [median, deviations, offset] = table();
  if (!std::isfinite(offset)) {
    return std::isnan(offset) ? offset : infinity;
  }
  return deviations.unit() * std::sqrt(deviations.moment(2, offset, deviations.unit()));
}

double NumericLaw::integral(Probability p) const {
  const auto& [median, deviations, offset] = table();
  return p.in_lower_half() ? deviations.below(p) - offset * p.lower
                           : offset * p.upper - deviations.above(p);
}

bool ExponentiatedLaw::overflows() const {
  const auto far = Probability::from_upper(std::max(1e-300, upper_resolution()));
  return logarithm_->quantile(far) - logarithm_->quantile(one_half) > -std::log(far.upper);
}

}  // namespace wasserfit::detail
