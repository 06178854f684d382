#include "numerics/special.hpp"

#include <array>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/log1p.hpp>
#include <boost/math/special_functions/zeta.hpp>
#include <numbers>

namespace wasserfit::detail {
namespace {

namespace math = boost::math;

// Working in long double is 4 to 16 times slower; an overflow is to give infinity.
constexpr auto policy =
    math::policies::make_policy(math::policies::promote_double<false>(),
                                math::policies::overflow_error<math::policies::ignore_error>());

/// Beyond this logit, x or 1 - x is so small that the leading power is the whole function.
constexpr double far_logit = 600;

/// (r - ln(1 + r)) / r^2. Near 0, from the series of ln(1 + r) = 2 atanh(r / (2 + r)).
double log_remainder(double r) {
  if (std::abs(r) > 0.1) {
    return (r - std::log1p(r)) / (r * r);
  }
  const double half = 1 / (2 + r);
  double sum = 0;
  for (const double term : {1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3}) {
    sum = sum * square(r * half) + term;
  }
  return half * (1 - 2 * r * half * half * sum);
}

}  // namespace

Probability normal_cdf(double z) {
  const auto p = Probability::from_lower(std::erfc(std::abs(z) / std::numbers::sqrt2) / 2);
  return z < 0 ? p : p.mirrored();
}

double normal_quantile(Probability p) {
  const double size = std::numbers::sqrt2 * math::erfc_inv(std::min(2 * p.tail(), 1.0), policy);
  return p.lower < p.upper ? -size : size;
}

double absolute_normal_quantile(Probability p) {
  return std::numbers::sqrt2 *
         (p.in_lower_half() ? math::erf_inv(p.lower, policy) : math::erfc_inv(p.upper, policy));
}

// std::lgamma writes the global signgam, which is a data race.
double log_gamma(double x) { return math::lgamma(x, policy); }

// Near 0 it is the sum of zeta(k) x^(k-2) / k over k >= 2.
double log_gamma_remainder(double x) {
  if (std::abs(x) > 0.25) {
    return (log_gamma(1 - x) - std::numbers::egamma * x) / (x * x);
  }
  static const auto descending = [] {
    std::array<double, 27> terms{};
    auto k = static_cast<double>(terms.size() + 1);
    for (double& term : terms) {
      term = math::zeta(k, policy) / k;
      --k;
    }
    return terms;
  }();
  double sum = 0;
  for (const double term : descending) {
    sum = sum * x + term;
  }
  return sum;
}

// The recurrence takes a to where Stirling's series holds. There the remainder of each power a^-m
// is its second divided difference, which follows from that of the power before.
double log_gamma_remainder(double a, double x) {
  double sum = 0;
  while (std::min(a, a - x) < 12) {
    sum += log_remainder(-x / a) / (a * a);
    ++a;
  }
  sum += (1 - (a - x - 0.5) / a * log_remainder(-x / a)) / a;
  double m = 0;
  double power = 1 / a;
  double difference = 0;
  for (const double stirling : {1.0 / 12, 0.0, -1.0 / 360, 0.0, 1.0 / 1260, 0.0, -1.0 / 1680, 0.0,
                                1.0 / 1188, 0.0, -691.0 / 360360}) {
    power /= a;
    difference = (difference + ++m * power) / (a - x);
    sum += stirling * difference;
  }
  return sum;
}

double digamma(double x) { return math::digamma(x, policy); }

double gamma_ratio(double x, double delta) {
  return 1 / math::tgamma_delta_ratio(x, delta, policy);
}

Probability gamma_cdf(double a, double x) {
  if (x == infinity) {
    return certain;
  }
  // Boost's intermediate results overflow for a large shape and a tiny x, where the answer is 0.
  if (x <= 0 || (a > 170 && x < 1e-3)) {
    return impossible;
  }
  return {math::gamma_p(a, x, policy), math::gamma_q(a, x, policy)};
}

double gamma_upper_cdf(double a, double x) {
  return x < 1e-3 || x == infinity ? gamma_cdf(a, x).upper : math::gamma_q(a, x, policy);
}

double gamma_kernel(double a, double x) {
  return x == 0 || x == infinity ? 0 : x * math::gamma_p_derivative(a, x, policy);
}

double gamma_quantile(double a, Probability p) {
  if (p.tail() == 0) {
    return p.lower == 0 ? 0 : infinity;
  }
  // P(a, x) = x^a / Gamma(a + 1) to full precision for a tiny x, where Boost's search can fail.
  if (a < 20) {
    const double log_x = (p.log_lower() + log_gamma(a + 1)) / a;
    if (log_x < -40) {
      return std::exp(log_x);
    }
  }
  const double tail = std::max(p.tail(), std::numeric_limits<double>::min());  // or it throws
  return p.in_lower_half() ? math::gamma_p_inv(a, tail, policy)
                           : math::gamma_q_inv(a, tail, policy);
}

// The large terms of the plain formula cancel against Stirling's series, in v = 1 / a.
double standardised_gamma_log_density(double e, double x) {
  if (!(e * x > -1 && e * x < infinity)) {
    return -infinity;
  }
  const double v = e * e;
  const double stirling =
      v * (1.0 / 12 - v * v * (1.0 / 360 - v * v * (1.0 / 1260 - v * v / 1680)));
  const double exponent = std::abs(e * x) < epsilon ? -x * x / 2 : math::log1pmx(e * x, policy) / v;
  return exponent - std::log1p(e * x) - log_sqrt_two_pi - stirling;
}

// The even part of the usual continued fraction, whose terms do not cancel for a large a.
double scaled_incomplete_beta(double a, double b, Probability x) {
  const double lead = a * x.upper - b * x.lower + 1;
  double share = 1 / (a + 1);
  double c = infinity;
  double d = 1 / (a * lead * share);
  double value = d;
  for (int m = 1; m < 300 && std::abs(c * d - 1) > epsilon; ++m) {
    const double even = m * (b - m) * x.lower * share;
    const double numerator = (a + m - 1) * (a + b + m - 1) * x.lower * share * even;
    share = 1 / (a + 2 * m + 1);
    const double denominator = m + even + (a + m) * (lead + m * (1 + x.upper)) * share;
    d = 1 / (denominator + numerator * d);
    c = denominator + numerator / c;
    value *= c * d;
  }
  return value;
}

IncompleteBeta::IncompleteBeta(double a, double b) : a_(a), b_(b) {
  const double beta = math::beta(a, b, policy);
  log_beta_ = beta > 1e-300 ? std::log(beta) : log_gamma(a) + log_gamma(b) - log_gamma(a + b);
}

double IncompleteBeta::log_kernel(double y) const {
  return -a_ * softplus(-y) - b_ * softplus(y) - log_beta_;
}

double IncompleteBeta::kernel(double y) const {
  if (a_ + b_ < 30 || std::abs(y) > 30) {
    return std::exp(log_kernel(y));
  }
  // The terms of the logarithm cancel for large shapes.
  const auto x = Probability::from_logit(y);
  return x.lower * x.upper *
         (y < 0 ? math::ibeta_derivative(a_, b_, x.lower, policy)
                : math::ibeta_derivative(b_, a_, x.upper, policy));
}

double IncompleteBeta::lower_cdf(double y) const {
  if (std::abs(y) > far_logit) {
    return y < 0 ? std::exp(a_ * y - log_beta_) / a_
                 : -std::expm1(-b_ * y - log_beta_ - std::log(b_));
  }
  const auto x = Probability::from_logit(y);
  return y < 0 ? math::ibeta(a_, b_, x.lower, policy) : math::ibetac(b_, a_, x.upper, policy);
}

// The larger part is 1 less the smaller: at a = b = 1/2, Boost's own loses half its digits.
Probability IncompleteBeta::cdf(double y) const {
  if (y > 0) {
    return mirrored().cdf(-y).mirrored();
  }
  const double lower = lower_cdf(y);
  return lower <= 0.5 ? Probability::from_lower(lower)
                      : Probability{lower, mirrored().lower_cdf(-y)};
}

double IncompleteBeta::quantile(Probability p) const {
  return p.in_lower_half() ? lower_quantile(p) : -mirrored().lower_quantile(p.mirrored());
}

// Boost's own inverse throws, or loses digits, at some round shapes. ln F is concave in y, which
// makes Halley's method on it safe inside the bracket that the two tails' power laws give.
double IncompleteBeta::lower_quantile(Probability p) const {
  if (p.lower == 0) {
    return -infinity;
  }
  const double log_p = std::log(p.lower);
  double low = (log_p + std::log(a_) + log_beta_) / a_;
  double high = -(p.log_upper() + std::log(b_) + log_beta_) / b_;
  if (low < -40 - std::log1p(b_)) {
    return low;
  }
  const double sd = std::sqrt(1 / a_ + 1 / b_);
  const double z = normal_quantile(p);
  const double skew_shift = (1 / b_ - 1 / a_) * (z * z + 2) / 6;
  double y = std::log(a_ / b_) + z * sd + skew_shift;
  if (std::min(a_, b_) < 1 || y < low) {
    y = low;
  }
  y = std::min(y, high);
  for (int iteration = 0; iteration < 200; ++iteration) {
    const double log_cdf = std::log(lower_cdf(y));
    const double excess = log_cdf - log_p;
    (excess < 0 ? low : high) = y;
    const double slope = std::exp(log_kernel(y) - log_cdf);
    const double bend = a_ - (a_ + b_) * Probability::from_logit(y).lower - slope;
    const double newton = -excess / slope;
    const double step = newton / std::max(0.5, 1 + newton * bend / 2);
    if (std::abs(step) < 3e-6 * std::min(1.0, sd) && std::abs(excess) < 3e-6) {
      return y + step;
    }
    const double next = y + step > low && y + step < high ? y + step : (low + high) / 2;
    if (next == y) {
      break;
    }
    y = next;
  }
  return y;
}

// The incomplete beta function is slow or unsound at the shapes
// that large counts give, where the limits used instead are within 1e-4 sd.
Probability rank_quantile(double a, double b, Probability p) {
  if (a > b) {
    return rank_quantile(b, a, p.mirrored()).mirrored();
  }
  if (a > 1e4) {  // Cornish and Fisher's expansion of the logit.
    const double z = normal_quantile(p);
    return Probability::from_logit(std::log(a / b) + z * std::sqrt(1 / a + 1 / b) +
                                   (1 / b - 1 / a) * (z * z + 2) / 6);
  }
  return Probability::from_logit(b > 1e9 ? std::log(gamma_quantile(a, p) / b)
                                         : IncompleteBeta(a, b).quantile(p));
}

}  // namespace wasserfit::detail
