#include "estimation/wasserstein/cells.hpp"

#include <algorithm>

#include "estimation/equations.hpp"
#include "estimation/wasserstein/projection.hpp"
#include "numerics/text.hpp"
#include "wasserfit/inference.hpp"

namespace wasserfit::detail {
namespace {

class CellEquations final : public Equations {
 public:
  CellEquations(const Problem& problem, const Vector& values)
      : Equations({problem, problem.space(wasserstein_estimator.moment_order), values}),
        window_(problem.window),
        n_(problem.sample.n()) {
    const LocalModel& local = Equations::local();
    const Vector data = find_cells(problem.sample);
    const Restriction inside = local.base()->restricted(window_);
    base_ = {inside.mean, inside.sd};
    standardised_ = cell_means(inside) / inside.sd;

    const Matrix tangents = local.tangents(
        [&](const Deviation& q) {
          const Restriction seen =
              &q.law() == local.base().get() ? inside : q.law().restricted(window_);
          return Column((cell_means(seen).array() + (seen.mean - q.origin())) / inside.sd);
        },
        1 / inside.sd);
    const Basis basis = orthonormal_basis(tangents, as_column(masses_));
    const double centre = problem.moments.centre;
    set_rows(basis.vectors.transpose() * as_column(masses_).asDiagonal() / inside.sd,
             basis.coefficients, centre,
             (as_column(data).array() - centre) / local.placement().scale);
    observed_misfit_ =
        project(problem.moments, Correlator(problem).exact(local.base()), local.space().fixed())
            .unexplained;
  }

  std::uint64_t n() const override { return n_; }
  std::size_t distinct() const override { return distinct_; }

  void draw(RandomStream random, Vector& odds) const override {
    random.sorted_odds(n_, odds);
    odds.erase(odds.begin(), odds.begin() + index_of(first_));
    odds.resize(masses_.size());
  }

  double observed_misfit() const override { return observed_misfit_; }

  /// The share of y's variance that the best loc and scale leave, once y has the data's ties.
  double misfit(std::span<double> y, const Sums& /*sums*/, Normalisation unit) const override {
    copy_ties(y);
    const auto masses = as_column(masses_).array();
    const double mean = (masses * as_column(y).array()).sum();
    const auto deviations = as_column(y).array() - mean;
    const double sd = std::sqrt((masses * deviations.square()).sum());
    const double correlation = (masses * standardised_.array() * deviations).sum() / sd;
    const auto [loc, scale] = local().space().fixed();
    return project({unit.centre, unit.spread * mean, unit.spread * sd},
                   {base_.centre, base_.spread, correlation},
                   {loc ? std::optional(0.0) : loc, scale ? std::optional(1.0) : scale})
        .unexplained;
  }

 private:
  Probability edge(std::size_t cell) const { return window_.clamp(cell_edge(first_ + cell, n_)); }

  /// Returns the value in each.
  Vector find_cells(const Observations& sample) {
    const double sliver = 1e-9 / static_cast<double>(n_);  // 0.05 as a double is not 5/100.
    Vector data;
    for (std::size_t i = 0; i < sample.size(); ++i) {
      for (std::uint64_t left = sample.observations(i, i + 1); left > 0; --left) {
        const std::size_t cell = data.size();
        const double mass = edge(cell + 1) - edge(cell);
        if (mass < sliver) {
          first_ += data.empty() ? 1 : 0;
          continue;
        }
        if (data.empty() || sample.values()[i] != data.back()) {
          ++distinct_;
        } else if (!ties_.empty() && ties_.back().last + 1 == cell) {
          ++ties_.back().last;
        } else {
          ties_.push_back({cell - 1, cell});
        }
        masses_.push_back(mass / window_.length());
        data.push_back(sample.values()[i]);
      }
    }
    return data;
  }

  /// Of Q less its mean.
  Column cell_means(const Restriction& inside) const {
    Column means(std::ssize(masses_));
    double below = 0;
    for (std::size_t i = 0; i < masses_.size(); ++i) {
      const double above = i + 1 < masses_.size() ? inside.integral(edge(i + 1)) : 0;
      means[index_of(i)] = (above - below) / masses_[i];
      below = above;
    }
    return means;
  }

  /// Replaces values by their mean over each run of cells that is tied in the data.
  void copy_ties(std::span<double> values) const {
    for (const auto [first, last] : ties_) {
      const auto masses = std::span(masses_).subspan(first, last - first + 1);
      const auto run = values.subspan(first, masses.size());
      std::ranges::fill(run, inner(masses, run) / as_column(masses).sum());
    }
  }

  Window window_;
  std::size_t n_;
  /// The cells below the window.
  std::size_t first_ = 0;
  /// They add up to 1.
  Vector masses_;
  std::vector<Ranks> ties_;
  std::size_t distinct_ = 0;
  /// Q0's mean and sd in the window, and its standardised mean over each cell.
  Normalisation base_;
  Column standardised_;
  double observed_misfit_ = 0;
};

}  // namespace

std::unique_ptr<Equations> cell_equations(const Problem& problem, const Vector& values) {
  return std::make_unique<CellEquations>(problem, values);
}

std::string why_no_cells(const Problem& problem) {
  const std::string why = problem.sample.why_not_listed();
  return why.empty() && problem.sample.n() > max_simulated_n
             ? join("more than ", max_simulated_n, " values are not simulated")
             : why;
}

}  // namespace wasserfit::detail
