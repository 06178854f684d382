// What a `Tabulation` answers once its panels are laid.
#include <algorithm>
#include <cmath>
#include <ranges>

#include "numerics/solve.hpp"
#include "numerics/tabulation.hpp"

namespace wasserfit::detail {

using chebyshev::order;

void Tabulation::accumulate() {
  std::ranges::sort(panels_, {}, &Panel::from);
  lower_end_ = remainder(false, 1, 0, 1);
  upper_end_ = remainder(true, 1, 0, 1);
  double below = lower_end_.integral;
  for (Panel& panel : panels_) {
    chebyshev::Values terms{};
    std::ranges::transform(panel.values, panel.slopes, terms.begin(), std::multiplies());
    panel.integral = chebyshev::antiderivative(chebyshev::coefficients(terms));
    panel.below = below;
    below += panel_moment(panel, 1, 0, 1);
  }
  double above = upper_end_.integral;
  for (Panel& panel : panels_ | std::views::reverse) {
    panel.above = above;
    above += panel_moment(panel, 1, 0, 1);
  }
}

double Tabulation::panel_moment(const Panel& panel, int power, double about, double unit) {
  const auto& weights = chebyshev::quadrature_weights();
  double sum = 0;
  for (std::size_t j = 0; j < order; ++j) {
    sum += weights[j] * panel.slopes[j] * raise((panel.values[j] - about) / unit, power);
  }
  return sum;
}

// In logits a power law is an exponential; its rate is read off the last panel.
Tabulation::Remainder Tabulation::remainder(bool upper, int power, double about,
                                            double unit) const {
  const Panel& end = upper ? panels_.back() : panels_.front();
  const double half_width = (end.to - end.from) / 2;
  const auto integrand = [&](std::size_t j) {
    return end.slopes[j] / half_width * raise((end.values[j] - about) / unit, power);
  };
  const double outer = integrand(upper ? order - 1 : 0);
  const double inner = integrand(upper ? 0 : order - 1);
  const double last_node = chebyshev::nodes().back();
  const double rate = std::log(std::abs(inner / outer)) / (2 * last_node * half_width);
  if (outer == 0 || (upper ? window_.to.upper : window_.from.lower) > 0) {
    return {};
  }
  if (!(rate > 1e-3)) {
    const double scale = raise(std::abs(end.values[upper ? order - 1 : 0] - about) / unit, power);
    const bool negligible = std::abs(outer) < 1e-14 && scale < 1e10;
    return {negligible ? 0 : std::copysign(infinity, outer)};
  }
  return {outer * std::exp(-rate * half_width * (1 - last_node)) / rate, rate};
}

double Tabulation::moment(int power, double about, double unit) const {
  double sum = 0;
  for (const Panel& panel : panels_) {
    sum += panel_moment(panel, power, about, unit);
  }
  return sum + remainder(false, power, about, unit).integral +
         remainder(true, power, about, unit).integral;
}

double Tabulation::partial(const Panel& panel, double t, bool upper) {
  const double inside = chebyshev::evaluate(panel.integral, t);
  return upper ? panel.above + (chebyshev::evaluate(panel.integral, 1) - inside)
               : panel.below + inside;
}

double Tabulation::partial(Probability p, bool upper) const {
  const double z = p.logit();
  const double beyond = upper ? z - panels_.back().to : panels_.front().from - z;
  if (beyond >= 0) {
    const Remainder& end = upper ? upper_end_ : lower_end_;
    return end.integral * std::exp(-end.rate * beyond);
  }
  const Panel& panel =
      *std::min(std::ranges::lower_bound(panels_, z, {}, &Panel::to), std::prev(panels_.end()));
  return partial(panel, std::clamp(2 * (z - panel.from) / (panel.to - panel.from) - 1, -1.0, 1.0),
                 upper);
}

double Tabulation::logit_for(double integral, bool upper) const {
  if (const Remainder& end = upper ? upper_end_ : lower_end_; integral <= end.integral) {
    const double beyond = integral > 0 ? std::log(end.integral / integral) / end.rate : infinity;
    return upper ? panels_.back().to + beyond : panels_.front().from - beyond;
  }
  const auto after = std::ranges::partition_point(panels_, [&](const Panel& each) {
    return upper ? each.above >= integral : each.below < integral;
  });
  const Panel& panel = upper ? *after : *std::prev(after);
  const auto excess = [&](double t) { return partial(panel, t, upper) / integral - 1; };
  const Point outer{upper ? 1.0 : -1.0, (upper ? panel.above : panel.below) / integral - 1};
  const double t = find_root(excess, outer, {-outer.x, std::max(excess(-outer.x), 0.0)}, 1e-15);
  return panel.logit(t);
}

std::vector<Tabulation::Node> Tabulation::nodes() const {
  std::vector<Node> result;
  for (const Panel& panel : panels_) {
    for (std::size_t j = 0; j < order; ++j) {
      result.push_back({Probability::from_logit(panel.logit(chebyshev::nodes()[j])),
                        chebyshev::quadrature_weights()[j] * panel.slopes[j], panel.values[j]});
    }
  }
  return result;
}

std::vector<Probability> Tabulation::kinks() const {
  // A panel of the sample's rule spans less than a logit, and resolves what one this wide does.
  constexpr double smooth_width = 0.7;
  std::vector<Probability> edges;
  for (const Panel& panel : panels_) {
    if (panel.to - panel.from < smooth_width && panel.depth > 0) {
      edges.push_back(Probability::from_logit(panel.from));
      edges.push_back(Probability::from_logit(panel.to));
    }
  }
  edges.erase(std::ranges::unique(edges).begin(), edges.end());
  return edges;
}

}  // namespace wasserfit::detail
