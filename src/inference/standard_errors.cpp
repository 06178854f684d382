#include "inference/standard_errors.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/equations.hpp"
#include "estimation/estimator.hpp"
#include "estimation/wasserstein/projection.hpp"
#include "numerics/minimise.hpp"
#include "numerics/parallel.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

constexpr const char* alike = "the parameters cannot be told apart: some change the model alike";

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

/// Orthonormal tangents of Q / (scale * unit) on the grid, in which the metric is the identity.
Basis tangent_basis(const LocalModel& local, const Grid& grid, double unit) {
  const auto view = [&](const Deviation& q) {
    return &q.law() == local.base().get() ? Column(as_column(grid.q).array() - q.origin() / unit)
                                          : Column(column_of(grid.p, q) / unit);
  };
  return orthonormal_basis(local.tangents(view, 1 / unit), as_column(grid.mass));
}

/// The sum of emphasis * (psi - its mean)^2 over the values that `walk` visits, each of which it
/// gives as (psi, probability, emphasis).
Matrix scatter(Index size, auto walk) {
  Column mean = Column::Zero(size);
  walk([&](const Column& psi, double probability, double) { mean += probability * psi; });
  Matrix sum = Matrix::Zero(size, size);
  walk([&](const Column& psi, double, double emphasis) {
    sum += emphasis * (psi - mean).lazyProduct((psi - mean).transpose());
  });
  return sum;
}

// Beyond the window psi stays as it is. It is summed outwards from the middle, where it is small.
Matrix model_scatter(const Problem& problem, const Grid& grid, const Matrix& basis) {
  const auto q = as_column(grid.q);
  const auto mass = as_column(grid.mass);
  const double n = problem.sample.effective_n();
  return scatter(basis.cols(), [&](auto visit) {
    for (const bool up : {false, true}) {
      Column psi = Column::Zero(basis.cols());
      for (Index i = q.size() / 2; i != (up ? q.size() - 1 : 0);) {
        const Index next = up ? i + 1 : i - 1;
        psi += (basis.row(i) + basis.row(next)).transpose() / 2 * (q[next] - q[i]);
        visit(psi, mass[next], mass[next] / n);
        i = next;
      }
      const double cut = up ? problem.window.to.upper : problem.window.from.lower;
      visit(psi, cut, cut / n);
    }
    visit(Column::Zero(basis.cols()), mass[q.size() / 2], mass[q.size() / 2] / n);
  });
}

Matrix data_scatter(const Problem& problem, const Grid& grid, const Matrix& basis, double unit) {
  const Observations& sample = problem.sample;
  const Ranks kept = sample.ranks(problem.window);
  const auto x = sample.values();
  const auto last_cell = static_cast<double>(grid.q.size() - 1) - 1e-9;
  return scatter(basis.cols(), [&](auto visit) {
    Column psi = Column::Zero(basis.cols());
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (i % block_size == 0) {
        checkpoint(problem.execution, static_cast<double>(i) / static_cast<double>(x.size()));
      }
      if (i > kept.first && i <= kept.last && x[i] > x[i - 1]) {
        const double place =
            std::clamp((stretch(sample.edge(i)) - grid.from) / grid.spacing, 0.0, last_cell);
        const auto cell = static_cast<Index>(place);
        const double part = place - std::floor(place);
        psi += ((1 - part) * basis.row(cell) + part * basis.row(cell + 1)).transpose() *
               ((x[i] - x[i - 1]) / unit);
      }
      visit(psi, sample.share(i), sample.variance_weight(sample.share(i)));
    }
  });
}

