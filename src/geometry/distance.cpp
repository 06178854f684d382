#include "geometry/distance.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/pairing.hpp"
#include "geometry/spread.hpp"
#include "numerics/sum.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace detail {
namespace {

std::optional<double> distance_from_values(const Distribution& distribution) {
  const SamplePointer sample = sample_of(distribution);
  return sample ? sample->distance_from_values() : std::nullopt;
}

void check_same_unit(const Distribution& a, const Distribution& b) {
  if (holds_logs(a) != holds_logs(b) && distance_from_values(a) && distance_from_values(b)) {
    fail("one summary holds logarithms and the other does not; make both with `log`, or neither");
  }
}

/// The mean and sd of Q_a - Q_b over u. W2 is their hypotenuse.
MeanSd separation(const Distribution& a, const Distribution& b, const Execution& execution) {
  if (a.law() == b.law()) {
    return {};
  }
  if (const auto shared = shared_shape({a, b})) {
    const double shift = shared->locs[0] - shared->locs[1];
    const double stretch = shared->scales[0] - shared->scales[1];
    if (stretch == 0) {
      return {shift, 0};
    }
    const Distribution standard = distribution_of(shared->standard);
    return {shift + stretch * standard.mean(),
            std::isfinite(standard.sd()) ? std::abs(stretch) * standard.sd() : infinity};
  }
  const MeanSd result = moments_between(form_of(a), form_of(b), execution);
  if (std::isinf(result.sd) && !std::isfinite(a.sd()) && !std::isfinite(b.sd())) {
    fail(
        "both distributions have an infinite variance, so their distance is infinite unless "
        "their tails cancel, which cannot be computed; compare samples, or their logarithms");
  }
  return result;
}

void split(Comparison& comparison, MeanSd difference, double widening) {
  comparison.location_squared = square(difference.mean);
  if (std::isinf(difference.sd)) {
    comparison.scale_squared = infinity;
    comparison.shape_squared = not_a_number;
    comparison.notes.emplace_back("The distance is infinite, since a variance is.");
    return;
  }
  // What is left for the shape is a difference, and is 0 if rounding explains it.
  const double scale =
      std::abs(widening) < difference.sd * (1 - 8 * epsilon) ? std::abs(widening) : difference.sd;
  comparison.scale_squared = square(scale);
  comparison.shape_squared = (difference.sd - scale) * (difference.sd + scale);
  if (comparison.distance > 0 && !std::isnormal(square(comparison.distance))) {
    comparison.notes.emplace_back(
        "A double cannot hold the square of this distance; change the unit to get its parts.");
  }
}

void compare_samples(Comparison& comparison, const SamplePointer& a, const SamplePointer& b,
                     const Execution& execution) {
  const SampleDifference difference =
      sample_difference(*moved_sample(a, 0, 1), *moved_sample(b, 0, 1), execution);
  comparison.distance = sample_distance(*a, *b, execution);
  comparison.w1 = difference.mean_size;
  split(comparison, {difference.mean, difference.sd}, difference.widening);
}

double length_of(MeanSd difference) {
  return std::isinf(difference.sd) ? infinity : std::hypot(difference.mean, difference.sd);
}

}  // namespace

Comparison parts_of_distance(const Distribution& a, const Distribution& b,
                             const Execution& execution) {
  check_same_unit(a, b);
  Comparison comparison;
  if (sample_of(a) && sample_of(b)) {
    compare_samples(comparison, sample_of(a), sample_of(b), execution);
  } else {
    const MeanSd difference = separation(a, b, execution);
    const auto sd_of = [&](const Distribution& side) {
      return sample_of(side) ? form_of(side).steps->moments({}, execution).sd : side.sd();
    };
    comparison.distance = length_of(difference);
    split(comparison, difference, shared_shape({a, b}) ? difference.sd : sd_of(a) - sd_of(b));
  }
  if (const auto of_a = distance_from_values(a), of_b = distance_from_values(b); of_a || of_b) {
    comparison.summary_distance = of_a.value_or(0) + of_b.value_or(0);
  }
  return comparison;
}

}  // namespace detail

double distance(const Distribution& a, const Distribution& b, const Execution& execution) {
  detail::check_same_unit(a, b);
  const auto first = detail::sample_of(a);
  const auto second = detail::sample_of(b);
  return first && second ? detail::sample_distance(*first, *second, execution)
                         : detail::length_of(detail::separation(a, b, execution));
}

Distribution logarithm_of(const Distribution& distribution) {
  using namespace detail;
  if (holds_logs(distribution)) {
    return distribution;
  }
  const SamplePointer sample = sample_of(distribution);
  if (const Probability not_above = distribution.law()->cdf(0); not_above.lower > 0) {
    fail("`log` needs positive values, but ", 100 * not_above.lower, "% of ",
         sample ? "these" : "this model's", " are zero or negative; compare without `log`",
         sample ? ", since the test of the ranks is the same" : "");
  }
  if (sample) {
    return Sample(sample).logarithms();
  }
  return Distribution::from_quantile(
      [=](double p) { return std::log(distribution.quantile(p)); },
      [=](double p) { return std::log(distribution.upper_quantile(p)); });
}

CostSplit split_cost(const Sample& sample, const Distribution& estimate,
                     const Execution& execution) {
  using namespace detail;
  const double sd = estimate.sd();
  if (!(sd > 0) || std::isinf(sd)) {
    fail("the cost can be split only for an estimate with a finite, positive sd, not ", sd);
  }
  const Form data = form_of(sample);
  const Form form = form_of(estimate);
  double fitted_sd = form.steps ? projection(*data.steps, {form.steps, 1 / sd}, execution) : 0;
  for (const auto& [law, scale] : form.smooth) {
    fitted_sd += projection(*data.steps, {law, scale / sd}, execution);
  }
  const double sample_sd = data.steps->moments({}, execution).sd;
  fitted_sd = std::min(fitted_sd, 1.0) * sample_sd;
  const MeanSd difference = moments_between(data, form, execution);
  return {.cost = square(length_of(difference)),
          .least_cost = (sample_sd - fitted_sd) * (sample_sd + fitted_sd),
          .location_squared = square(difference.mean),
          .scale_squared = square(sd - fitted_sd)};
}

}  // namespace wasserfit
