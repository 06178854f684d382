#include <cmath>

#include "estimation/estimator.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

void check_score(const Model& model, const FitOptions& options) {
  const ShapeSpace space = require_whole_family(model, options);
  if (!space.axes().empty()) {
    refuse_method(options, join("for ", model.name(), " with a free shape; give ",
                                list_of(space.family()->shapes,
                                        [](const Shape& shape) { return shape.name; }),
                                " with `fixed`, or use another method"));
  }
  if (!std::isfinite(space.base_at({})->sd())) {
    refuse_method(options, join("for ", model.name(), " without a finite variance; use mle"));
  }
}

/// Li and Zhao's score is linear in x for loc and quadratic for scale, so it matches moments.
Solution score_estimate(const Problem& problem) {
  const ShapeSpace space = problem.space(0);
  const LawPointer base = space.base_at({});
  const Moments& data = problem.moments;
  const auto& loc = problem.fixed_loc();
  const double scale = problem.fixed_scale().value_or(
      loc ? std::hypot(data.mean_less(*loc), data.sd) / std::hypot(base->mean(), base->sd())
          : data.sd / base->sd());
  return with_distance(
      problem, space.values_at(
                   {}, {loc.value_or(data.centre + (data.offset - scale * base->mean())), scale}));
}

}  // namespace

constinit const Estimator score_estimator{
    .name = "score", .check = check_score, .estimate = score_estimate};

}  // namespace wasserfit::detail
