#include "inference/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numerics/lazy.hpp"
#include "numerics/parallel.hpp"
#include "numerics/random.hpp"
#include "numerics/solve.hpp"

namespace wasserfit::detail {
namespace {

using Place = QuantileTable::Place;

/// The memory that one thread uses again from draw to draw.
struct Scratch {
  std::vector<Probability> uniforms;
  Vector y;
  std::vector<Place> places = {};
  std::vector<Sums> column_weights = {};
  Vector row = {};
  Matrix tangents = {};
};

std::vector<Draw> simulate(const Cells& cells, const InferenceOptions& options,
                           const Execution& execution, auto make_draw) {
  std::vector<Draw> draws(options.draws);
  const std::size_t batch = std::max<std::size_t>(1, 4096 / cells.n());
  parallel_for((draws.size() + batch - 1) / batch, execution, [&](std::size_t b, const Execution&) {
    Scratch scratch{std::vector<Probability>(cells.n()), Vector(cells.size())};
    for (std::size_t i = b * batch; i < std::min((b + 1) * batch, draws.size()); ++i) {
      RandomStream(Purpose::simulation, options.seed, i).sorted_uniforms(scratch.uniforms);
      draws[i] = make_draw(cells.kept(scratch.uniforms), scratch);
    }
  });
  return draws;
}

void evaluate(const Law& law, Normalisation unit, std::span<const Probability> uniforms,
              std::span<double> y) {
  std::ranges::transform(uniforms, y.begin(), [&](Probability p) {
    return (law.quantile(p) - unit.centre) / unit.spread;
  });
}

/// Solves the shape's equation for one draw after another. Q0 is tabulated in rows, one for each
/// of a grid of t, as they are needed. A draw's weights are moved onto the table's columns once,
/// and each row that the search then tries costs the same whatever n is.
class ShapeSolver {
 public:
  ShapeSolver(const Chart& chart, const Cells& cells, const Equations& equations)
      : chart_(chart),
        equations_(equations),
        // Past the finite-variance limit too: the data cannot rule those shapes out.
        axis_(chart.problem().axis(chart.coordinates()[0].parameter, 0)),
        table_(cells.n(), chart.problem().window),
        last_(static_cast<int>(std::ceil((axis_.box().upper - axis_.box().lower) / row_spacing))),
        start_(static_cast<int>(std::lround(last_ * (chart.t()[0] - axis_.box().lower) /
                                            (axis_.box().upper - axis_.box().lower)))),
        rows_(static_cast<std::size_t>(last_) + 1) {}

  Draw draw(std::span<const Probability> uniforms, Scratch& scratch) const {
    table_.locate(uniforms, scratch.places);
    move_weights(scratch);
    const auto [position, found] = search(scratch);
    const double t = t_at(position);
    Draw result{.shapes = chart_.shapes_at({&t, 1})};
    result.base = chart_.problem().family().standard(result.shapes);
    result.stranded = found ? nullptr : &axis_.limit_near(axis_.shape_at(t));

    const Normalisation unit = normalisation_of(*result.base, chart_.problem().window);
    interpolate(position, scratch);
    Sums sums = equations_.sums(scratch.y);
    if (!(sums.k > 1e-3)) {  // All in a corner of Q0 too small for the table to resolve.
      evaluate(*result.base, unit, uniforms, scratch.y);
      sums = equations_.sums(scratch.y);
    }
    const Projection linear = equations_.solve(sums, unit);
    result.loc = linear.loc;
    result.scale = linear.scale;
    result.unexplained = equations_.unexplained(scratch.y, unit);
    return result;
  }

 private:
  static constexpr double row_spacing = 0.06;

  struct Root {
    /// In rows.
    double position;
    bool found;
  };

  double t_at(double position) const {
    return std::lerp(axis_.box().lower, axis_.box().upper, position / last_);
  }

  const TableRow& row(int index) const {
    return rows_[static_cast<std::size_t>(index)].get([&] {
      const double t = t_at(index);
      return table_.row(*chart_.base_at({&t, 1}));
    });
  }

  /// The first of the four rows around a position.
  int stencil(double position) const {
    return std::clamp(static_cast<int>(position) - 1, 0, last_ - 3);
  }

  void move_weights(Scratch& scratch) const {
    const std::size_t first = scratch.places.front().first;
    scratch.column_weights.assign(scratch.places.back().first + 4 - first, {});
    for (std::size_t i = 0; i < scratch.places.size(); ++i) {
      const Sums& weight = equations_.weights()[i];
      std::size_t column = scratch.places[i].first - first;
      for (const double share : scratch.places[i].weights) {
        Sums& sum = scratch.column_weights[column++];
        sum = {sum.mean + share * weight.mean, sum.k + share * weight.k, sum.a + share * weight.a};
      }
    }
  }

