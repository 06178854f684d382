#include "numerics/tabulation.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <ranges>

#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

using chebyshev::order;

// All in logits.
constexpr double core = 4;              // The panels inside it set the unit.
constexpr double must_be_finite = 12;   // Beyond it, an overflow only ends the tail.
constexpr double furthest_reach = 230;  // u = 1e-100

constexpr double tolerance = 3e-14;  // on a panel's integral of (f / unit)^power
constexpr std::size_t max_bisections = 4000;

double raise(double x, int power) {
  double result = 1;
  for (int i = 0; i < power; ++i) {
    result *= x;
  }
  return result;
}

bool finite(const chebyshev::Values& values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

[[noreturn]] void fail_not_finite(double logit) {
  fail("the function is not finite near probability ", Probability::from_logit(logit).lower,
       "; it must be finite inside (0, 1)");
}

}  // namespace

Tabulation::Tabulation(const Function& f, const TabulationOptions& options)
    : window_(options.window) {
  std::vector<double> cuts;
  for (const Probability p : options.breakpoints) {
    cuts.push_back(p.logit());
  }
  std::ranges::sort(cuts);

  const double from = window_.from.logit();
  const double to = window_.to.logit();
  const double middle = std::clamp(0.0, from, to);
  constexpr std::array edges{-core, -2.0, -1.0, 0.0, 1.0, 2.0, core};
  for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
    const double start = std::max(middle + edges[i], from);
    if (!add_panels(f, start, std::min(middle + edges[i + 1], to), cuts)) {
      fail_not_finite(start);
    }
  }
  double mass = 0;
  for (const Node& node : nodes()) {
    mass += node.weight;
    unit_ += node.weight * std::abs(node.value);
  }
  unit_ = unit_ > 0 ? unit_ / mass : 1;

  extend(f, options, cuts, false);
  extend(f, options, cuts, true);
  refine(f, options);
  accumulate();
}

Tabulation::Panel Tabulation::make_panel(const Function& f, double from, double to) {
  Panel panel{.from = from, .to = to};
  const double half_width = (to - from) / 2;
  for (std::size_t j = 0; j < order; ++j) {
    const auto p = Probability::from_logit(from + half_width * (1 + chebyshev::nodes()[j]));
    panel.values[j] = f(p);
    panel.slopes[j] = half_width * p.lower * p.upper;
  }
  return panel;
}

/// Covers [from, to], cut at `cuts`. If f is not finite there, adds nothing and returns false.
bool Tabulation::add_panels(const Function& f, double from, double to,
                            std::span<const double> cuts) {
  const std::size_t before = panels_.size();
  while (from < to) {
    const auto cut = std::ranges::upper_bound(cuts, from);
    const double end = cut == cuts.end() ? to : std::min(*cut, to);
    panels_.push_back(make_panel(f, from, end));
    if (!finite(panels_.back().values)) {
      panels_.resize(before);
      return false;
    }
    from = end;
  }
  return true;
}

void Tabulation::extend(const Function& f, const TabulationOptions& options,
                        std::span<const double> cuts, bool upper) {
  const Window side = upper ? window_ : window_.mirrored();
  const bool open = side.to.upper == 0;
  const double resolution = upper ? options.upper_resolution : 0;
  const double end = open ? std::min(furthest_reach, -std::log(resolution)) : side.to.logit();
  const double sign = upper ? 1 : -1;
  const int power = options.power;
  double total = window_.length();
  for (double at = std::clamp(0.0, side.from.logit(), side.to.logit()) + core; at < end;) {
    const double next = std::min(at + std::clamp(0.5 * std::abs(at), 3.0, 24.0), end);
    const std::size_t first = panels_.size();
    if (!add_panels(f, std::min(sign * at, sign * next), std::max(sign * at, sign * next), cuts)) {
      if (at < must_be_finite || !open) {
        fail_not_finite(sign * at);
      }
      return;
    }
    double added = 0;
    for (const Panel& panel : std::span(panels_).subspan(first)) {
      added += std::abs(panel_moment(panel, power, 0, unit_));
    }
    total += added;
    if (open && next >= options.least_reach && !(added > options.follow_to * total)) {
      return;
    }
    at = next;
  }
}

