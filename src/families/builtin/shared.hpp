#pragma once

#include <cmath>
#include <numbers>

#include "distribution/affine.hpp"
#include "families/definition.hpp"
#include "numerics/special.hpp"

/// What the built-in families have in common, and the laws that one builds on for another.
namespace wasserfit::detail {

LawPointer normal_law();
LawPointer gamma_law(double a);
LawPointer pearson3_law(double skew);
LawPointer lognormal_law(double s);
LawPointer gev_law(double xi);
LawPointer gpd_law(double xi);
LawPointer kappa_law(double xi, double h);
LawPointer weibull_law(double c);

/// Above this a, a series in 1 / sqrt(a) is faster and more accurate than the gamma function.
inline constexpr double large_gamma_shape = 2.5e5;

/// For `FamilyDefinition::standard`, with one shape.
template <class L>
LawPointer with_shape(Shapes shapes) {
  return std::make_shared<L>(shapes[0]);
}

/// The cdf of a symmetric law at x, from the probabilities inside and outside (-|x|, |x|).
inline Probability symmetric_cdf(double x, Probability inside) {
  const Probability p = Probability::from_lower(inside.upper / 2);
  return x < 0 ? p : p.mirrored();
}

/// The probabilities inside and outside (-|x|, |x|) of a symmetric law, for x = Q(p).
inline Probability symmetric_inside(Probability p) {
  return {std::abs(p.upper - p.lower), std::min(2 * p.tail(), 1.0)};
}

inline double signed_by_half(Probability p, double size) {
  return p.lower < p.upper ? -size : size;
}

/// The standardised third or fourth moment of a positive X, from ln E[X^k]. Its terms cancel when
/// X has little spread.
inline double moment_from_logs(int order, auto log_moment) {
  const auto excess = [&](int k) { return std::expm1(log_moment(k) - k * log_moment(1)); };
  return order == 3 ? (excess(3) - 3 * excess(2)) / std::pow(excess(2), 1.5)
                    : (excess(4) - 4 * excess(3) + 6 * excess(2)) / square(excess(2));
}

/// A moment that a power tail makes infinite, or undefined if the variance is infinite too.
inline double diverged(const Law& law) { return std::isfinite(law.sd()) ? infinity : not_a_number; }

}  // namespace wasserfit::detail
