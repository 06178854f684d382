#include "estimation/problem.hpp"

#include "distribution/truncated.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

const Observations& values_to_fit(const Observations& all, const FitOptions& options,
                                  const Execution& execution) {
  const Observations& kept = options.zeros ? all.positives() : all;
  return options.log ? kept.logs(execution) : kept;
}

Support support_of(const Observations& all, const FitOptions& options) {
  const bool negative = all.values().front() < 0 && !all.holds_logs();
  if (negative && options.support == Support::positive) {
    fail("`support` is positive, but the data hold the value ", all.values().front(),
         "; check it, or choose real");
  }
  return options.support.value_or(negative ? Support::real : Support::positive);
}

void check_complete(const Problem& problem, const char* which) {
  const Ranks kept = problem.sample.ranks(problem.window);
  const auto x = problem.sample.values();
  if (problem.sample.n() == 1) {
    fail("there is only one value", which, "; a fit needs at least two that differ");
  }
  if (x.front() == x.back()) {
    fail("all ", problem.sample.n(), " values", which,
         " are equal; a fit needs at least two that differ");
  }
  if (x[kept.first] == x[kept.last]) {
    fail("the values that `trim` leaves are all equal; trim less");
  }
}

void check_incomplete(const Observations& sample, Trim trim) {
  if (!window_of(trim).whole()) {
    fail(
        "`trim` is not offered for censored or truncated data; set the far values aside with "
        "`censor_below` or `censor_above`");
  }
  if (sample.informative() == 0) {
    fail(sample.bounds(0).upper == infinity
             ? "no unit has failed: every value is only known to be exceeded"
             : "no value is known exactly, and all may be equal",
         ", so no distribution can be fitted; check which rows are marked as censored",
         sample.bounds(0).upper == infinity
             ? ". If that is right, hold a known shape with `fixed` and mark one unit as failed, "
               "which errs towards short lives"
             : "");
  }
}

/// For a sample that identifies a single quantile.
double unit_without_spread(const Problem& problem) {
  const auto [loc, scale] = problem.space(0).fixed();
  const double centre = problem.moments.centre;
  const double unit = scale.value_or(std::abs(centre - loc.value_or(0)));
  return unit > 0 ? unit : 1;
}

}  // namespace

Problem::Problem(const Observations& values, const Model& fitted, const FitOptions& options,
                 const Execution& how)
    : all(values),
      sample(values_to_fit(all, options, how)),
      model(fitted),
      execution(how),
      window(all.complete() ? window_of(options.trim) : sample.identified()),
      moments(sample.moments(window, how)),
      fixed(fixed_values(fitted, options.fixed)),
      support(support_of(all, options)),
      zero_share(options.zeros ? std::optional(all.holds_logs() ? 0 : all.cdf(0).lower)
                               : std::nullopt),
      log(options.log || all.holds_logs()) {
  if (!all.complete()) {
    check_incomplete(sample, options.trim);
  }
  if (sample.complete()) {
    check_complete(*this, options.zeros ? " above zero" : "");
  } else if (!(moments.sd > 4 * epsilon * std::abs(moments.centre))) {
    moments.sd = unit_without_spread(*this);
  }
  if (!(moments.sd > 1e-305)) {
    fail("the values differ by too little for a double to hold; use a smaller unit");
  }
}

Window seen_part(const Observations& sample, const Law& law) {
  const auto [low, high] = sample.truncation();
  return {low > -infinity ? law.cdf(low) : impossible, high < infinity ? law.cdf(high) : certain};
}

LawPointer as_seen(const Observations& sample, const LawPointer& law) {
  const Window seen = seen_part(sample, *law);
  return seen.whole() ? law : std::make_shared<TruncatedLaw>(law, seen);
}

Window window_of(Trim trim) {
  if (!(trim.low >= 0 && trim.high >= 0 && trim.low + trim.high < 1)) {
    fail(
        "`trim` takes the share to cut from each end: two numbers from 0 that add up to under 1, "
        "not ",
        trim.low, " and ", trim.high);
  }
  return Window::trimmed(trim.low, trim.high);
}

FixedValues fixed_values(const Model& model, const Params& fixed) {
  FixedValues values(model.parameters().size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (const double* value = fixed.find(model.parameters()[i].name)) {
      values[i] = *value;
    }
  }
  return values;
}

}  // namespace wasserfit::detail
