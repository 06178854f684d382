#include "estimation/mark_equations.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

/// Below this tail index the values crowd against the bound, and are measured from the extreme
/// mark.
constexpr double crowded_index = -0.6;
/// A mark's noise is taken as at least this share of its distance from the pivot, since the
/// tangents have no more digits, and at least this share of Q0's range, so that its weight does not
/// overflow.
constexpr double least_relative_noise = 1e-9;
constexpr double least_noise = 1e-140;

TailIndices tails_at(const ShapeSpace& space, Shapes shapes) {
  return space.family() != nullptr && space.family()->tails != nullptr
             ? space.family()->tails(shapes)
             : TailIndices{};
}

std::size_t pivot_of(const Marks& marks, TailIndices tails) {
  return std::min(tails.lower, tails.upper) > crowded_index ? marks.size() / 2
         : tails.lower <= tails.upper                       ? 0
                                                            : marks.size() - 1;
}

}  // namespace

MarkEquations::MarkEquations(const Problem& problem, const ShapeSpace& space, const Vector& values)
    : MarkEquations(problem, space, values, problem.marks(),
                    pivot_of(*problem.marks(), tails_at(space, values))) {}

MarkEquations::MarkEquations(const Problem& problem, const ShapeSpace& space, const Vector& values,
                             std::shared_ptr<const Marks> marks, std::size_t pivot)
    : Equations({problem, space, values, marks->position(pivot)}),
      marks_(std::move(marks)),
      pivot_(pivot) {
  const std::size_t count = marks_->size();
  for (std::size_t j = 0; j < count; ++j) {
    positions_.push_back(marks_->position(j));
  }
  const Law& base = *local().base();
  expected_ = column_of(positions_, Deviation(base, local().pivot()));
  expected_centre_ = space.fixed().loc ? expected_unit().centre : 0;

  const double range = expected_.maxCoeff() - expected_.minCoeff();
  gains_ = precisions_ = test_weights_ = expected_;
  double clock = 0;
  for (std::size_t j = 0; j < count; ++j) {
    const auto [position, sd, tick, width] = marks_->scatter[j];
    clock += tick;
    const Index i = index_of(j);
    const double noise =
        std::max({least_noise * range, least_relative_noise * std::abs(expected_[i]),
                  sd / base.density_at(position)});
    gains_[i] = std::sqrt(clock) / noise;
    precisions_[i] = 1 / std::sqrt(tick);
    test_weights_[i] = std::sqrt(width) / noise;
  }
}

Matrix MarkEquations::tangents() const {
  return local().tangents([this](const Deviation& q) {
    return &q.law() == local().base().get() ? Column(expected_.array() + expected_centre_)
                                            : column_of(positions_, q);
  });
}

Matrix MarkEquations::whiten(const Matrix& v) const {
  const Matrix scaled = gains_.asDiagonal() * v;
  Matrix steps = scaled;
  steps.bottomRows(v.rows() - 1) -= scaled.topRows(v.rows() - 1);
  return precisions_.asDiagonal() * steps;
}

Matrix MarkEquations::whiten_transposed(const Matrix& v) const {
  const Matrix scaled = precisions_.asDiagonal() * v;
  Matrix steps = scaled;
  steps.topRows(v.rows() - 1) -= scaled.bottomRows(v.rows() - 1);
  return gains_.asDiagonal() * steps;
}

Column MarkEquations::data() const {
  return (as_column(marks_->values).array() - pivot_value()) / local().placement().scale;
}

void MarkEquations::set_rows(Matrix rows, Matrix directions) {
  Equations::set_rows(std::move(rows), std::move(directions), pivot_value(), data());
  expected_sums_ = sums(as_span(expected_));
}

double MarkEquations::observed_misfit() const {
  Column y = data();
  const auto [loc, scale] = local().placement();
  return misfit(as_span(y), sums(as_span(y)), {(pivot_value() - loc) / scale, 1});
}

MarkEquations::Match MarkEquations::match(const Sums& sums, Normalisation unit) const {
  const FixedLocScale fixed = local().space().fixed();
  unit.centre = fixed.loc ? unit.centre : 0;
  const Sums drawn = denormalised(sums, unit);
  const Sums model = denormalised(expected_sums_, {expected_centre_, 1});
  const double ratio = fixed.scale ? 1 : drawn.scale / model.scale;
  const double shift = fixed.loc ? ratio * expected_centre_ - unit.centre
                                 : (drawn.loc - ratio * model.loc) / sums_of_one().loc;
  return {ratio, shift, drawn.shape / ratio - model.shape};
}

double MarkEquations::misfit(std::span<double> y, const Sums& sums, Normalisation unit) const {
  const auto [ratio, shift, pull] = match(sums, unit);
  const auto residuals =
      (unit.spread / ratio) * as_column(y).array() - shift / ratio - expected_.array();
  return ratio > 0 ? (test_weights_.array() * residuals).square().sum() : infinity;
}

// A table must follow Q0 where it is steepest, and across the spread of the shape's draws.
Resolution MarkEquations::resolution() const {
  const ShapeSpace& space = local().space();
  const auto [lower, upper] = tails_at(space, space.shapes_at(local().t()));
  const bool kinked = space.family() == nullptr || !local().base()->breakpoints().empty();
  const double steepness = std::max({std::abs(lower), std::abs(upper), kinked ? 3.0 : 1.5});
  const double coordinate_sd = whitened() && !local().t().empty()
                                   ? directions().bottomRows(1).norm()
                                   : 1 / std::sqrt(marks_->n);
  return {std::max(0.375 / steepness, 0.03),
          std::clamp(coordinate_sd / 2, 0.002, Resolution().coordinate)};
}

std::string why_no_marks(const Problem& problem) {
  const auto marks = problem.marks();
  if (!marks) {
    return problem.sample.why_not_listed();
  }
  const ShapeSpace space = problem.space(0);
  if (marks->distinct() < std::max<std::size_t>(space.free_count(), 1)) {
    return "the data have too few distinct values, once long runs of ties are taken as bins";
  }
  const auto is_atom = [&](double share) {
    return std::isinf(space.base(space.ordinary_shapes())->density_at(problem.window.at(share)));
  };
  return space.family() != nullptr && std::ranges::any_of(std::array{0.21, 0.53, 0.82}, is_atom)
             ? join(problem.model.name(), " has no density")
             : "";
}

}  // namespace wasserfit::detail
