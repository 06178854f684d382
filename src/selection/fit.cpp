#include "wasserfit/fit.hpp"

#include <algorithm>
#include <cmath>

#include "distribution/zero_mass.hpp"
#include "estimation/mark_equations.hpp"
#include "estimation/wasserstein/nearest.hpp"
#include "estimation/wasserstein/summary_bounds.hpp"
#include "numerics/text.hpp"
#include "selection/complete_fit.hpp"
#include "selection/warnings.hpp"

namespace wasserfit {
namespace detail {
namespace {

/// What can be checked without evaluating the model.
void check_request(const Model& model, const FitOptions& options) {
  window_of(options.trim);
  if (options.zeros && options.support == Support::real) {
    fail("`zeros` is for values that cannot be negative; drop it, or `support` real");
  }
  for (const auto& [name, value] : options.fixed) {
    check_parameter(model, name, value);
  }
  estimator_of(options.method).check(model, options);
}

/// A family that starts at loc starts at the threshold of peaks.
FitOptions from_threshold(const Sampling& sampling, const Model& model, FitOptions options) {
  if (!sampling.threshold || sampling.tail == Tail::lower || options.fixed.contains("loc") ||
      (options.log && *sampling.threshold <= 0)) {
    return options;
  }
  if (space_of(model, options).starts_at_loc()) {
    options.fixed.set("loc", options.log ? std::log(*sampling.threshold) : *sampling.threshold);
  }
  return options;
}

void check_enough_known(const Problem& problem) {
  const ShapeSpace space = problem.space(0);
  const std::size_t known = problem.sample.informative();
  if (known >= space.free_count()) {
    return;
  }
  const std::string shape =
      space.axes().empty() ? "" : problem.model.parameters()[space.axes()[0].parameter()].name;
  fail(problem.model.name(), " has ", space.free_count(), " free parameters, and these data hold ",
       known == 1 ? "one distinct failure or known quantile"
                  : join(known, " distinct failures or known quantiles"),
       "; choose a form with fewer, or hold ", shape.empty() ? "some" : join("the shape ", shape),
       " with `fixed`: a weibull2 with a known c needs only one failure");
}

Method method_for_incomplete(const Problem& problem, const FitOptions& options) {
  check_takes_incomplete(options);
  if (options.method != Method::wasserstein) {
    return options.method;
  }
  const std::string why = why_no_marks(problem);
  if (!why.empty() && !is_built_in(problem.model)) {
    fail("these data need maximum likelihood, since ", why,
         ", and that is offered only for the built-in families; choose one of those");
  }
  return why.empty() ? Method::efficient : Method::mle;
}

}  // namespace

bool keeps_mean(const Model& model, const FitOptions& options) {
  return options.method == Method::wasserstein && window_of(options.trim).whole() &&
         family_of(model) != nullptr && !options.fixed.contains("loc");
}

Distribution in_data_unit(const Fit& fit) {
  const LawPointer law = fit.options.log
                             ? std::make_shared<ExponentiatedLaw>(fit.distribution.law())
                             : fit.distribution.law();
  return Distribution(fit.zero_share > 0.0 ? std::make_shared<ZeroMassLaw>(law, *fit.zero_share)
                                           : law);
}

Fit complete_fit(const Problem& problem, const FitOptions& options, const Solution& solution) {
  const Vector& values = solution.values;
  const Model& model = problem.model;
  const LawPointer law = model.definition()->law(values);
  const ShapeSpace space = problem.space(estimator_of(options.method).moment_order);
  const auto [mean, sd, distance, unexplained, excluded, warnings] = figures_of(
      {problem.moments, solution.unexplained, law->mean(), law->sd(), space.at_limit(values),
       exclusion_of(problem, *law), data_warnings(problem) | positive_warnings(problem, *law)},
      keeps_mean(model, options));

  Fit result{
      model,       options, member(model, values, law), {}, problem.all.n(), mean, sd, distance,
      unexplained, excluded};
  result.options.log = problem.log;
  result.zero_share = problem.zero_share;
  result.distribution = in_data_unit(result);
  result.censored = problem.all.censored();
  result.truncated = problem.all.truncated();
  if (!problem.all.complete()) {
    result.identified = {problem.window.from.lower, problem.window.to.lower};
  }
  if (solution.loglik) {
    const std::size_t free = space.free_count() + (options.zeros ? 1 : 0);
    result.loglik = solution.loglik;
    result.aic = 2 * (static_cast<double>(free) - *solution.loglik);
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    result.params.set(model.parameters()[i].name, values[i]);
  }
  result.warnings = explain(warnings, problem, space, result, *law);
  add_summary_bounds(problem, result);
  return result;
}

}  // namespace detail

std::string_view name_of(Support support) {
  return support == Support::positive ? "positive" : "real";
}

FitOptions options_for(const Model& model, FitOptions options) {
  if (const detail::FamilyDefinition* family = detail::family_of(model)) {
    options.log = options.log || family->of_logs;
    if (family->loc_is_zero) {
      detail::check_parameter(model, "loc",
                              options.fixed.contains("loc") ? options.fixed["loc"] : 0);
      options.fixed.set("loc", 0);
    }
  }
  return options;
}

void check_options(const Model& model, const FitOptions& options) {
  const FitOptions resolved = options_for(model, options);
  detail::check_request(model, resolved);
  const detail::ShapeSpace space = detail::space_of(model, resolved);
  const detail::Window window = detail::window_of(options.trim);
  if (space.family() != nullptr && space.axes().empty() &&
      detail::estimator_of(options.method).moment_order >= 2 &&
      !std::isfinite(space.base_at({})->restricted(window).sd)) {
    detail::fail_without_variance(model, space.shapes_at({}), window);
  }
}

Fit fit(const Sample& sample, const Model& model, const FitOptions& options,
        const Execution& execution) {
  FitOptions resolved = options_for(model, options);
  detail::check_request(model, resolved);
  resolved = detail::from_threshold(sample.sampling(), model, std::move(resolved));
  const detail::Problem problem(sample.data(), model, resolved, execution);
  if (!sample.complete()) {
    detail::check_enough_known(problem);
    resolved.method = detail::method_for_incomplete(problem, resolved);
  }
  Fit result = detail::complete_fit(problem, resolved,
                                    detail::estimator_of(resolved.method).estimate(problem));
  result.sampling = sample.sampling();
  std::ranges::copy(sample.sampling().warnings, std::back_inserter(result.warnings));
  return result;
}

}  // namespace wasserfit
