#include "inference/shape_solver.hpp"

#include <numeric>

#include "numerics/solve.hpp"

namespace wasserfit::detail {
namespace {

constexpr double row_spacing = 0.06;
/// Values whose range is under this part of Q0's spread lie in a corner that the table cannot
/// resolve.
constexpr double least_resolved = 4e-3;

}  // namespace

ShapeSolver::ShapeSolver(const Equations& equations)
    : equations_(equations),
      space_(equations.local().space().widest()),
      box_(space_.box()[0]),
      table_(equations.n(), equations.local().window()),
      last_(static_cast<int>(std::ceil((box_.upper - box_.lower) / row_spacing))),
      start_(static_cast<int>(std::lround(last_ * (equations.local().t()[0] - box_.lower) /
                                          (box_.upper - box_.lower)))),
      rows_(static_cast<std::size_t>(last_) + 1) {}

Draw ShapeSolver::draw(Scratch& scratch) const {
  table_.locate(scratch.odds, scratch.places);
  move_weights(scratch);
  const auto [position, found] = search(scratch);
  const double t = t_at(position);
  const Axis& axis = space_.axes()[0];
  Draw result{.shapes = space_.shapes_at({&t, 1})};
  result.base = space_.base(result.shapes);
  result.limit = found ? nullptr : &axis.limit_near(axis.shape_at(t));

  const Normalisation unit = normalisation_of(*result.base, equations_.local().window());
  interpolate(position, scratch);
  if (!(scratch.y[scratch.y.size() - 1] - scratch.y[0] > least_resolved)) {
    scratch.evaluate(*result.base, unit);
  }
  result.placement = equations_.solve(equations_.sums(as_span(scratch.y)), unit);
  result.misfit = equations_.misfit(as_span(scratch.y), unit);
  return result;
}

const TableRow& ShapeSolver::row(int index) const {
  return rows_[static_cast<std::size_t>(index)].get([&] {
    const double t = t_at(index);
    return table_.row(*space_.base_at({&t, 1}));
  });
}

void ShapeSolver::move_weights(Scratch& scratch) const {
  const std::size_t first = scratch.places.front().first;
  scratch.column_weights.assign(scratch.places.back().first + 4 - first, {});
  for (std::size_t i = 0; i < scratch.places.size(); ++i) {
    std::size_t column = scratch.places[i].first - first;
    for (const double share : scratch.places[i].weights) {
      scratch.column_weights[column++].add(share, equations_.weights()[i]);
    }
  }
}

double ShapeSolver::residual(int index, const Scratch& scratch) const {
  const TableRow& tabulated = row(index);
  Index column = index_of(scratch.places.front().first);
  Sums sum;
  for (const Sums& weight : scratch.column_weights) {
    sum.add(tabulated.values[column++], weight);
  }
  return equations_.residual(sum, tabulated.unit);
}

// Strides that double, from the estimate towards the root, and then bisection.
ShapeSolver::Root ShapeSolver::search(const Scratch& scratch) const {
  const bool up = residual(start_, scratch) < 0;
  const int end = up ? last_ : 0;
  const auto passed = [&](int index) {
    const double value = residual(index, scratch);
    return up ? value >= 0 : value <= 0;
  };
  int near = start_;
  int far = start_;
  for (int stride = 1; far == start_ || !passed(far); stride *= 2) {
    if (far == end) {
      return {static_cast<double>(end), false};
    }
    near = far;
    far = std::clamp(near + (up ? stride : -stride), 0, last_);
  }
  while (std::abs(far - near) > 1) {
    const int middle = std::midpoint(near, far);
    (passed(middle) ? far : near) = middle;
  }
  return {root_after(std::min(near, far), scratch), true};
}

double ShapeSolver::root_after(int index, const Scratch& scratch) const {
  const int first = stencil(index);
  std::array<double, 4> values{};
  std::ranges::generate(values, [&, next = first]() mutable { return residual(next++, scratch); });
  const auto cubic = [&](double position) {
    return inner(cubic_weights(position - first), values);
  };
  const Point low{static_cast<double>(index), cubic(index)};
  const Point high{low.x + 1, cubic(index + 1)};
  return low.y * high.y <= 0 ? find_root(cubic, low, high, 1e-7) : low.x + 0.5;
}

void ShapeSolver::interpolate(double position, Scratch& scratch) const {
  const Index first = index_of(scratch.places.front().first);
  const Index count = std::ssize(scratch.column_weights);
  int index = stencil(position);
  scratch.row.setZero(index_of(table_.size()));
  for (const double share : cubic_weights(position - index)) {
    scratch.row.segment(first, count) += share * row(index++).values.segment(first, count);
  }
  QuantileTable::interpolate(as_span(scratch.row), scratch.places, as_span(scratch.y));
}

}  // namespace wasserfit::detail
