// Two distributions side by side: their distance, its tests, and the differences of quantiles.
#include <cmath>

#include "geometry/distance.hpp"
#include "geometry/form.hpp"
#include "geometry/permutation.hpp"
#include "geometry/rank_test.hpp"
#include "inference/observed_quantile.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace detail {
namespace {

/// With fewer, no p-value is as low as 0.05.
constexpr std::uint64_t draws_to_reject = 19;

void add_tests(Comparison& comparison, const Observations& a, const Observations& b,
               const CompareOptions& options, const Execution& execution) {
  for (const std::string& why : {a.why_not_listed(), b.why_not_listed()}) {
    if (!why.empty()) {
      comparison.notes.push_back(join("There is no p-value, since ", why, "."));
      return;
    }
  }
  comparison.rank_p_value = rank_p_value(a, b, options, execution);
  if (const auto obstacle = permutation_obstacle(a, b, options.draws)) {
    comparison.notes.push_back(*obstacle);
  } else {
    comparison.p_value = permutation_p_value(a, b, options, execution);
  }
  if (options.draws < draws_to_reject) {
    comparison.notes.push_back(
        join("No test can reject at 5% unless `draws` is ", draws_to_reject, " or more."));
  }
}

Estimate transformed(Estimate estimate, auto rising) {
  estimate.estimate = rising(estimate.estimate);
  if (estimate.lower) {
    estimate.lower = rising(*estimate.lower);
    estimate.upper = rising(*estimate.upper);
  }
  return estimate;
}

/// A model's is exact. NaN beyond the reach of a sample.
Estimate quantile_of_side(const Distribution& side, double p, double level) {
  const SamplePointer sample = sample_of(side);
  if (!sample) {
    const double exact = side.quantile(p);
    return {.estimate = exact, .lower = exact, .upper = exact};
  }
  const bool logs = sample->holds_logs();
  const Estimate observed = observed_quantile(*sample, logs ? Support::positive : Support::real,
                                              Probability::from_lower(p), {.level = level})
                                .value_or(Estimate{not_a_number});
  return logs ? transformed(observed, [](double x) { return std::log(x); }) : observed;
}

// Each side's interval of order statistics gives its error in either direction, and independent
// errors add in squares (Zou and Donner's method of recovered variances).
QuantileDifference difference_of(const Estimate& a, const Estimate& b, double p, bool logs) {
  QuantileDifference difference{{b.estimate - a.estimate}, p, a.estimate, b.estimate};
  if (a.lower && b.lower) {
    difference.lower =
        difference.estimate - std::hypot(b.estimate - *b.lower, *a.upper - a.estimate);
    difference.upper =
        difference.estimate + std::hypot(*b.upper - b.estimate, a.estimate - *a.lower);
  }
  if (logs) {
    difference.ratio = transformed(difference, [](double x) { return std::exp(x); });
  }
  return difference;
}

void add_quantiles(Comparison& comparison, const Distribution& a, const Distribution& b,
                   const CompareOptions& options) {
  std::vector<double> unreached;
  bool unbounded = false;
  for (const double p : options.quantiles) {
    const QuantileDifference& difference = comparison.quantile_differences.emplace_back(
        difference_of(quantile_of_side(a, p, options.level), quantile_of_side(b, p, options.level),
                      p, comparison.log));
    if (std::isnan(difference.estimate)) {
      unreached.push_back(p);
    } else {
      unbounded = unbounded || !difference.lower;
    }
  }
  if (!unreached.empty()) {
    comparison.notes.push_back(join("A sample is too small to show its quantile at ",
                                    list_of(unreached, std::identity()),
                                    "; fit a family to reach beyond the data."));
  }
  if (unbounded) {
    comparison.notes.emplace_back(
        "The differences have no intervals, since `weights` do not say how many values were "
        "observed, as `counts` do.");
  }
}

}  // namespace
}  // namespace detail

void check_options(const CompareOptions& options) {
  check_options(InferenceOptions{
      .quantiles = options.quantiles, .level = options.level, .draws = options.draws});
}

Comparison compare(const Distribution& a, const Distribution& b, const CompareOptions& options,
                   const Execution& execution) {
  using namespace detail;
  check_options(options);
  const Distribution first = options.log ? logarithm_of(a) : a;
  const Distribution second = options.log ? logarithm_of(b) : b;
  Comparison comparison = parts_of_distance(first, second, execution);
  comparison.log = options.log || holds_logs(a) || holds_logs(b);
  comparison.level = options.level;
  if (!options.log && comparison.log) {
    comparison.notes.emplace_back(
        holds_logs(a) && holds_logs(b)
            ? "The summaries hold logarithms, so the figures describe the logarithms."
            : "One side is a summary of logarithms; the other is taken to describe logarithms "
              "too.");
  }
  if (options.draws > 0 && sample_of(first) && sample_of(second)) {
    add_tests(comparison, *sample_of(first), *sample_of(second), options, execution);
  }
  add_quantiles(comparison, first, second, options);
  return comparison;
}

}  // namespace wasserfit
