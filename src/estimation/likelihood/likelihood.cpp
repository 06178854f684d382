// Where an end of the support can move, the likelihood may be unbounded for some shapes. The
// estimate is then the best local maximum among the others, and it is an error if there is none.
#include "estimation/likelihood/likelihood.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/estimator.hpp"
#include "estimation/likelihood/likelihood_surface.hpp"
#include "estimation/likelihood/support_ends.hpp"
#include "numerics/minimise.hpp"
#include "numerics/parallel.hpp"
#include "numerics/special.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

constexpr std::string_view infinite_end =
    "the density is infinite at an end that can move onto a value";

std::string_view other_way(const Problem& problem) {
  return problem.all.complete() ? "use `method` wasserstein" : "try another family";
}

[[noreturn]] void fail_unbounded(const Problem& problem, std::string_view how) {
  fail("the likelihood of ", problem.model.name(), " is unbounded for these data: ", how, "; ",
       other_way(problem), problem.all.complete() ? " or lmoments" : "",
       ", or give more parameters with `fixed`");
}

[[noreturn]] void fail_impossible(const Problem& problem) {
  fail("the likelihood is 0, since some values are impossible under every ", problem.model.name(),
       " that `fixed` allows; change or drop it, or ", other_way(problem));
}

void check_ends(const Problem& problem, const FixedValues& fixed) {
  const Vector shapes = problem.space(0).ordinary_shapes();
  const LawPointer base = problem.family().standard(shapes);
  for (const Probability end : {impossible, certain}) {
    const double power = end_power(problem.family(), shapes, end);
    const bool exact = is_exact_at(problem.sample, end);
    if (!end_is_held(problem.family(), fixed, shapes, end)) {
      if (power < 0 && exact) {
        fail_unbounded(problem, infinite_end);
      }
      continue;
    }
    const double bound = *fixed[shapes.size()] + fixed.back().value_or(0) * base->quantile(end);
    const double extreme = end == impossible
                               ? problem.sample.bounds(0).upper
                               : problem.sample.bounds(problem.sample.size() - 1).lower;
    if ((end == impossible ? extreme < bound : extreme > bound) || (extreme == bound && !exact)) {
      fail_impossible(problem);
    }
    if (extreme == bound && power != 0) {
      if (power > 0 && problem.space(0).axes().empty()) {
        fail_impossible(problem);
      }
      fail("the likelihood of ", problem.model.name(), " is 0 or unbounded, since the value ",
           bound, " lies on the fixed end of the support; ", bound == 0 ? "use `zeros`, or " : "",
           other_way(problem));
    }
  }
}

/// A simplex search whose first steps move the model by `step` times its spread.
Minimum simplex_from(const LikelihoodSurface& surface, const Objective& f, const Vector& start,
                     double step) {
  const Vector strides = surface.strides_at(start);
  const auto moved = [&](std::span<const double> by) {
    Vector point = start;
    for (std::size_t i = 0; i < point.size(); ++i) {
      point[i] += strides[i] * by[i];
    }
    return point;
  };
  const Minimum found = simplex_search([&](std::span<const double> by) { return f(moved(by)); },
                                       Vector(start.size()), step);
  return {moved(found.x), found.value};
}

/// A simplex can flatten and stall, so it is built anew until that gains nothing.
Minimum descend(const LikelihoodSurface& surface, const Vector& start) {
  const Objective f = [&](std::span<const double> point) { return surface.rough(point); };
  Minimum best = simplex_from(surface, f, start, 0.1);
  for (int restart = 0; restart < 20; ++restart) {
    const double before = best.value;
    best = simplex_from(surface, f, best.x, 3e-3);
    if (!(before - best.value > 1e-11 * (1 + std::abs(best.value)))) {
      break;
    }
  }
  return best;
}

/// By Newton's method on all the values, or by a simplex where that leaves something to gain.
Vector refine(const LikelihoodSurface& surface, const Vector& start) {
  const Objective f = [&](std::span<const double> point) { return surface.exact(point); };
  Vector steps = surface.strides_at(start);
  for (double& step : steps) {
    step *= difference_step;
  }
  const Minimum best =
      polish(f, {start, f(start)}, surface.box(), [&](std::size_t i, double) { return steps[i]; });
  if (!surface.is_long()) {
    return best.x;
  }
  const auto [gradient, hessian] = curvature(f, best, steps);
  const auto inverted = inverse(hessian);
  const bool stationary = inverted && gradient.dot(*inverted * gradient) < 1e-13;
  return stationary ? best.x : simplex_from(surface, f, best.x, 1e-3).x;
}

/// A simplex comes close to the end of a range, but not onto it.
void snap_to_box(Vector& point, std::span<const Interval> box) {
  for (std::size_t j = 0; j < point.size(); ++j) {
    point[j] = point[j] < box[j].lower + 1e-5   ? box[j].lower
               : point[j] > box[j].upper - 1e-5 ? box[j].upper
                                                : point[j];
  }
}

/// Whether a shape has run to an end that is no limiting family, with the peak of the density
/// free to close in on a value.
bool runs_away(const Problem& problem, const Vector& values) {
  return !problem.fixed_loc() &&
         std::ranges::any_of(problem.space(0).axes(), [&](const Axis& axis) {
           const double shape = values[axis.parameter()];
           return axis.at_limit(shape) && axis.limit_near(shape).family.empty();
         });
}

