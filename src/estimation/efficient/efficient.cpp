// Generalised least squares on the marks: docs/method.md has the formulas.
#include "estimation/efficient/efficient.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/estimator.hpp"
#include "numerics/parallel.hpp"
#include "numerics/solve.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

/// Of the coordinate of a single shape.
constexpr double root_tolerance = 1e-9;
/// Several shapes have settled when their step is under this many standard errors.
constexpr double settled_step = 1e-5;
constexpr int most_steps = 80;
/// In a family's coordinates.
constexpr double longest_step = 0.5;

/// The regression of W x on W times the tangents, at one member.
class MarkRegression final : public MarkEquations {
 public:
  MarkRegression(const Problem& problem, const ShapeSpace& space, const Vector& values)
      : MarkEquations(problem, space, values) {
    const Matrix columns = whiten(tangents());
    const Basis basis = orthonormal_basis(columns, Column::Ones(columns.rows()));
    set_rows(whiten_transposed(basis.vectors).transpose(), basis.coefficients);
  }

  bool whitened() const override { return true; }

  /// The loc and scale that suit the data at these shapes.
  LocScale placement() const { return solve(sums(as_span(expected())), expected_unit()); }

  /// The regression's step in the shapes, in standard errors along each of `shape_directions`.
  Column step() const {
    const double ratio = std::abs(placement().scale) / local().placement().scale;
    return shortfall(expected(), expected_unit()).tail(shape_count()) / ratio;
  }
  Matrix shape_directions() const {
    return directions().bottomRightCorner(std::ssize(local().t()), shape_count());
  }

 private:
  Index shape_count() const {
    return std::max<Index>(directions().cols() - local().place_of(0), 0);
  }
};

class Search {
 public:
  explicit Search(const Problem& problem) : problem_(problem), space_(problem.space(0)) {}

  Vector values() const {
    const Vector t = space_.axes().empty()                                     ? Vector()
                     : space_.family() != nullptr && space_.axes().size() == 1 ? Vector{root()}
                                                                               : fixed_point();
    const LocScale placed = regression(t)->placement();
    if (!(placed.scale > 0) || !std::isfinite(placed.loc + placed.scale)) {
      fail("no ", problem_.model.name(),
           " solves the efficient estimator's equations for these data; try another family, or "
           "change `fixed`");
    }
    return space_.values_at(t, placed);
  }

 private:
  /// Loc and scale are placeholders: only the shapes matter to the rows.
  std::unique_ptr<MarkRegression> regression(std::span<const double> t) const {
    checkpoint(problem_.execution, 0);
    const auto [loc, scale] = space_.fixed();
    return std::make_unique<MarkRegression>(
        problem_, space_,
        space_.values_at(
            t, {loc.value_or(problem_.moments.centre), scale.value_or(problem_.moments.sd)}));
  }

  /// Where the step passes from + to -, or else the end of the range towards which it points.
  double root() const {
    const auto pull = [this](double t) {
      const auto at = regression({&t, 1});
      const double step = (at->shape_directions() * at->step())[0];
      return std::isfinite(step) && at->placement().scale > 0 ? step / (1 + std::abs(step))
                                                              : not_a_number;
    };
    const Axis& axis = space_.axes()[0];
    const auto [lower, upper] = axis.box();
    const double start = space_.coordinates(space_.ordinary_shapes())[0];
    Point near{start, pull(start)};
    const double direction = near.y > 0 ? 1 : -1;
    // Where the values crowd against a bound, the regression breaks down soon past the root.
    const auto or_past = [&](double t) {
      const double found = pull(t);
      return std::isnan(found) ? -direction : found;
    };
    double stride = std::clamp(1.5 * std::abs(near.y), 0.05, longest_step);
    for (int tries = 0; tries < most_steps && !std::isnan(near.y); ++tries) {
      const double t = std::clamp(near.x + direction * stride, lower, upper);
      const Point far{t, pull(t)};
      if (far.y * direction <= 0) {
        return find_root(or_past, near, far, root_tolerance);
      }
      if (std::isnan(far.y)) {
        stride = std::abs(t - near.x) / 3;
      } else if (t == lower || t == upper) {
        return t;
      } else {
        stride = std::min(1.5 * stride, std::max(longest_step, (upper - lower) / 20));
        near = far;
      }
    }
    fail_unsettled();
  }

