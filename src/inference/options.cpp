#include <cmath>

#include "estimation/estimator.hpp"
#include "numerics/text.hpp"
#include "wasserfit/inference.hpp"

namespace wasserfit {
namespace {

constexpr std::size_t max_quantiles = 10'000;

}  // namespace

void check_options(const Model& model, const FitOptions& fitting, const InferenceOptions& options) {
  using namespace detail;
  check_options(options);
  if (!options.shape_prior) {
    return;
  }
  const ShapeSpace space = space_of(model, options_for(model, fitting));
  if (space.family() == nullptr || space.axes().size() != 1) {
    fail("`shape_prior` needs a family with one free shape, and this fit of ", model.name(),
         " has ", space.axes().empty() ? "none" : "more; give the others with `fixed`");
  }
  if (options.draws == 0 || estimator_of(fitting.method).equations == nullptr) {
    fail("`shape_prior` weights the simulated draws, and ",
         options.draws == 0 ? "`draws` is 0"
                            : join("`method` ", name_of(fitting.method), " has none"));
  }
}

InferenceOptions options_for(const Sampling& sampling, InferenceOptions options) {
  options.tail = sampling.tail.value_or(options.tail);
  options.per_year = sampling.per_year ? sampling.per_year : options.per_year;
  return options;
}

std::string period_label(double period, Tail tail, bool in_years) {
  return in_years ? detail::join(name_of(tail), " ", period, "-year level")
                  : detail::join(name_of(tail), " 1 in ", period, " values");
}

std::string_view name_of(Side side) {
  constexpr std::array<std::string_view, 3> names{"both", "lower", "upper"};
  return names.at(static_cast<std::size_t>(side));
}

std::string_view name_of(IntervalMethod method) {
  constexpr std::array<std::string_view, 4> names{"none", "implicit_bootstrap", "asymptotic",
                                                  "profile_likelihood"};
  return names.at(static_cast<std::size_t>(method));
}

void check_options(const InferenceOptions& options) {
  using detail::fail;
  if (!(options.level > 0 && options.level < 1)) {
    fail("`level` must lie between 0 and 1, as 0.95 does, and ", options.level, " does not");
  }
  if (options.draws > max_draws) {
    fail("`draws` must be at most ", max_draws, ", not ", options.draws);
  }
  if (options.quantiles.size() + options.return_periods.size() + options.at.size() >
      max_quantiles) {
    fail("ask for at most ", max_quantiles, " `quantiles`, `return_periods` and values `at`");
  }
  if (options.intervals != Method::efficient && options.intervals != Method::wasserstein) {
    fail("`intervals` must be efficient or wasserstein; for those of ", name_of(options.intervals),
         ", choose it as `method`");
  }
  if (const auto& prior = options.shape_prior;
      prior && !(prior->sd > 0 && std::isfinite(prior->mean + prior->sd))) {
    fail(
        "`shape_prior` takes a mean and a positive sd, as 0.1,0.15 does; to hold a shape, use "
        "`fixed`");
  }
  for (const double value : options.at) {
    if (!std::isfinite(value)) {
      fail("`at` takes finite values, and ", value, " is not one");
    }
  }
  for (const double p : options.quantiles) {
    if (!(p > 0 && p < 1)) {
      fail("`quantiles` must lie between 0 and 1, as 0.99 does, and ", p, " does not");
    }
  }
  const double rate = options.per_year.value_or(1);
  if (!(rate > 0) || std::isinf(rate)) {
    fail("`per_year` is the number of values in a year, and must be positive, not ", rate);
  }
  for (const double period : options.return_periods) {
    if (!(period * rate > 1) || std::isinf(period * rate)) {
      fail("`return_periods` must be finite and above ", 1 / rate,
           options.per_year ? ", the time between values," : ",", " and ", period, " is not");
    }
  }
}

}  // namespace wasserfit
