#include "estimation/wasserstein/nearest.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/line_search.hpp"
#include "estimation/wasserstein/cells.hpp"
#include "estimation/wasserstein/projection.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {

// The search runs over the free shapes alone: loc and scale have a closed form.
Solution nearest(const Problem& problem) {
  const ShapeSpace space = problem.space(wasserstein_estimator.moment_order);
  Correlator correlator(problem);
  const auto exact = [&](std::span<const double> at) {
    return project(problem.moments, correlator.exact(space.base_at(at)), space.fixed());
  };
  const auto rough = [&](std::span<const double> at) {
    return project(problem.moments, correlator.rough(space.base_at(at)), space.fixed()).unexplained;
  };
  const Vector t = best_coordinates(
      rough, [&](std::span<const double> at) { return exact(at).unexplained; }, space.box());
  const auto [placement, unexplained] = exact(t);
  const auto [loc, scale] = placement;
  if (scale == 0 && std::isinf(unexplained)) {
    fail_without_variance(problem.model, space.shapes_at(t), problem.window);
  }
  if (scale == 0 && problem.fixed_loc()) {
    fail("with loc = ", loc, ", every ", problem.model.name(),
         " lies further from the data than that single point does; change or drop `fixed`");
  }
  if (!(scale > 0) || !std::isfinite(scale + loc) || !std::isfinite(unexplained)) {
    fail_out_of_range(problem.model);
  }
  return {space.values_at(t, placement), unexplained};
}

void fail_without_variance(const Model& model, Shapes shapes, Window window) {
  if (window.from.lower > 0 && window.to.upper > 0) {
    fail(model.name(), " has no spread in what `trim` leaves; trim less");
  }
  const auto tails_at = family_of(model)->tails;
  const TailIndices tails = tails_at != nullptr ? tails_at(shapes) : TailIndices{1, 1};
  fail(model.name(), model.parameters().size() > 2 ? " with this shape" : "",
       " has no finite variance, so its distance from any data is infinite; use `trim` to cut ",
       tails.lower < 0.5   ? "the upper tail"
       : tails.upper < 0.5 ? "the lower tail"
                           : "both tails",
       ", say by 0.05, or use `method` efficient, which takes censored data too");
}

constinit const Estimator wasserstein_estimator{
    .name = "wasserstein",
    .moment_order = 2,
    .estimate =
        [](const Problem& problem) {
          if (problem.sample.moments(problem.window).sd != problem.moments.sd) {
            fail("the data identify only one quantile; hold more parameters with `fixed`");
          }
          return family_of(problem.model) != nullptr ? nearest(problem) : nearest_general(problem);
        },
    .equations = cell_equations,
    .why_no_equations = why_no_cells};

}  // namespace wasserfit::detail
