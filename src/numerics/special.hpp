#pragma once

#include <cmath>

#include "numerics/probability.hpp"

namespace wasserfit::detail {

inline constexpr double log_sqrt_two_pi = 0.91893853320467274178;

/// (e^(k y) - 1) / k and its inverse, ln(1 + k x) / k, both continuous through k = 0.
inline double box_cox(double y, double k) {
  return std::abs(k) < 1e-200 ? y : std::expm1(k * y) / k;
}
inline double inverse_box_cox(double x, double k) {
  return std::abs(k) < 1e-200 ? x : std::log1p(k * x) / k;
}

/// ln(1 + e^y).
inline double softplus(double y) { return std::max(y, 0.0) + std::log1p(std::exp(-std::abs(y))); }

/// a ln x, with 0 ln 0 = 0.
inline double times_log(double a, double x) { return a == 0 ? 0 : a * std::log(x); }

/// The probability whose lower part is e^(-t).
inline Probability from_exponent(double t) { return {std::exp(-t), -std::expm1(-t)}; }

inline double normal_density(double z) { return std::exp(-z * z / 2 - log_sqrt_two_pi); }
Probability normal_cdf(double z);
double normal_quantile(Probability p);
/// The quantile of |Z|.
double absolute_normal_quantile(Probability p);

double log_gamma(double x);
/// (ln Gamma(1 - x) - gamma x) / x^2 for x < 1, where gamma is Euler's constant.
double log_gamma_remainder(double x);
/// (ln Gamma(a - x) - ln Gamma(a) + digamma(a) x) / x^2 for x < a, with all its digits near x = 0.
double log_gamma_remainder(double a, double x);
double digamma(double x);
/// Gamma(x + delta) / Gamma(x).
double gamma_ratio(double x, double delta);

/// The regularised incomplete gamma function, for a up to about 1e6.
Probability gamma_cdf(double a, double x);
/// Only the upper part, at half the cost.
double gamma_upper_cdf(double a, double x);
/// x^a e^(-x) / Gamma(a).
double gamma_kernel(double a, double x);
double gamma_quantile(double a, Probability p);
/// For the gamma law with mean 0, sd 1 and skew 2e, where |e| < 0.15. It is the normal's at 0.
double standardised_gamma_log_density(double e, double x);

/// B_x(a, b) / (x^a (1 - x)^b), for x below (a + 1) / (a + b + 2). b may have either sign.
double scaled_incomplete_beta(double a, double b, Probability x);

/// The regularised incomplete beta function, in terms of y = ln(x / (1 - x)): small shapes put x
/// closer to 0 or 1 than a double can hold.
class IncompleteBeta {
 public:
  IncompleteBeta(double a, double b);

  Probability cdf(double y) const;
  double quantile(Probability p) const;
  /// x^a (1 - x)^b / B(a, b): the density of y.
  double kernel(double y) const;
  double log_beta() const { return log_beta_; }

 private:
  IncompleteBeta(double a, double b, double log_beta) : a_(a), b_(b), log_beta_(log_beta) {}
  IncompleteBeta mirrored() const { return {b_, a_, log_beta_}; }
  double lower_cdf(double y) const;
  double lower_quantile(Probability p) const;
  double log_kernel(double y) const;

  double a_;
  double b_;
  double log_beta_;
};

/// The quantile at p of Beta(a, b), for shapes as large as ranks can be.
Probability rank_quantile(double a, double b, Probability p);

}  // namespace wasserfit::detail