  double residual(int index, const Scratch& scratch) const {
    const TableRow& tabulated = row(index);
    std::size_t column = scratch.places.front().first;
    Sums sum;
    for (const Sums& weight : scratch.column_weights) {
      const double y = tabulated.values[column++];
      sum = {sum.mean + y * weight.mean, sum.k + y * weight.k, sum.a + y * weight.a};
    }
    return equations_.residual(sum, tabulated.unit);
  }

  // Strides that double, from the estimate towards the root, and then bisection.
  Root search(const Scratch& scratch) const {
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

  double root_after(int index, const Scratch& scratch) const {
    const int first = stencil(index);
    std::array<double, 4> values{};
    std::ranges::generate(values,
                          [&, next = first]() mutable { return residual(next++, scratch); });
    const auto cubic = [&](double position) {
      return inner(cubic_weights(position - first), values);
    };
    const Point low{static_cast<double>(index), cubic(index)};
    const Point high{low.x + 1, cubic(index + 1)};
    return low.y * high.y <= 0 ? find_root(cubic, low, high, 1e-7) : low.x + 0.5;
  }

  void interpolate(double position, Scratch& scratch) const {
    int index = stencil(position);
    scratch.row.assign(table_.size(), 0);
    const std::size_t end = scratch.places.back().first + 4;
    for (const double share : cubic_weights(position - index)) {
      const Vector& values = row(index++).values;
      for (std::size_t column = scratch.places.front().first; column < end; ++column) {
        scratch.row[column] += share * values[column];
      }
    }
    QuantileTable::interpolate(scratch.row, scratch.places, scratch.y);
  }

  const Chart& chart_;
  const Equations& equations_;
  Axis axis_;
  QuantileTable table_;
  int last_;
  int start_;
  std::vector<Lazy<TableRow>> rows_;
};

/// The member of a family that a move stands for.
void place_member(const Chart& chart, const Linearisation& linear, Draw& draw) {
  for (const Chart::Coordinate& coordinate : chart.coordinates()) {
    const auto [lower, upper] = coordinate.axis->range();
    if (double& shape = draw.shapes[coordinate.parameter]; !(shape > lower && shape < upper)) {
      shape = shape > lower ? upper : lower;
      // An end without a limiting family leaves more unsettled than one with.
      if (draw.stranded == nullptr || !draw.stranded->family.empty()) {
        draw.stranded = &coordinate.axis->limit_near(shape);
      }
    }
  }
  draw.base = chart.problem().family().standard(draw.shapes);
  const Projection placed = linear.placement(draw.move, *draw.base);
  draw.loc = placed.loc;
  draw.scale = placed.scale;
}

}  // namespace

std::vector<Draw> draws_at_estimate(const Chart& chart, const Cells& cells,
                                    const Equations& equations, const InferenceOptions& options) {
  const Problem& problem = chart.problem();
  const Law& base = *chart.base();
  const QuantileTable table(cells.n(), problem.window);
  const TableRow row =
      base.slow() ? table.row(base) : TableRow{normalisation_of(base, problem.window), {}};
  return simulate(cells, options, problem.execution, [&](auto uniforms, Scratch& scratch) {
    if (row.values.empty()) {
      evaluate(base, row.unit, uniforms, scratch.y);
    } else {
      table.locate(uniforms, scratch.places);
      QuantileTable::interpolate(row.values, scratch.places, scratch.y);
    }
    const Projection linear = equations.solve(equations.sums(scratch.y), row.unit);
    return Draw{.base = chart.base(),
                .loc = linear.loc,
                .scale = linear.scale,
                .unexplained = equations.unexplained(scratch.y, row.unit)};
  });
}

std::vector<Draw> draws_with_shape(const Chart& chart, const Cells& cells,
                                   const Equations& equations, const InferenceOptions& options) {
  const ShapeSolver solver(chart, cells, equations);
  return simulate(cells, options, chart.problem().execution,
                  [&](auto uniforms, Scratch& scratch) { return solver.draw(uniforms, scratch); });
}

std::vector<Draw> draws_to_first_order(const Chart& chart, const Cells& cells,
                                       const Equations& equations, const Linearisation& linear,
                                       const InferenceOptions& options) {
  return simulate(cells, options, chart.problem().execution, [&](auto uniforms, Scratch& scratch) {
    linear.table().locate(uniforms, scratch.places);
    Draw draw{.move = linear.solve(scratch.places, scratch.tangents, scratch.y)};
    draw.unexplained = equations.unexplained(scratch.y, linear.unit());
    draw.shapes = linear.shapes(draw.move);
    if (chart.is_family() && chart.t().size() > 1) {
      place_member(chart, linear, draw);
    }
    return draw;
  });
}

}  // namespace wasserfit::detail