/// Bounds alone may leave the likelihood rising for ever, or level along a ridge. So may a
/// truncation that leaves only the far tail.
void check_is_peak(const Problem& problem, const LikelihoodSurface& surface, const Vector& point) {
  constexpr double least_seen = 1e-8;
  const Vector values = surface.values_at(point);
  const double seen = seen_part(problem.sample, *problem.model.definition()->law(values)).length();
  if ((point.size() > 1 && seen < least_seen) ||
      (!problem.space(0).at_limit(values) && !Peak::of(surface.terrain(point)))) {
    const double cut = problem.sample.truncation().lower;
    const bool hidden = !problem.fixed_loc() && cut > -infinity && jumps_at_loc(problem.space(0));
    fail("the likelihood of ", problem.model.name(),
         " has no clear maximum for these censored or truncated data; try another family, or give "
         "more parameters with `fixed`",
         hidden ? join(", such as loc=", cut, " to start it at the cut") : "");
  }
}

Vector search(const Problem& problem, const FixedValues& fixed) {
  const LikelihoodSurface surface(problem, fixed);
  const auto is_proper = [&](const Vector& point) {
    return !surface.borders_unbounded(point) && !runs_away(problem, surface.values_at(point));
  };
  bool possible = false;
  std::optional<Minimum> best;
  for (const Vector& start : starting_points(problem, surface)) {
    if (const auto feasible = surface.repaired(start)) {
      possible = true;
      Minimum found = descend(surface, *feasible);
      snap_to_box(found.x, surface.box());
      if (is_proper(found.x) && (!best || found.value < best->value - 1e-10)) {
        best = std::move(found);
      }
    }
  }
  if (!possible) {
    fail_impossible(problem);
  }
  if (best) {
    best->x = refine(surface, best->x);
    snap_to_box(best->x, surface.box());
  }
  if (!best || !is_proper(best->x)) {
    fail_unbounded(problem,
                   "it has no local maximum, short of an extreme shape or a density that piles up "
                   "on one value");
  }
  if (!problem.sample.complete()) {
    check_is_peak(problem, surface, best->x);
  }
  return surface.values_at(best->x);
}

void check_likelihood(const Model& model, const FitOptions& options) {
  if (require_whole_family(model, options).family()->tails == nullptr) {
    refuse_method(options,
                  join("for ", model.name(), ", which is not a built-in family; use wasserstein"));
  }
}

Vector likeliest_values(const Problem& problem) {
  const FamilyDefinition& family = problem.family();
  const FixedValues fixed = held_in_likelihood(problem);
  check_ends(problem, fixed);
  if (family.likeliest != nullptr && problem.sample.complete()) {
    const auto placed = family.likeliest(problem.sample, problem.space(0).fixed());
    if (!placed) {
      fail_impossible(problem);
    }
    return {placed->loc, placed->scale};
  }
  const Vector values = search(problem, fixed);
  if (!problem.fixed_loc() && is_exact_at(problem.sample, certain) &&
      end_power(family, values, certain) < 0) {
    fail_unbounded(problem, infinite_end);
  }
  if (!problem.fixed_loc() && family.has_cusp(values) &&
      problem.sample.censored() < problem.sample.n()) {
    fail("the likelihood of ", problem.model.name(),
         " has a peak at every value, since its density has a cusp at this shape; give loc with "
         "`fixed`, or ",
         other_way(problem));
  }
  return values;
}

double log_likelihood(const Problem& problem, const Vector& values) {
  const LawPointer base = problem.family().standard(values);
  const LocScale placed = problem.space(0).placement(values);
  const Cells cells = problem.sample.cells(Detail::full);
  const double log_scale = std::log(placed.scale);
  const double sum = sum_over(cells.size(), problem.execution, [&](std::size_t i) {
    const Cell& cell = cells[i];
    const double stretch = cell.exact() ? log_scale + (problem.log ? cell.lower : 0) : 0;
    return cell.count * (log_chance(*base, cell, placed.loc, 0, placed.scale) - stretch);
  });
  const double mass = problem.zero_share.value_or(0);
  return sum + problem.all.effective_n() * (times_log(mass, mass) + times_log(1 - mass, 1 - mass));
}

Solution maximum_likelihood(const Problem& problem) {
  problem.sample.require_values("`method` mle");
  Solution solution = with_distance(problem, likeliest_values(problem));
  if (problem.sample.weighting() != Weighting::weights) {
    const double loglik = log_likelihood(problem, solution.values);
    solution.loglik = std::isfinite(loglik) ? std::optional(loglik) : std::nullopt;
  }
  return solution;
}

}  // namespace

std::vector<Vector> starting_points(const Problem& problem, const LikelihoodSurface& surface) {
  std::vector<Vector> points{surface.plain_point()};
  try {
    points.insert(points.begin(), surface.point_at(wasserstein_estimator.estimate(problem).values));
  } catch (const Error&) {
    return points;  // There is no such fit, as for an infinite variance.
  }
  return points;
}

bool jumps_at_loc(const ShapeSpace& space) {
  return space.starts_at_loc() &&
         end_power(*space.family(), space.ordinary_shapes(), impossible) == 0;
}

// Such a density never rises, so every term grows with loc but for one that reaches under it.
FixedValues held_in_likelihood(const Problem& problem) {
  const Observations& sample = problem.sample;
  const double least = sample.values().front();
  const auto reaches_under = [&](const Cell& cell) {
    return cell.lower < least && cell.upper < infinity;
  };
  FixedValues fixed = problem.fixed;
  if (!problem.fixed_loc() && jumps_at_loc(problem.space(0)) &&
      (sample.complete() || (!sample.truncated() && sample.is_exact(0) &&
                             std::ranges::none_of(sample.cells(Detail::full), reaches_under)))) {
    fixed[problem.shapes()] = least;
  }
  return fixed;
}

constinit const Estimator likelihood_estimator{.name = "mle",
                                               .check = check_likelihood,
                                               .estimate = maximum_likelihood,
                                               .takes_incomplete = true};

}  // namespace wasserfit::detail
