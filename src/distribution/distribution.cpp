#include "wasserfit/distribution.hpp"

#include <algorithm>
#include <cmath>

#include "distribution/law.hpp"
#include "distribution/user_law.hpp"
#include "numerics/parallel.hpp"
#include "numerics/random.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace {

using detail::Law;
using detail::not_a_number;
using detail::Probability;

/// False for NaN, which passes through.
bool check_probability(double p) {
  if (p < 0 || p > 1) {
    detail::fail("a probability must lie between 0 and 1, and ", p, " does not");
  }
  return !std::isnan(p);
}

bool is_known(const Law& law, Probability p) {
  const auto [from, to] = law.known();
  return !(p < from || to < p);
}

double quantile_of(const Law& law, Probability p) {
  return is_known(law, p) ? law.quantile(p) : not_a_number;
}

Probability cdf_of(const Law& law, double x) {
  if (std::isnan(x)) {
    return {x, x};
  }
  const Probability p = law.cdf(x);
  if (is_known(law, p) || std::isinf(x)) {
    return p;
  }
  // Units that outlast a record are held at its end, but lie beyond it.
  return x == law.quantile(detail::certain) ? law.known().to
                                            : Probability{not_a_number, not_a_number};
}

double moment_of(const Law& law, double (Law::*moment)() const) {
  return law.known().whole() ? (law.*moment)() : not_a_number;
}

double integral_of(const Law& law, Probability p) {
  if (!std::isfinite(moment_of(law, &Law::mean))) {
    detail::fail("the quantile integral needs a finite mean");
  }
  return p.tail() == 0 ? 0 : std::min(law.integral(p), 0.0);
}

}  // namespace

Distribution Distribution::from_quantile(Function quantile, Function upper_quantile) {
  return Distribution(detail::law_from_quantile(std::move(quantile), std::move(upper_quantile)));
}

Distribution Distribution::from_density(Function density, double lower, double upper) {
  return Distribution(detail::law_from_density(std::move(density), lower, upper));
}

double Distribution::quantile(double p) const {
  return check_probability(p) ? quantile_of(*law_, Probability::from_lower(p)) : p;
}

double Distribution::upper_quantile(double p) const {
  return check_probability(p) ? quantile_of(*law_, Probability::from_upper(p)) : p;
}

double Distribution::cdf(double x) const { return cdf_of(*law_, x).lower; }
double Distribution::upper_cdf(double x) const { return cdf_of(*law_, x).upper; }
double Distribution::density(double x) const { return std::exp(log_density(x)); }

double Distribution::log_density(double x) const {
  if (std::isinf(x)) {
    return -detail::infinity;
  }
  return std::isnan(x) ? x : law_->log_density(x);
}

double Distribution::mean() const { return moment_of(*law_, &Law::mean); }
double Distribution::sd() const { return moment_of(*law_, &Law::sd); }
double Distribution::skewness() const { return moment_of(*law_, &Law::skewness); }
double Distribution::kurtosis() const { return moment_of(*law_, &Law::kurtosis); }

double Distribution::quantile_integral(double p) const {
  return check_probability(p) ? integral_of(*law_, Probability::from_lower(p)) : p;
}

double Distribution::upper_quantile_integral(double p) const {
  return check_probability(p) ? integral_of(*law_, Probability::from_upper(p)) : p;
}

std::vector<double> Distribution::breakpoints() const {
  std::vector<double> points;
  for (const Probability p : law_->breakpoints()) {
    points.push_back(p.lower);
  }
  return points;
}

std::vector<double> Distribution::draw(std::size_t n, std::uint64_t seed, std::uint64_t stream,
                                       const Execution& execution) const {
  constexpr std::size_t between_checks = 256;
  if (!law_->known().whole()) {
    detail::fail("a tail of this sample is censored, so it has no values to draw; use its fit");
  }
  detail::RandomStream random(detail::Purpose::data, seed, stream);
  std::vector<double> values;
  values.reserve(n);
  for (std::size_t i = 0; i < n; ++i) {
    if (i % between_checks == 0) {
      detail::checkpoint(execution, static_cast<double>(i) / static_cast<double>(n));
    }
    values.push_back(law_->quantile(Probability::from_lower(random.uniform())));
  }
  return values;
}

}  // namespace wasserfit
