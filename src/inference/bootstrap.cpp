#include "inference/bootstrap.hpp"

#include <algorithm>

#include "inference/linearisation.hpp"
#include "inference/shape_solver.hpp"
#include "numerics/parallel.hpp"
#include "numerics/sort.hpp"

namespace wasserfit::detail {
namespace {

/// The implicit bootstrap without a free shape, in closed form.
class PlacementSolver {
 public:
  explicit PlacementSolver(const Equations& equations)
      : equations_(equations),
        base_(*equations.local().base()),
        table_(equations),
        tabulated_(base_.slow() || !equations.positions().empty()),
        row_(tabulated_ ? table_.row(base_)
                        : TableRow{{table_.centre_of(base_), table_.spread_of(base_)}, {}}),
        bias_(table_.bias(equations)) {}

  Draw draw(Scratch& scratch) const {
    const auto y = as_span(scratch.y);
    if (tabulated_) {
      table_.locate(scratch);
      QuantileTable::interpolate(as_span(row_.values), scratch, y);
      scratch.y -= bias_;
    } else {
      table_.evaluate(base_, row_.unit.spread, scratch);
    }
    const Sums sums = equations_.sums(y);
    return {.placement = equations_.solve(sums, row_.unit),
            .misfit = equations_.misfit(y, sums, row_.unit)};
  }

 private:
  const Equations& equations_;
  const Law& base_;
  QuantileTable table_;
  bool tabulated_;
  TableRow row_;
  Column bias_;
};

template <class Solver>
std::vector<Draw> simulate(const Equations& equations, const InferenceOptions& options,
                           const Execution& execution) {
  const Solver solver(equations);
  std::vector<Draw> draws(options.draws);
  const std::size_t batch = std::max<std::size_t>(1, 4096 / equations.size());
  parallel_for((draws.size() + batch - 1) / batch, execution, [&](std::size_t b, const Execution&) {
    Scratch scratch{.y = Column(index_of(equations.size()))};
    for (std::size_t i = b * batch; i < std::min((b + 1) * batch, draws.size()); ++i) {
      equations.draw({Purpose::simulation, options.seed, i}, scratch.odds);
      draws[i] = solver.draw(scratch);
    }
  });
  return draws;
}

Vector misfits_of(std::span<const Draw> draws, bool with_root_only) {
  Vector misfits;
  for (const Draw& draw : draws) {
    if (!with_root_only || draw.limit == nullptr) {
      misfits.push_back(draw.misfit < 1e300 ? draw.misfit
                                            : 1e300);  // The sort takes finite values.
    }
  }
  sort_finite(misfits);
  return misfits;
}

}  // namespace

double Bootstrap::p_value(double observed) const {
  const auto exceedances =
      std::isnan(observed)
          ? 0
          : misfits.end() - std::ranges::lower_bound(misfits, observed * (1 - 1e-9));
  return static_cast<double>(1 + exceedances) / static_cast<double>(1 + misfits.size());
}

Bootstrap implicit_bootstrap(const Equations& equations, const InferenceOptions& options,
                             const Execution& execution) {
  const LocalModel& local = equations.local();
  Bootstrap result{.first_order = local.t().size() > (local.space().family() != nullptr ? 1U : 0U)};
  std::vector<Draw> draws =
      (result.first_order  ? simulate<Linearisation>
       : local.t().empty() ? simulate<PlacementSolver>
                           : simulate<ShapeSolver>)(equations, options, execution);
  result.misfits = misfits_of(draws, !result.first_order);
  // Draws with a root share the estimate; if they are few, first-order ones do too. Fewer than 19
  // could reject nothing at 5%.
  const std::size_t roots = result.misfits.size();
  if (!local.at_limit() &&
      (10 * roots < draws.size() || roots < std::min<std::size_t>(19, draws.size()))) {
    result.misfits = misfits_of(simulate<Linearisation>(equations, options, execution), false);
  }
  if (equations.complete()) {
    result.draws = member_draws(local, std::move(draws), equations.n());
  }
  return result;
}

double p_value_at_limit(const Estimator& estimator, Problem problem, const Vector& values,
                        const InferenceOptions& options) {
  const ShapeSpace space = problem.space(estimator.moment_order);
  for (const Axis& axis : space.axes()) {
    if (axis.at_limit(values[axis.parameter()])) {
      problem.fixed[axis.parameter()] = values[axis.parameter()];
    }
  }
  const auto held = estimator.equations(problem, values);
  return implicit_bootstrap(*held, options, problem.execution).p_value(held->observed_misfit());
}

}  // namespace wasserfit::detail