// Q is linear in loc and scale, so at the optimum H differs from the metric only among the
// coordinates. There it is the curvature of the cost with loc and scale profiled out.
std::optional<Matrix> inverse_hessian(const Problem& problem, const LocalModel& local,
                                      const Matrix& directions, double unit) {
  const ShapeSpace& space = local.space();
  Correlator correlator(problem);
  const auto cost = [&](std::span<const double> t) {
    return project(problem.moments, correlator.exact(space.base_at(t)), space.fixed()).unexplained;
  };
  Vector steps;
  for (std::size_t j = 0; j < local.t().size(); ++j) {
    steps.push_back(10 * local.step(j));
  }
  const Index size = std::ssize(steps);
  const Matrix shapes = directions.bottomRightCorner(size, size);
  Matrix hessian = Matrix::Identity(directions.cols(), directions.cols());
  hessian.bottomRightCorner(size, size) =
      square(problem.moments.sd / unit) * problem.window.length() / 2 * shapes.transpose() *
      curvature(cost, {local.t(), cost(local.t())}, steps).hessian * shapes;
  return inverse(hessian);
}

// Cov = H^-1 Cov(psi(X)) H^-1 / n, where psi(x) is the integral of dQ/dtheta (F(t)) up to x. Under
// the model X follows the fit and H is the metric. With `robust`, X follows the data and H is half
// the cost's Hessian.
Covariance wasserstein_covariance(const Problem& problem, const LocalModel& local, bool robust) {
  const Law& base = *local.base();
  const bool loc_alone = local.space().fixed().scale && local.t().empty();
  const bool fourth_moment = has_fourth_moment(base, problem.window);
  if (!fourth_moment && !loc_alone) {
    return {.obstacle = "the fitted model has no fourth moment"};
  }
  const double unit = base.restricted(problem.window).sd;
  const Grid grid = local.t().empty() && problem.window.whole() && !robust && fourth_moment
                        ? moment_grid(base)
                        : logit_grid(base, problem.window, unit);
  const auto [basis, directions] = tangent_basis(local, grid, unit);
  if (directions.cols() < directions.rows()) {
    return {.obstacle = alike};
  }
  if (!robust) {
    return {{}, local, directions, model_scatter(problem, grid, basis)};
  }
  const double data_unit = local.placement().scale * unit;
  const auto inverted = inverse_hessian(problem, local, directions, data_unit);
  if (!inverted) {
    return {.obstacle = "the distance hardly changes with the shape"};
  }
  return {
      {}, local, directions, *inverted * data_scatter(problem, grid, basis, data_unit) * *inverted};
}

}  // namespace

double Covariance::standard_error(const Quantity& quantity) const {
  const Column slopes = directions.transpose() * quantity.gradient(*local);
  const double size = std::max(slopes.cwiseAbs().maxCoeff(), 1e-300);  // Its square may overflow.
  return size * std::sqrt(std::abs((slopes / size).dot(matrix * (slopes / size))));
}

Matrix Covariance::of(std::span<const Quantity> quantities) const {
  Matrix slopes(directions.cols(), std::ssize(quantities));
  for (std::size_t k = 0; k < quantities.size(); ++k) {
    slopes.col(index_of(k)) = directions.transpose() * quantities[k].gradient(*local);
  }
  return slopes.transpose() * matrix * slopes;
}

Covariance covariance_of(const Problem& problem, Method method, const Vector& values, bool robust) {
  const Estimator& estimator = estimator_of(method);
  const ShapeSpace space = problem.space(estimator.moment_order);
  if (space.at_limit(values)) {
    return {.obstacle = "an estimate lies at the end of its range"};
  }
  if (method == Method::wasserstein) {
    return wasserstein_covariance(problem, {problem, space, values}, robust);
  }
  const auto equations =
      estimator.why_no_equations(problem).empty() ? estimator.equations(problem, values) : nullptr;
  if (robust || !equations || !equations->whitened()) {
    return {.obstacle = join("`method` ", name_of(method), " gives ",
                             robust ? "no `robust` ones" : "none")};
  }
  const Matrix& directions = equations->directions();
  return {equations->complete() ? "" : alike, equations->local(), directions,
          Matrix::Identity(directions.cols(), directions.cols())};
}

}  // namespace wasserfit::detail