// The worst panel is halved first, so that a noisy function spends the budget evenly.
void Tabulation::refine(const Function& f, const TabulationOptions& options) {
  const int power = std::min(options.power, 2);
  const auto integrand = [&](double value) {
    return value / unit_ * (power == 2 ? 1 + std::abs(value / unit_) : 1);
  };
  double total = window_.length();
  for (const Panel& panel : panels_) {
    total += std::abs(panel_moment(panel, power, 0, unit_));
  }
  std::priority_queue<std::pair<double, std::size_t>> worst;
  const auto judge = [&](std::size_t index) {
    const Panel& panel = panels_[index];
    double error = 0;
    for (int k = 1; k <= power; ++k) {
      chebyshev::Values terms{};
      for (std::size_t j = 0; j < order; ++j) {
        terms[j] = raise(panel.values[j] / unit_, k) * panel.slopes[j];
      }
      const auto series = chebyshev::coefficients(terms);
      error += (std::abs(series[order - 1]) + std::abs(series[order - 2])) / order;
    }
    // What rounding of the values, or of u itself, can explain is no reason to bisect.
    const double size = std::max(std::abs(panel.values.front()), std::abs(panel.values.back()));
    const double mass = std::ranges::max(panel.slopes);
    const double blur = panel.from > 0 && options.upper_resolution > 0 ? epsilon : 0;
    const double noise = integrand(size) * (mass * options.noise / std::max(size, unit_) + blur) +
                         mass * options.noise / unit_;
    if (error > tolerance * total + noise && panel.depth < 44) {
      worst.emplace(error, index);
    }
  };
  for (std::size_t index = 0; index < panels_.size(); ++index) {
    judge(index);
  }
  for (std::size_t count = 0; count < max_bisections && !worst.empty(); ++count) {
    const std::size_t index = worst.top().second;
    worst.pop();
    const Panel whole = panels_[index];
    const double middle = (whole.from + whole.to) / 2;
    panels_[index] = make_panel(f, whole.from, middle);
    panels_.push_back(make_panel(f, middle, whole.to));
    for (const std::size_t half : {index, panels_.size() - 1}) {
      if (!finite(panels_[half].values)) {
        fail_not_finite(middle);
      }
      panels_[half].depth = whole.depth + 1;
      judge(half);
    }
  }
}

void Tabulation::accumulate() {
  std::ranges::sort(panels_, {}, &Panel::from);
  double below = window_.from.lower == 0 ? remainder(panels_.front(), false, 1, 0, 1) : 0;
  for (Panel& panel : panels_) {
    chebyshev::Values terms{};
    std::ranges::transform(panel.values, panel.slopes, terms.begin(), std::multiplies());
    panel.integral = chebyshev::antiderivative(chebyshev::coefficients(terms));
    panel.below = below;
    below += panel_moment(panel, 1, 0, 1);
  }
  double above = window_.to.upper == 0 ? remainder(panels_.back(), true, 1, 0, 1) : 0;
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
double Tabulation::remainder(const Panel& end, bool upper, int power, double about, double unit) {
  const double half_width = (end.to - end.from) / 2;
  const auto integrand = [&](std::size_t j) {
    return end.slopes[j] / half_width * raise((end.values[j] - about) / unit, power);
  };
  const double outer = integrand(upper ? order - 1 : 0);
  const double inner = integrand(upper ? 0 : order - 1);
  const double last_node = chebyshev::nodes().back();
  const double rate = std::log(std::abs(inner / outer)) / (2 * last_node * half_width);
  if (!(rate > 1e-3)) {
    const double scale = raise(std::abs(end.values[upper ? order - 1 : 0] - about) / unit, power);
    const bool negligible = std::abs(outer) < 1e-14 && scale < 1e10;
    return negligible ? 0 : std::copysign(infinity, outer);
  }
  return outer * std::exp(-rate * half_width * (1 - last_node)) / rate;
}

double Tabulation::moment(int power, double about, double unit) const {
  double sum = 0;
  for (const Panel& panel : panels_) {
    sum += panel_moment(panel, power, about, unit);
  }
  if (window_.from.lower == 0) {
    sum += remainder(panels_.front(), false, power, about, unit);
  }
  if (window_.to.upper == 0) {
    sum += remainder(panels_.back(), true, power, about, unit);
  }
  return sum;
}

double Tabulation::partial(Probability p, bool upper) const {
  const double z = p.logit();
  const Panel& first = panels_.front();
  const Panel& last = panels_.back();
  if (upper ? z >= last.to : z <= first.from) {
    return upper ? last.above * std::exp(last.to - z) : first.below * std::exp(z - first.from);
  }
  const Panel& panel =
      *std::min(std::ranges::lower_bound(panels_, z, {}, &Panel::to), std::prev(panels_.end()));
  const double t = std::clamp(2 * (z - panel.from) / (panel.to - panel.from) - 1, -1.0, 1.0);
  const double inside = chebyshev::evaluate(panel.integral, t);
  return upper ? panel.above + (chebyshev::evaluate(panel.integral, 1) - inside)
               : panel.below + inside;
}

double Tabulation::below(Probability p) const { return partial(p, false); }
double Tabulation::above(Probability p) const { return partial(p, true); }

std::vector<Tabulation::Node> Tabulation::nodes() const {
  std::vector<Node> result;
  for (const Panel& panel : panels_) {
    for (std::size_t j = 0; j < order; ++j) {
      const double z = panel.from + (panel.to - panel.from) * (1 + chebyshev::nodes()[j]) / 2;
      result.push_back({Probability::from_logit(z),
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
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

}  // namespace wasserfit::detail
