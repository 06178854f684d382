#include "estimation/likelihood/likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "estimation/likelihood/likelihood_surface.hpp"
#include "estimation/support_ends.hpp"
#include "estimation/wasserstein/nearest.hpp"
#include "numerics/sum.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

using Fixed = std::vector<std::optional<double>>;

constexpr double difference_step = 3e-5;
constexpr std::string_view infinite_end =
    "the density is infinite at an end that can move onto a value";

[[noreturn]] void fail_unbounded(const Problem& problem, std::string_view how) {
  fail("the likelihood of ", problem.model.name(), " is unbounded for these data: ", how,
       "; use `method` wasserstein or lmoments, or give more parameters with `fixed`");
}

[[noreturn]] void fail_impossible(const Problem& problem) {
  fail("the likelihood is 0, since some values are impossible under every ", problem.model.name(),
       " that `fixed` allows; change or drop it, or use `method` wasserstein");
}

/// Whether, for any free shapes, the density starts at loc with a jump. It then never rises, so
/// the likelihood is greatest with loc at the smallest value.
bool jumps_at_loc(const Problem& problem) {
  const LawPointer base = problem.family().standard(ordinary_shapes(problem));
  return base->quantile(impossible) == 0 && end_power(*base, impossible) == 0;
}

void check_ends(const Problem& problem, const Fixed& fixed) {
  const Vector shapes = ordinary_shapes(problem);
  const LawPointer base = problem.family().standard(shapes);
  for (const Probability end : {impossible, certain}) {
    const double power = end_power(*base, end);
    if (!end_is_held(problem.family(), fixed, shapes, end)) {
      if (power < 0) {
        fail_unbounded(problem, infinite_end);
      }
      continue;
    }
    const double bound = *fixed[shapes.size()] + fixed.back().value_or(0) * base->quantile(end);
    const double extreme = problem.sample.quantile(end);
    if (end == impossible ? extreme < bound : extreme > bound) {
      fail_impossible(problem);
    }
    if (extreme == bound && power != 0) {
      if (power > 0 && problem.free_shapes().empty()) {
        fail_impossible(problem);
      }
      fail("the likelihood of ", problem.model.name(), " is 0 or unbounded, since the value ",
           bound,
           " lies on the fixed end of the support; leave it out, or use `method` wasserstein");
    }
  }
}

std::optional<Vector> closed_form(const Problem& problem, const Fixed& fixed) {
  const std::string& name = problem.family().scipy_name;
  const SampleLaw& sample = problem.sample;
  const Moments& moments = problem.moments;
  const auto& loc = fixed[problem.shapes()];
  const auto& scale = fixed.back();
  if (name == "norm" || name == "halfnorm") {
    const double rms = std::hypot(moments.sd, loc ? moments.mean_less(*loc) : 0);
    return Vector{loc.value_or(moments.mean()), scale.value_or(rms)};
  }
  if (name == "expon") {
    return Vector{*loc, scale.value_or(moments.mean_less(*loc))};
  }
  if (name == "uniform") {
    const double reach = sample.values().back() - *loc;
    if (scale && *scale < reach) {
      fail_impossible(problem);
    }
    // With a fixed scale every loc that covers the data is as likely; this one centres them.
    return Vector{problem.fixed_loc().value_or(*loc - (scale.value_or(reach) - reach) / 2),
                  scale.value_or(reach)};
  }
  if (name == "laplace") {
    const double median = loc.value_or(std::midpoint(
        sample.quantile(one_half), sample.values()[sample.first_edge_above(one_half) - 1]));
    CompensatedSum deviation;
    for (std::size_t i = 0; i < sample.size(); ++i) {
      deviation += (sample.edge(i + 1) - sample.edge(i)) * std::abs(sample.values()[i] - median);
    }
    return Vector{median, scale.value_or(deviation.value())};
  }
  return std::nullopt;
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
  const bool stationary = inverted && inner(gradient, times(*inverted, gradient)) < 1e-13;
  return stationary ? best.x : simplex_from(surface, f, best.x, 1e-3).x;
}

/// The Wasserstein fit is poor on heavy tails, so a plain guess is tried as well.
std::vector<Vector> starting_points(const Problem& problem, const LikelihoodSurface& surface) {
  std::vector<Vector> points{surface.plain_point()};
  try {
    points.insert(points.begin(), surface.point_at(nearest(problem).values));
  } catch (const Error&) {
    return points;  // There is no such fit, as for an infinite variance.
  }
  return points;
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
  return !problem.fixed_loc() && std::ranges::any_of(problem.free_shapes(), [&](std::size_t i) {
    const Axis axis = problem.axis(i, 0);
    return axis.at_limit(values[i]) && axis.limit_near(values[i]).family.empty();
  });
}

Vector search(const Problem& problem, const Fixed& fixed) {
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
  return surface.values_at(best->x);
}

}  // namespace

Vector maximum_likelihood(const Problem& problem) {
  Fixed fixed = problem.fixed;
  if (!problem.fixed_loc() && jumps_at_loc(problem)) {
    fixed[problem.shapes()] = problem.sample.values().front();
  }
  check_ends(problem, fixed);
  if (const auto values = closed_form(problem, fixed)) {
    return *values;
  }
  Vector values = search(problem, fixed);
  const LawPointer base = problem.family().standard(std::span(values).first(problem.shapes()));
  if (!problem.fixed_loc() && end_power(*base, certain) < 0) {
    fail_unbounded(problem, infinite_end);
  }
  if (!problem.fixed_loc() && has_cusp(problem.family(), values)) {
    fail("the likelihood of ", problem.model.name(),
         " has a peak at every value when beta is under ",
         "1; give loc with `fixed`, or use `method` wasserstein");
  }
  return values;
}

}  // namespace wasserfit::detail
