#include "estimation/problem.hpp"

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

}  // namespace

Problem::Problem(const Sample& values, const Model& fitted, const FitOptions& options,
                 const Execution& how)
    : all(values.data()),
      sample(values_to_fit(all, options, how)),
      model(fitted),
      execution(how),
      window(window_of(options.trim)),
      moments(sample.moments(window, how)),
      fixed(fixed_values(fitted, options.fixed)),
      support(support_of(all, options)),
      zero_share(options.zeros ? std::optional(all.holds_logs() ? 0 : all.cdf(0).lower)
                               : std::nullopt),
      log(options.log || all.holds_logs()) {
  all.require_complete("a fit");
  const Ranks kept = sample.ranks(window);
  const auto x = sample.values();
  if (sample.n() == 1) {
    fail("there is only one value", options.zeros ? " above zero" : "",
         "; a fit needs at least two that differ");
  }
  if (x.front() == x.back()) {
    fail("all ", sample.n(), " values", options.zeros ? " above zero" : "",
         " are equal; a fit needs at least two that differ");
  }
  if (x[kept.first] == x[kept.last]) {
    fail("the values that `trim` leaves are all equal; trim less");
  }
  if (!(moments.sd > 1e-305)) {
    fail("the values differ by too little for a double to hold; use a smaller unit");
  }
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
