#include <algorithm>
#include <cmath>
#include <utility>

#include "estimation/estimator.hpp"
#include "estimation/mark_equations.hpp"
#include "numerics/parallel.hpp"
#include "numerics/solve.hpp"
#include "numerics/sum.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

/// Hosking's lambda_2, lambda_3 and lambda_4.
struct LMoments {
  double second = 0;
  double third = 0;
  double fourth = 0;
};

// With G = 1 - F they are the integrals over x of FG, FG (F - G) and FG (F^2 - 3FG + G^2). Falling
// powers of the counts below and above each gap make those unbiased.
LMoments sample_lmoments(const Observations& sample) {
  const double h = 1 / static_cast<double>(sample.n());
  const auto x = sample.values();
  std::array<CompensatedSum, 3> sums{};
  for (std::size_t i = 1; i < x.size(); ++i) {
    const auto [f, g] = sample.edge(i);
    const double term = (x[i] - x[i - 1]) * f * g;
    sums[0] += term;
    sums[1] += term * (f - g);
    sums[2] += term * ((f - h) * (f - 2 * h) - 3 * (f - h) * (g - h) + (g - h) * (g - 2 * h));
  }
  return {sums[0].value() / (1 - h), sums[1].value() / ((1 - h) * (1 - 2 * h)),
          sums[2].value() / ((1 - h) * (1 - 2 * h) * (1 - 3 * h))};
}

// By parts, from the quantile integral, which is bounded however heavy the tails are.
LMoments law_lmoments(const Law& law) {
  const auto cuts = law.breakpoints();
  const Tabulation table(
      [&](Probability p) { return law.integral(p); },
      {.breakpoints = cuts, .power = 1, .noise = 1e-11 * std::abs(law.integral(one_half))});
  LMoments sums;
  for (const auto& [p, weight, value] : table.nodes()) {
    sums.second -= weight * value * 2;
    sums.third -= weight * value * 6 * (p.lower - p.upper);
    sums.fourth -= weight * value * (12 - 60 * p.lower * p.upper);
  }
  return sums;
}

/// The root of a monotone f in the box, or else the end that is nearer to it.
double monotone_root(const std::function<double(double)>& f, double start, Interval box) {
  Point near{start, f(start)};
  Point far{start + 0.25, f(start + 0.25)};
  if (std::abs(near.y) < std::abs(far.y)) {
    std::swap(near, far);
  }
  while (near.y * far.y > 0) {
    const double next = std::clamp(far.x + 2 * (far.x - near.x), box.lower, box.upper);
    if (next == far.x) {
      return next;
    }
    near = std::exchange(far, {next, f(next)});
  }
  return find_root(f, near, far, 1e-11);
}

/// Whether the support starts at a fixed loc, so that the mean says how far the data reach above
/// it.
bool rests_on_loc(const Problem& problem, const Law& base) {
  return problem.fixed_loc() && base.quantile(impossible) == 0;
}

double mean_above_loc(const Problem& problem, const LMoments& data, bool shape_is_free) {
  const double mean = problem.moments.mean_less(*problem.fixed_loc());
  if (!(mean > (shape_is_free ? data.second : 0))) {
    fail("no ", problem.model.name(), " with loc = ", *problem.fixed_loc(),
         " has the L-moments of these data, which lie too low; change or drop `fixed`");
  }
  return mean;
}

bool is_symmetric(const Problem& problem) {
  const ShapeSpace space = problem.space(0);
  const LawPointer typical = space.base(space.ordinary_shapes());
  const auto quartile = Probability::from_lower(0.25);
  return typical->quantile(quartile) == -typical->quantile(quartile.mirrored());
}

/// The shape whose ratio of L-moments is the data's: the L-CV above a fixed lower end, else the
/// L-skewness, or the L-kurtosis if the family is symmetric.
double matching_coordinate(const Problem& problem, const ShapeSpace& space, const LMoments& data) {
  const Axis& axis = space.axes()[0];
  const Shape& free = problem.family().shapes[axis.parameter()];
  const auto base_at = [&](double t) {
    checkpoint(problem.execution, 0);
    return space.base_at({&t, 1});
  };
  const double start = axis.coordinate(free.at(0.4));
  const LawPointer typical = base_at(start);
  const bool resting = rests_on_loc(problem, *typical);
  const bool symmetric = is_symmetric(problem);
  const auto ratio = [&](const LMoments& of, double mean) {
    return resting ? of.second / mean : (symmetric ? of.fourth : of.third) / of.second;
  };
  if (const std::uint64_t needed = resting ? 2 : symmetric ? 4 : 3; problem.sample.n() < needed) {
    fail("`method` lmoments needs at least ", needed, " values for ", problem.model.name());
  }
  const double wanted = ratio(data, resting ? mean_above_loc(problem, data, true) : 0);
  const auto excess = [&](double t) {
    const LawPointer base = base_at(t);
    return ratio(law_lmoments(*base), base->mean()) - wanted;
  };
  const double t = monotone_root(excess, start, axis.box());
  if (const double shape = axis.shape_at(t);
      axis.at_limit(shape) && axis.limit_near(shape).family.empty()) {
    fail("no ", problem.model.name(), " within the range of ", free.name, " has the data's L-",
         resting     ? "CV"
         : symmetric ? "kurtosis"
                     : "skewness",
         " of ", wanted, "; use another family or `method`");
  }
  return t;
}

