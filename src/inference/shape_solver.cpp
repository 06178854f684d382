#include "inference/shape_solver.hpp"

#include <numeric>

#include "numerics/solve.hpp"

namespace wasserfit::detail {
namespace {

/// Values whose range is under this part of Q0's spread lie in a corner that the table cannot
/// resolve.
constexpr double least_resolved = 4e-3;

}  // namespace

ShapeSolver::ShapeSolver(const Equations& equations)
    : equations_(equations),
      space_(equations.local().space().widest()),
      box_(space_.box()[0]),
      table_(equations),
      bias_(table_.bias(equations)),
      bias_sums_(equations.sums(as_span(bias_))),
      centre_([this](double t) { return table_.centre_of(*space_.base_at({&t, 1})); }, box_),
      spread_([this](double t) { return table_.spread_of(*space_.base_at({&t, 1})); }, box_),
      last_(static_cast<int>(
          std::ceil((box_.upper - box_.lower) / equations.resolution().coordinate))),
      start_(static_cast<int>(std::lround(last_ * (equations.local().t()[0] - box_.lower) /
                                          (box_.upper - box_.lower)))),
      rows_(static_cast<std::size_t>(last_) + 1) {}

Draw ShapeSolver::draw(Scratch& scratch) const {
  table_.locate(scratch);
  move_weights(scratch);
  const auto [position, found] = search(scratch);
  const double t = t_at(position);
  const Normalisation unit{centre_(t), spread_(t)};
  interpolate(position, scratch);
  if (!(scratch.y[scratch.y.size() - 1] - scratch.y[0] > least_resolved)) {
    table_.evaluate(*space_.base_at({&t, 1}), unit.spread, scratch);
  }
  const Axis& axis = space_.axes()[0];
  const Sums sums = equations_.sums(as_span(scratch.y));
  return {.t = t,
          .placement = equations_.solve(sums, unit),
          .limit = found ? nullptr : &axis.limit_near(axis.shape_at(t)),
          .misfit = equations_.misfit(as_span(scratch.y), sums, unit)};
}

const TableRow& ShapeSolver::row(int index) const {
  return rows_[static_cast<std::size_t>(index)].get([&] {
    const double t = t_at(index);
    return table_.row(*space_.base_at({&t, 1}));
  });
}

void ShapeSolver::move_weights(Scratch& scratch) const {
  const Index first = scratch.places.front().first;
  scratch.column_weights.assign(static_cast<std::size_t>(scratch.places.back().first + 4 - first),
                                {});
  for (std::size_t i = 0; i < scratch.places.size(); ++i) {
    const Sums weight = equations_.weights()[i];
    const auto& [place, shares] = scratch.places[i];
    Sums* const columns = scratch.column_weights.data() + (place - first);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < 4; ++k) {
      columns[k].add(shares[k], weight);
    }
  }
}

double ShapeSolver::residual(int index, const Scratch& scratch) const {
  const TableRow& tabulated = row(index);
  Index column = scratch.places.front().first;
  Sums sum;
  sum.add(-1, bias_sums_);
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
  return root_of_chords(
      [&](double position) { return inner(cubic_weights(position - first), values); }, index,
      index + 1);
}

void ShapeSolver::interpolate(double position, Scratch& scratch) const {
  const Index first = scratch.places.front().first;
  const Index count = std::ssize(scratch.column_weights);
  int index = stencil(position);
  scratch.row.resize(table_.size());
  scratch.row.segment(first, count).setZero();
  for (const double share : cubic_weights(position - index)) {
    scratch.row.segment(first, count) += share * row(index++).values.segment(first, count);
  }
  QuantileTable::interpolate(as_span(scratch.row), scratch, as_span(scratch.y));
  scratch.y -= bias_;
}

}  // namespace wasserfit::detail
