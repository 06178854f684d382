#include "inference/standard_errors.hpp"

#include <algorithm>
#include <cmath>

#include "inference/orthonormal.hpp"
#include "numerics/parallel.hpp"

namespace wasserfit::detail {
namespace {

/// A quadrature rule over the window, with Q0 / unit at its nodes.
struct Grid {
  std::vector<Probability> p = {};
  Vector mass = {};
  Vector q = {};
  /// The nodes are evenly spaced in `stretch(p)`.
  double from = 0;
  double spacing = 0;
};

double stretch(Probability p) { return std::asinh(p.logit() / 2); }

// The trapezoid rule, out to probabilities of 1e-64. Standard errors come out to about 4 digits.
Grid logit_grid(const Law& law, Window window, double unit) {
  constexpr double reach = 5;
  constexpr std::size_t cells = 500;
  const Probability last = std::min(window.to, Probability::from_upper(law.upper_resolution()));
  Grid grid{.from = std::max(stretch(window.from), -reach)};
  grid.spacing = (std::min(stretch(last), reach) - grid.from) / cells;
  for (std::size_t i = 0; i <= cells; ++i) {
    const double s = grid.from + grid.spacing * static_cast<double>(i);
    const Probability p = grid.p.emplace_back(Probability::from_logit(2 * std::sinh(s)));
    grid.mass.push_back(p.lower * p.upper * std::cosh(s) * grid.spacing * (i % cells == 0 ? 1 : 2));
    grid.q.push_back(law.quantile(p) / unit);
  }
  return grid;
}

// Without shapes or trimming, psi is a quadratic, and its variance needs four moments alone. Three
// points that have those moments then give the closed form, n Var sd = sd^2 (m4 - 1) / 4, exactly.
Grid moment_grid(const Law& law) {
  const double skew = law.skewness();
  const double half_gap = std::sqrt(law.kurtosis() - 0.75 * square(skew));
  const double low = skew / 2 - half_gap;
  const double high = skew / 2 + half_gap;
  const double centre = law.mean() / law.sd();
  return {.mass = {-1 / (2 * half_gap * low), 1 + 1 / (low * high), 1 / (2 * half_gap * high)},
          .q = {centre + low, centre, centre + high}};
}

bool has_fourth_moment(const Law& law, Window window) {
  if (window.whole()) {
    return std::isfinite(law.kurtosis());
  }
  const Tabulation table = law.tabulate(window, 4, law.quantile(window.at(0.5)));
  return std::isfinite(table.moment(4, 0, table.unit()));
}

/// Orthonormal tangents of Q / (scale * unit), in which the metric is the identity. Each holds its
/// values on the grid, then the change of each quantity, then that of each coordinate.
std::optional<Matrix> tangents(const Chart& chart, const Quantities& quantities, const Grid& grid,
                               double unit) {
  const std::size_t nodes = grid.q.size();
  const Vector zeros(nodes + quantities.size() + chart.t().size());
  Matrix basis;
  bool independent = true;
  const auto add = [&](std::size_t parameter, double change, auto at_node, auto at_quantity,
                       Vector tangent) {
    for (std::size_t i = 0; i < nodes; ++i) {
      tangent[i] = at_node(i);
    }
    tangent[nodes + parameter] = change;
    for (std::size_t k = quantities.mean(); k < quantities.size(); ++k) {
      tangent[nodes + k] = chart.scale() * at_quantity(k);
    }
    independent = extend_basis(basis, std::move(tangent), grid.mass) && independent;
  };
  if (!chart.fixed_loc()) {
    add(
        quantities.parameters - 2, chart.scale() * unit, [](std::size_t) { return 1.0; },
        [&](std::size_t k) { return k == quantities.sd() ? 0 : unit; }, zeros);
  }
  if (!chart.fixed_scale()) {
    add(
        quantities.parameters - 1, chart.scale(), [&](std::size_t i) { return grid.q[i]; },
        [&](std::size_t k) { return quantities.of(*chart.base(), k); }, zeros);
  }
  for (std::size_t j = 0; j < chart.t().size(); ++j) {
    const Chart::Coordinate& coordinate = chart.coordinates()[j];
    const Law& below = *coordinate.below;
    const Law& above = *coordinate.above;
    Vector tangent = zeros;
    tangent[nodes + quantities.size() + j] = 2 * coordinate.step;
    add(
        coordinate.parameter, chart.span(j),
        [&](std::size_t i) {
          return (above.quantile(grid.p[i]) - below.quantile(grid.p[i])) / unit;
        },
        [&](std::size_t k) { return quantities.of(above, k) - quantities.of(below, k); }, tangent);
  }
  return independent ? std::optional(basis) : std::nullopt;
}

/// The sum of emphasis * (psi - its mean)^2 over the values that `walk` visits, each of which it
/// gives as (psi, probability, emphasis).
Matrix scatter(std::size_t size, auto walk) {
  Vector mean(size);
  walk([&](const Vector& psi, double probability, double) {
    for (std::size_t j = 0; j < size; ++j) {
      mean[j] += probability * psi[j];
    }
  });
  Matrix sum = zero_matrix(size);
  walk([&](const Vector& psi, double, double emphasis) {
    for (std::size_t j = 0; j < size; ++j) {
      for (std::size_t k = 0; k < size; ++k) {
        sum[j][k] += emphasis * (psi[j] - mean[j]) * (psi[k] - mean[k]);
      }
    }
  });
  return sum;
}

// Beyond the window psi stays as it is. It is summed outwards from the middle, where it is small.
Matrix model_scatter(const Problem& problem, const Grid& grid, const Matrix& basis) {
  const std::size_t nodes = grid.q.size();
  return scatter(basis.size(), [&](auto visit) {
    for (const bool up : {false, true}) {
      Vector psi(basis.size());
      for (std::size_t i = nodes / 2; i != (up ? nodes - 1 : 0);) {
        const std::size_t next = up ? i + 1 : i - 1;
        for (std::size_t j = 0; j < psi.size(); ++j) {
          psi[j] += (basis[j][i] + basis[j][next]) / 2 * (grid.q[next] - grid.q[i]);
        }
        visit(psi, grid.mass[next], grid.mass[next] / problem.sample.effective_n());
        i = next;
      }
      const double cut = up ? problem.window.to.upper : problem.window.from.lower;
      visit(psi, cut, cut / problem.sample.effective_n());
    }
    const double middle = grid.mass[nodes / 2];
    visit(Vector(basis.size()), middle, middle / problem.sample.effective_n());
  });
}

Matrix data_scatter(const Problem& problem, const Grid& grid, const Matrix& basis, double unit) {
  const SampleLaw& sample = problem.sample;
  const Ranks kept = sample.ranks(problem.window);
  const auto x = sample.values();
  const bool each_own_weight = sample.weighting() == Weighting::weights && !sample.buckets();
  const auto last_cell = static_cast<double>(grid.q.size() - 1) - 1e-9;
  return scatter(basis.size(), [&](auto visit) {
    Vector psi(basis.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (i % block_size == 0) {
        checkpoint(problem.execution, static_cast<double>(i) / static_cast<double>(x.size()));
      }
      if (i > kept.first && i <= kept.last && x[i] > x[i - 1]) {
        const double place =
            std::clamp((stretch(sample.edge(i)) - grid.from) / grid.spacing, 0.0, last_cell);
        const auto cell = static_cast<std::size_t>(place);
        for (std::size_t j = 0; j < psi.size(); ++j) {
          psi[j] += std::lerp(basis[j][cell], basis[j][cell + 1], place - std::floor(place)) *
                    ((x[i] - x[i - 1]) / unit);
        }
      }
      const double share = sample.edge(i + 1) - sample.edge(i);
      visit(psi, share, each_own_weight ? square(share) : share / sample.effective_n());
    }
  });
}

// Q is linear in loc and scale, so at the optimum H differs from the metric only among the
// coordinates. There it is the curvature of the cost with loc and scale profiled out.
std::optional<Matrix> inverse_hessian(const Chart& chart, const Matrix& basis, double unit) {
  const Problem& problem = chart.problem();
  const std::size_t size = chart.t().size();
  const std::size_t linear = basis.size() - size;
  const auto cost = [&](std::span<const double> t) {
    return chart.projection(*chart.base_at(t)).unexplained;
  };
  Vector steps;
  Matrix directions;
  for (std::size_t j = 0; j < size; ++j) {
    steps.push_back(10 * chart.coordinates()[j].step);
    const auto change = std::span(basis[linear + j]).last(size);
    directions.emplace_back(change.begin(), change.end());
  }
  const Matrix profile =
      congruent(directions, curvature(cost, {chart.t(), cost(chart.t())}, steps).hessian);
  const double factor = square(problem.moments.sd / unit) * problem.window.length() / 2;
  Matrix hessian = zero_matrix(basis.size());
  for (std::size_t j = 0; j < basis.size(); ++j) {
    hessian[j][j] = 1;
    for (std::size_t k = linear; j >= linear && k < basis.size(); ++k) {
      hessian[j][k] = factor * profile[j - linear][k - linear];
    }
  }
  return inverse(hessian);
}

StandardErrors carried_to_quantities(const Matrix& covariance, const Matrix& basis,
                                     std::size_t nodes, const Quantities& quantities) {
  StandardErrors result;
  Matrix jacobian;
  for (std::size_t k = 0; k < quantities.size(); ++k) {
    Vector row;
    double size = 1e-300;
    for (const Vector& tangent : basis) {
      size = std::max(size, std::abs(row.emplace_back(tangent[nodes + k])));
    }
    if (k <= quantities.sd()) {
      jacobian.push_back(row);
    }
    for (double& element : row) {
      element /= size;
    }
    result.errors.push_back(size * std::sqrt(std::abs(inner(row, times(covariance, row)))));
  }
  result.covariance = congruent(jacobian, covariance);
  return result;
}

}  // namespace

StandardErrors standard_errors(const Chart& chart, const Quantities& quantities, bool robust) {
  const Problem& problem = chart.problem();
  const Law& base = *chart.base();
  if (chart.at_limit()) {
    return {.obstacle = "an estimate lies at the end of its range"};
  }
  const bool loc_alone = chart.fixed_scale() && chart.t().empty();
  const bool fourth_moment = has_fourth_moment(base, problem.window);
  if (!fourth_moment && !loc_alone) {
    return {.obstacle = "the fitted model has no fourth moment"};
  }
  const double unit = base.restricted(problem.window).sd;
  const Grid grid = chart.t().empty() && problem.window.whole() && !robust && fourth_moment
                        ? moment_grid(base)
                        : logit_grid(base, problem.window, unit);
  const auto basis = tangents(chart, quantities, grid, unit);
  if (!basis) {
    return {.obstacle = "the parameters cannot be told apart: some change the model alike"};
  }
  if (!robust) {
    return carried_to_quantities(model_scatter(problem, grid, *basis), *basis, grid.q.size(),
                                 quantities);
  }
  const auto inverted = inverse_hessian(chart, *basis, chart.scale() * unit);
  if (!inverted) {
    return {.obstacle = "the distance hardly changes with the shape"};
  }
  const Matrix meat = data_scatter(problem, grid, *basis, chart.scale() * unit);
  return carried_to_quantities(congruent(*inverted, meat), *basis, grid.q.size(), quantities);
}

}  // namespace wasserfit::detail
