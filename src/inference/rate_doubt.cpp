// The count of peaks is Poisson, and independent of their sizes. So the two margins on each side
// add in squares (Zou and Donner, 2008).
#include "inference/rate_doubt.hpp"

#include <cmath>

#include "inference/draws.hpp"
#include "numerics/special.hpp"

namespace wasserfit::detail {
namespace {

/// Of the logarithm of the rate.
double rate_error(const Fit& fit) { return 1 / std::sqrt(static_cast<double>(fit.n)); }

double rate_margin(const Fit& fit, const InferenceOptions& options) {
  return std::abs(normal_quantile(Probability::from_upper(tail_risk(options)))) * rate_error(fit);
}

double widened(double centre, double bound, double margin) {
  return std::isfinite(bound - centre) && std::isfinite(margin)
             ? centre + std::copysign(std::hypot(bound - centre, margin), bound - centre)
             : bound;
}

}  // namespace

void add_rate_doubt(const Fit& fit, const InferenceOptions& options, Interval range,
                    QuantileEstimate& level) {
  if (!fit.sampling.threshold) {
    return;
  }
  const bool lower_tail = options.tail == Tail::lower;
  const auto at = [&](double rise) {
    const double events = *level.return_period * options.per_year.value_or(1);
    const auto rare =
        Probability::from_lower(std::min(std::exp(lower_tail ? rise : -rise) / events, 1 - 1e-9));
    return fit.distribution.law()->quantile(lower_tail ? rare : rare.mirrored());
  };
  if (level.standard_error) {
    const double error = (at(rate_error(fit)) - at(-rate_error(fit))) / 2;
    level.standard_error = std::hypot(*level.standard_error, error);
  }
  if (level.lower && level.upper) {
    const double centre = level.corrected.value_or(level.estimate);
    const double margin = rate_margin(fit, options);
    level.lower = std::max(widened(centre, *level.lower, at(-margin) - at(0)), range.lower);
    level.upper = widened(centre, *level.upper, at(margin) - at(0));
  }
}

void add_rate_doubt(const Fit& fit, const InferenceOptions& options, ProbabilityEstimate& chance) {
  if (!fit.sampling.threshold) {
    return;
  }
  Estimate& period = chance.return_period;
  if (period.standard_error) {
    period.standard_error = std::hypot(*period.standard_error, period.estimate * rate_error(fit));
  }
  const double centre = std::log(period.corrected.value_or(period.estimate));
  if (period.lower && period.upper) {
    const double margin = rate_margin(fit, options);
    const auto moved = [&](double bound, double sign) {
      return std::isfinite(centre)
                 ? std::exp(centre + sign * std::hypot(std::log(bound) - centre, margin))
                 : bound;
    };
    period.lower = moved(*period.lower, -1);
    period.upper = moved(*period.upper, 1);
  }
}

}  // namespace wasserfit::detail
