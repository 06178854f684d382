#include "estimation/estimator.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "estimation/wasserstein/projection.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace detail {
namespace {

/// In the order of `Method`.
constexpr std::array estimators{&wasserstein_estimator, &score_estimator, &likelihood_estimator,
                                &lmoment_estimator, &efficient_estimator};

}  // namespace

const Estimator& estimator_of(Method method) {
  return *estimators.at(static_cast<std::size_t>(method));
}

void refuse_method(const FitOptions& options, const std::string& reason) {
  fail("`method` ", name_of(options.method), " is not offered ", reason);
}

void check_takes_incomplete(const FitOptions& options) {
  const bool named = options.method_named || options.method != Method::wasserstein;
  if (named && !estimator_of(options.method).takes_incomplete) {
    refuse_method(options, "for censored or truncated data; drop it, or use efficient or mle");
  }
}

ShapeSpace require_whole_family(const Model& model, const FitOptions& options) {
  if (family_of(model) == nullptr) {
    refuse_method(options, join("for ", model.name(), ", which is not a family; use wasserstein"));
  }
  if (!window_of(options.trim).whole()) {
    refuse_method(options, "with `trim`; drop it, or use wasserstein");
  }
  return space_of(model, options);
}

void fail_out_of_range(const Model& model) {
  fail("the fit of ", model.name(), " needs numbers beyond the range of a double; ",
       "check `fixed`, or change the data's unit");
}

Solution with_distance(const Problem& problem, Vector values) {
  const ShapeSpace space = problem.space(0);
  const LocScale placed = space.placement(values);
  if (!(placed.scale > 0) || !std::isfinite(placed.loc + placed.scale)) {
    fail_out_of_range(problem.model);
  }
  if (!problem.sample.complete()) {
    const LawPointer law = problem.model.definition()->law(values);
    const double cost = cost_inside(problem.sample, problem.window, law, problem.execution);
    return {std::move(values), cost / problem.moments.sd / problem.moments.sd};
  }
  const Overlap overlap = Correlator(problem).exact(space.base(values));
  return {std::move(values),
          project(problem.moments, overlap, {placed.loc, placed.scale}).unexplained};
}

}  // namespace detail

std::string_view name_of(Method method) { return detail::estimator_of(method).name; }

Method parse_method(std::string_view name) {
  using detail::estimators;
  const auto* found = std::ranges::find(estimators, name, &detail::Estimator::name);
  if (found == estimators.end()) {
    detail::fail("there is no `method` '", name, "'; choose from ",
                 detail::list_of(estimators, [](const auto* each) { return each->name; }));
  }
  return static_cast<Method>(found - estimators.begin());
}

}  // namespace wasserfit
