#include <algorithm>
#include <cmath>

#include "inference/diagnostics_parts.hpp"
#include "inference/plotting_points.hpp"
#include "numerics/special.hpp"

namespace wasserfit::detail {
namespace {

/// Evenly spaced in logits, and a little beyond the points and what was asked for.
Vector curve_probabilities(const Vector& observed, std::span<const double> asked) {
  constexpr int steps = 40;
  constexpr double widest_logit = 30;
  Vector all{0.01, 0.99, observed.front(), observed.back()};
  all.insert(all.end(), asked.begin(), asked.end());
  const auto [least, greatest] = std::ranges::minmax(all);
  const double from = std::max(Probability::from_lower(least).logit() - 0.3, -widest_logit);
  const double to = std::min(Probability::from_lower(greatest).logit() + 0.3, widest_logit);
  Vector grid;
  for (int i = 0; i <= steps; ++i) {
    grid.push_back(Probability::from_logit(std::lerp(from, to, double{1} * i / steps)).lower);
  }
  return grid;
}

Paper paper_for(const LifePlot& life, std::string name, double (*ordinate)(Probability)) {
  constexpr std::size_t most_ticks = 12;
  Paper paper{std::move(name)};
  const auto inside = [&](double p) {
    return p >= life.probability.front() && p <= life.probability.back();
  };
  for (int power = -12; power < 0; ++power) {
    paper.tick_probability.push_back(std::pow(10.0, power));
  }
  paper.tick_probability.insert(paper.tick_probability.end(), {0.5, 0.9, 0.99, 0.9999});
  std::erase_if(paper.tick_probability, std::not_fn(inside));
  if (paper.tick_probability.size() + 4 <= most_ticks) {
    paper.tick_probability.insert(paper.tick_probability.end(), {0.02, 0.05, 0.2});
    std::ranges::sort(paper.tick_probability);
  }
  const auto ordinates = [&](Vector values) {
    std::ranges::transform(values, values.begin(),
                           [&](double p) { return ordinate(Probability::from_lower(p)); });
    return values;
  };
  paper.y = ordinates(life.probability);
  paper.observed_y = ordinates(life.observed_probability);
  paper.tick_y = ordinates(paper.tick_probability);
  return paper;
}

/// How far the curve departs from its chord at most, as a share of the chord's width.
double bend_on(const Paper& paper, const Vector& quantiles) {
  const double low = std::log(quantiles.front());
  const double width = std::log(quantiles.back()) - low;
  double bend = 0;
  for (std::size_t i = 0; i < quantiles.size(); ++i) {
    const double rise = (paper.y[i] - paper.y.front()) / (paper.y.back() - paper.y.front());
    bend = std::fmax(bend, std::abs((std::log(quantiles[i]) - low) / width - rise));
  }
  return bend;
}

}  // namespace

void order_papers(LifePlot& life) {
  std::ranges::stable_sort(life.papers, {},
                           [&](const Paper& paper) { return bend_on(paper, life.estimate); });
}

LifePlot observed_lives(const Observations& data, Window seen, std::span<const double> asked) {
  LifePlot life;
  for (const PlottingPoint& point : plotting_points(data)) {
    life.observed_probability.push_back(seen.at(point.position()).lower);
    life.observed.push_back(data.as_observed(point.value));
  }
  if (const double first = data.bounds(0).lower;
      first > -infinity && data.as_observed(first) >= 0 && seen.at(data.edge(0)).lower == 0) {
    life.step_x = {0};
    life.step_survival = {1};
  }
  for (const double rank : chosen_ranks(static_cast<double>(data.size()))) {
    const auto i = static_cast<std::size_t>(rank) - 1;
    const auto [lower, upper] = data.bounds(i);
    life.step_x.push_back(data.as_observed(upper < infinity ? upper : lower));
    life.step_survival.push_back(seen.at(data.edge(upper < infinity ? i + 1 : i)).upper);
  }
  life.probability = curve_probabilities(life.observed_probability, asked);
  if (life.observed.front() > 0) {
    life.papers = {
        paper_for(life, "Weibull", [](Probability p) { return std::log(-p.log_upper()); }),
        paper_for(life, "lognormal", normal_quantile)};
  }
  return life;
}

}  // namespace wasserfit::detail
