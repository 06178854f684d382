#include "inference/bootstrap.hpp"

#include <algorithm>

#include "inference/linearisation.hpp"
#include "inference/shape_solver.hpp"
#include "numerics/parallel.hpp"

namespace wasserfit::detail {
namespace {

/// Holds Q0 at the estimate. Without a free shape, that is the implicit bootstrap.
class PlacementSolver {
 public:
  explicit PlacementSolver(const Equations& equations)
      : equations_(equations),
        base_(equations.local().base()),
        table_(equations.n(), equations.local().window()),
        row_(base_->slow() ? table_.row(*base_)
                           : TableRow{normalisation_of(*base_, equations.local().window()), {}}) {}

  Draw draw(Scratch& scratch) const {
    const auto y = as_span(scratch.y);
    if (row_.values.size() == 0) {
      scratch.evaluate(*base_, row_.unit);
    } else {
      table_.locate(scratch.odds, scratch.places);
      QuantileTable::interpolate(as_span(row_.values), scratch.places, y);
    }
    return {.placement = equations_.solve(equations_.sums(y), row_.unit),
            .base = base_,
            .misfit = equations_.misfit(y, row_.unit)};
  }

 private:
  const Equations& equations_;
  LawPointer base_;
  QuantileTable table_;
  TableRow row_;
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

/// (1 + exceedances) / (1 + draws), over the draws that `counts`.
double p_value_of(std::span<const Draw> draws, double observed, auto counts) {
  const auto exceeds = [&](const Draw& draw) {
    return counts(draw) && !(draw.misfit < observed * (1 - 1e-9));
  };
  return static_cast<double>(1 + std::ranges::count_if(draws, exceeds)) /
         static_cast<double>(1 + std::ranges::count_if(draws, counts));
}

}  // namespace

Bootstrap implicit_bootstrap(const Equations& equations, const InferenceOptions& options,
                             const Execution& execution) {
  const LocalModel& local = equations.local();
  const double observed = equations.observed_misfit();
  const auto all = [](const Draw&) { return true; };
  const auto has_root = [](const Draw& draw) { return draw.limit == nullptr; };
  Bootstrap result{.first_order = local.t().size() > (local.space().family() != nullptr ? 1U : 0U)};
  std::vector<Draw> draws =
      (result.first_order  ? simulate<Linearisation>
       : local.t().empty() ? simulate<PlacementSolver>
                           : simulate<ShapeSolver>)(equations, options, execution);

  // Fewer than 19 draws could reject nothing at 5%.
  const auto roots = static_cast<std::size_t>(std::ranges::count_if(draws, has_root));
  const bool few_roots =
      10 * roots < draws.size() || roots < std::min<std::size_t>(19, draws.size());
  if (result.first_order) {
    result.p_value = p_value_of(draws, observed, all);
  } else if (local.at_limit() || few_roots) {
    const auto stand_in = local.at_limit() ? simulate<PlacementSolver> : simulate<Linearisation>;
    result.p_value = p_value_of(stand_in(equations, options, execution), observed, all);
  } else {
    result.p_value = p_value_of(draws, observed, has_root);
  }
  if (equations.complete()) {
    result.draws.emplace(local, std::move(draws));
  }
  return result;
}

}  // namespace wasserfit::detail
