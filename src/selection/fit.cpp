#include "wasserfit/fit.hpp"

#include <algorithm>
#include <cmath>

#include "distribution/numeric_law.hpp"
#include "estimation/classical.hpp"
#include "estimation/projection.hpp"
#include "estimation/wasserstein/nearest.hpp"
#include "estimation/wasserstein/summary_bounds.hpp"
#include "numerics/text.hpp"
#include "selection/warnings.hpp"

namespace wasserfit {
namespace detail {
namespace {

constexpr std::array<std::string_view, 4> method_names{"wasserstein", "score", "mle", "lmoments"};

/// What can be checked without evaluating the model.
void check_request(const Model& model, const FitOptions& options) {
  check_trim(options.trim);
  for (const auto& [name, value] : options.fixed) {
    check_parameter(model, name, value);
  }
  if (options.method != Method::wasserstein) {
    check_classical(model, options);
  }
}

Solution solve(const Problem& problem, Method method) {
  if (method == Method::wasserstein) {
    return family_of(problem.model) != nullptr ? nearest(problem) : nearest_general(problem);
  }
  const Vector values = classical_estimate(problem, method);
  const std::size_t shapes = problem.shapes();
  const LawPointer base = problem.family().standard(std::span(values).first(shapes));
  const Overlap overlap =
      OverlapGauge(problem.sample, problem.window, problem.execution).exact(*base);
  return {values,
          project(problem.moments, overlap, values[shapes], values[shapes + 1]).unexplained};
}

}  // namespace

Fit complete_fit(const Problem& problem, const FitOptions& options, const Solution& solution) {
  const auto& [values, unexplained] = solution;
  const Model& model = problem.model;
  const LawPointer law = model.definition()->law(values);

  Fit result{model, options, member(model, values, law)};
  const auto& buckets = problem.sample.buckets();
  result.options.log = options.log || (buckets && buckets->holds_logs);
  if (result.options.log) {
    result.distribution =
        Distribution(std::make_shared<ExponentiatedLaw>(result.distribution.law()));
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    result.params.set(model.parameters()[i].name, values[i]);
  }
  result.n = problem.sample.n();
  // Where the two means are one, the data's has more digits than loc + scale * m.
  const bool keeps_mean = options.method == Method::wasserstein && problem.window.whole() &&
                          family_of(model) != nullptr && !problem.fixed_loc();
  result.mean = keeps_mean ? problem.moments.mean() : law->mean();
  result.sd = law->sd();
  result.distance = problem.moments.sd * std::sqrt(unexplained);
  result.unexplained = unexplained;
  add_warnings(problem, values, *law, result);
  if (buckets) {
    add_summary_bounds(problem, result);
  }
  return result;
}

}  // namespace detail

std::string_view name_of(Method method) {
  return detail::method_names.at(static_cast<std::size_t>(method));
}

Method parse_method(std::string_view name) {
  const auto* found = std::ranges::find(detail::method_names, name);
  if (found == detail::method_names.end()) {
    detail::fail("there is no `method` '", name, "'; choose from ",
                 detail::list_of(detail::method_names, std::identity()));
  }
  return static_cast<Method>(found - detail::method_names.begin());
}

void check_options(const Model& model, const FitOptions& options) {
  detail::check_request(model, options);
  const detail::FamilyDefinition* family = detail::family_of(model);
  if (family == nullptr || options.method != Method::wasserstein) {
    return;
  }
  detail::Vector shapes;
  for (const detail::Shape& shape : family->shapes) {
    if (!options.fixed.contains(shape.name)) {
      return;
    }
    shapes.push_back(options.fixed[shape.name]);
  }
  const auto window = detail::Window::trimmed(options.trim.low, options.trim.high);
  if (!std::isfinite(family->standard(shapes)->restricted(window).sd)) {
    detail::fail_without_variance(model, window);
  }
}

Fit fit(const Sample& sample, const Model& model, const FitOptions& options,
        const Execution& execution) {
  detail::check_request(model, options);
  const detail::Problem problem(sample, model, options, execution);
  return detail::complete_fit(problem, options, detail::solve(problem, options.method));
}

}  // namespace wasserfit
