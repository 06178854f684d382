#include "wasserfit/fit.hpp"

#include <algorithm>
#include <cmath>

#include "distribution/numeric_law.hpp"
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
  for (const auto& [name, value] : options.fixed) {
    check_parameter(model, name, value);
  }
  estimator_of(options.method).check(model, options);
}

}  // namespace

bool keeps_mean(const Model& model, const FitOptions& options) {
  return options.method == Method::wasserstein && window_of(options.trim).whole() &&
         family_of(model) != nullptr && !options.fixed.contains("loc");
}

Fit complete_fit(const Problem& problem, const FitOptions& options, const Solution& solution) {
  const Vector& values = solution.values;
  const Model& model = problem.model;
  const LawPointer law = model.definition()->law(values);
  const ShapeSpace space = problem.space(estimator_of(options.method).moment_order);
  const auto [mean, sd, distance, unexplained, excluded, warnings] =
      figures_of({problem.moments, solution.unexplained, law->mean(), law->sd(),
                  space.at_limit(values), exclusion_of(problem, *law), data_warnings(problem)},
                 keeps_mean(model, options));

  Fit result{
      model,       options, member(model, values, law), {}, problem.sample.n(), mean, sd, distance,
      unexplained, excluded};
  result.options.log = options.log || problem.sample.holds_logs();
  if (result.options.log) {
    result.distribution =
        Distribution(std::make_shared<ExponentiatedLaw>(result.distribution.law()));
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    result.params.set(model.parameters()[i].name, values[i]);
  }
  result.warnings = explain(warnings, problem, space, result, *law);
  add_summary_bounds(problem, result);
  return result;
}

}  // namespace detail

void check_options(const Model& model, const FitOptions& options) {
  detail::check_request(model, options);
  const detail::ShapeSpace space = detail::space_of(model, options);
  const detail::Window window = detail::window_of(options.trim);
  if (space.family() != nullptr && space.axes().empty() &&
      detail::estimator_of(options.method).moment_order >= 2 &&
      !std::isfinite(space.base_at({})->restricted(window).sd)) {
    detail::fail_without_variance(model, space.shapes_at({}), window);
  }
}

Fit fit(const Sample& sample, const Model& model, const FitOptions& options,
        const Execution& execution) {
  detail::check_request(model, options);
  const detail::Problem problem(sample, model, options, execution);
  return detail::complete_fit(problem, options,
                              detail::estimator_of(options.method).estimate(problem));
}

}  // namespace wasserfit