  /// The step from t that stays in the box, and its length in standard errors.
  std::pair<Column, double> bounded_step(const Column& t) const {
    const auto at = regression(as_span(t));
    const Matrix directions = at->shape_directions();
    const std::vector<Interval> box = space_.box();
    Column step = at->step();
    // A coordinate that would leave the box stops at its edge, and the others make up for it.
    Matrix free = Matrix::Identity(step.size(), step.size());
    for (std::size_t turn = 0; turn < 2 * box.size(); ++turn) {
      const Index j = index_of(turn % box.size());
      const auto [lower, upper] = box[turn % box.size()];
      const double reached = t[j] + directions.row(j).dot(step);
      const Column along = free * directions.row(j).transpose();
      if ((t[j] == lower ? reached < lower : t[j] == upper && reached > upper) &&
          along.norm() > 1e-9 * directions.row(j).norm()) {
        step += along * (t[j] - reached) / along.squaredNorm();
        free -= along * along.transpose() / along.squaredNorm();
      }
    }
    return {directions * step, step.norm()};
  }

  /// Fisher's scoring from the Wasserstein fit, with each step's length from the last two (Barzilai
  /// and Borwein).
  Vector fixed_point() const {
    Column t = as_column(space_.coordinates(start()));
    auto [step, length] = bounded_step(t);
    double share = 1;
    for (int count = 0; count < most_steps && length > settled_step; ++count) {
      const double longest =
          space_.family() != nullptr ? longest_step / step.cwiseAbs().maxCoeff() : 1;
      const Column next = clamped(t + std::min(share, longest) * step);
      const auto tried = try_step(next);
      if (!tried || !(tried->second < 4 * length)) {
        share = std::min(share, longest) / 4;
        continue;
      }
      const Column moved = next - t;
      const double slope = moved.dot(step - tried->first) / moved.squaredNorm();
      share = slope > 0 ? std::clamp(1 / slope, 0.02, 4.0) : std::min(2 * share, 4.0);
      t = next;
      std::tie(step, length) = *tried;
    }
    if (!(length <= settled_step)) {
      fail_unsettled();
    }
    return {t.begin(), t.end()};
  }

  /// Empty where a general model is no distribution.
  std::optional<std::pair<Column, double>> try_step(const Column& t) const {
    try {
      return bounded_step(t);
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  Column clamped(Column t) const {
    for (std::size_t j = 0; j < space_.axes().size(); ++j) {
      const auto [lower, upper] = space_.axes()[j].box();
      double& value = t[index_of(j)];
      value = std::clamp(value, lower, upper);
    }
    return t;
  }

  Vector start() const {
    if (!problem_.nearest.empty()) {
      return problem_.nearest;
    }
    try {
      return wasserstein_estimator.estimate(problem_).values;
    } catch (const Error&) {  // As when the variance is infinite.
      Problem middle = problem_;
      middle.window = {problem_.window.at(0.1), problem_.window.at(0.9)};
      middle.moments = middle.sample.moments(middle.window, middle.execution);
      return wasserstein_estimator.estimate(middle).values;
    }
  }

  [[noreturn]] void fail_unsettled() const {
    fail("the efficient fit of ", problem_.model.name(),
         " did not settle; try another family, change `fixed`, or use `method` ",
         problem_.all.complete() ? "wasserstein" : "mle");
  }

  const Problem& problem_;
  ShapeSpace space_;
};

/// With the units at risk weighted by that member's hazard.
Problem weighted_by(Problem problem, const Vector& values) {
  if (const auto marks = problem.marks(); marks->exposure) {
    const LawPointer law = problem.model.definition()->law(values);
    problem.weighted_marks = std::make_shared<const Marks>(marks->under(*law));
    problem.nearest = values;
  }
  return problem;
}

Solution efficient_estimate(const Problem& problem) {
  if (const std::string why = why_no_marks(problem); !why.empty()) {
    fail("`method` efficient is not offered, since ", why, "; use ",
         problem.all.complete() ? "wasserstein" : "mle");
  }
  Vector values = Search(problem).values();
  for (int refit = 0; refit < 2 && problem.marks()->exposure; ++refit) {
    values = Search(weighted_by(problem, values)).values();
  }
  return with_distance(problem, std::move(values));
}

}  // namespace

std::unique_ptr<MarkEquations> regression_equations(const Problem& problem, const Vector& values) {
  return std::make_unique<MarkRegression>(weighted_by(problem, values), problem.space(0), values);
}

constinit const Estimator efficient_estimator{
    .name = "efficient",
    .estimate = efficient_estimate,
    .equations = [](const Problem& problem, const Vector& values) -> std::unique_ptr<Equations> {
      return regression_equations(problem, values);
    },
    .why_no_equations = why_no_marks,
    .takes_incomplete = true};

}  // namespace wasserfit::detail