void check_lmoments(const Model& model, const FitOptions& options) {
  const ShapeSpace space = require_whole_family(model, options);
  const std::size_t free = space.axes().size();
  if (free > 1 || (free == 1 && space.fixed().scale)) {
    refuse_method(options,
                  join("for ", model.name(),
                       free > 1 ? " with two free shapes" : " with a free shape and a fixed scale",
                       "; use mle or wasserstein"));
  }
  if (free == 0 && !std::isfinite(space.base_at({})->mean())) {
    refuse_method(options, join("for ", model.name(), " without a finite mean; use mle"));
  }
}

/// The member of a family with the sample's first L-moments.
Solution lmoment_estimate(const Problem& problem) {
  problem.sample.require_values("`method` lmoments");
  if (problem.sample.weighting() == Weighting::weights) {
    fail(
        "`method` lmoments takes `counts` but not `weights`, for which L-moments have no unbiased "
        "form");
  }
  const LMoments data = sample_lmoments(problem.sample);
  const ShapeSpace space = problem.space(1);
  const Vector t =
      space.axes().empty() ? Vector{} : Vector{matching_coordinate(problem, space, data)};
  const LawPointer base = space.base_at(t);
  const double scale = problem.fixed_scale() ? *problem.fixed_scale()
                       : rests_on_loc(problem, *base)
                           ? mean_above_loc(problem, data, false) / base->mean()
                           : data.second / law_lmoments(*base).second;
  const Moments& moments = problem.moments;
  const double loc =
      problem.fixed_loc().value_or(moments.centre + (moments.offset - scale * base->mean()));
  return with_distance(problem, space.values_at(t, {loc, scale}));
}

/// The sample L-moments that the estimate matches: polynomials in the rank, orthogonal over the
/// marks.
class LMomentEquations final : public MarkEquations {
 public:
  LMomentEquations(const Problem& problem, const Vector& values)
      : MarkEquations(problem, problem.space(1), values) {
    const Index count = index_of(marks().size());
    Column masses(count);
    Matrix powers(count, 4);
    for (std::size_t j = 0; j < marks().size(); ++j) {
      const double u = marks().position(j).lower - 0.5;
      masses[index_of(j)] = marks().steps[j] + marks().steps[j + 1];
      powers.row(index_of(j)) << 1, u, u * u, u * u * u;
    }
    const Matrix moments =
        orthonormal_basis(powers, masses).vectors.transpose() * masses.asDiagonal();
    const bool resting = rests_on_loc(problem, *local().base());
    std::vector<Index> used;
    const auto use_if = [&](bool free, Index order) {
      if (free && order < moments.rows()) {
        used.push_back(order);
      }
    };
    use_if(!problem.fixed_loc(), 0);
    use_if(!problem.fixed_scale(), resting ? 0 : 1);
    use_if(!local().t().empty(), resting ? 1 : is_symmetric(problem) ? 3 : 2);
    Matrix rows = moments(used, Eigen::indexing::all);
    const Matrix response = rows * tangents();
    // The shape's equation must rise with its coordinate.
    if (const Index k = response.rows() - 1;
        !local().t().empty() && k == response.cols() - 1 &&
        response(k, k) * response(k - 1, k - 1) < response(k, k - 1) * response(k - 1, k)) {
      rows.row(k) *= -1;
    }
    set_rows(rows, Matrix::Identity(response.cols(), response.rows()));
  }
};

std::unique_ptr<Equations> lmoment_equations(const Problem& problem, const Vector& values) {
  return std::make_unique<LMomentEquations>(problem, values);
}

}  // namespace

constinit const Estimator lmoment_estimator{.name = "lmoments",
                                            .moment_order = 1,
                                            .check = check_lmoments,
                                            .estimate = lmoment_estimate,
                                            .equations = lmoment_equations,
                                            .why_no_equations = why_no_marks};

}  // namespace wasserfit::detail
