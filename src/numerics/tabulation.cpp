#include "numerics/tabulation.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

using chebyshev::order;

// All in logits.
constexpr double core = 4;              // The panels inside it set the unit.
constexpr double must_be_finite = 12;   // Beyond it, an overflow only ends the tail.
constexpr double furthest_reach = 230;  // u = 1e-100

constexpr double tolerance = 3e-14;  // on a panel's integral of (f / unit)^power
constexpr double steepest = 50;      // a density's largest value on a panel over its least
constexpr std::size_t max_bisections = 4000;
constexpr int max_depth = 44;
// Noise leaves a share of a panel's error in both halves. A jump or kink leaves it in one.
constexpr double loudest_noise = 1e-10;
constexpr double noise_share = 0.02;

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
    const auto p = Probability::from_logit(panel.logit(chebyshev::nodes()[j]));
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

/// The error of a panel's integrals beyond what rounding explains, relative to the whole. A tail
/// whose integral diverges makes `total` huge, which must not excuse the other panels.
double Tabulation::error_of(const Panel& panel, const Function& f, const TabulationOptions& options,
                            double total) const {
  const int power = std::min(options.power, 2);
  double error = 0;
  for (int k = 1; k <= power; ++k) {
    chebyshev::Values terms{};
    for (std::size_t j = 0; j < order; ++j) {
      terms[j] = raise(panel.values[j] / unit_, k) * panel.slopes[j];
    }
    const auto series = chebyshev::coefficients(terms);
    error += (std::abs(series[order - 1]) + std::abs(series[order - 2])) / order;
    if (k == 1 && options.rough) {
      auto [least, most] = std::ranges::minmax(terms);
      for (const double t : {-1.0, 1.0}) {
        const auto p = Probability::from_logit(t < 0 ? panel.from : panel.to);
        const double term = f(p) / unit_ * (panel.to - panel.from) / 2 * p.lower * p.upper;
        if (std::isfinite(term)) {
          error +=
              std::abs(term - chebyshev::evaluate(series, t)) * (1 - chebyshev::nodes().back());
          least = std::min(least, term);
          most = std::max(most, term);
        }
      }
      if (options.density && most > steepest * least && most > options.follow_to * total) {
        error += 2 * tolerance * total;
      }
    }
  }
  const double size = std::max(std::abs(panel.values.front()), std::abs(panel.values.back()));
  const double integrand = size / unit_ * (power == 2 ? 1 + size / unit_ : 1);
  const double mass = std::ranges::max(panel.slopes);
  const double blur = panel.from > 0 && options.upper_resolution > 0 ? epsilon : 0;
  const double noise = integrand * (mass * options.noise / std::max(size, unit_) + blur) +
                       mass * options.noise / unit_;
  const double own = std::abs(panel_moment(panel, power, 0, unit_));
  return (error - noise) / std::min(total, window_.length() + 100 * own);
}

// The worst panel is halved first, so that a noisy function spends the budget evenly.
void Tabulation::refine(const Function& f, const TabulationOptions& options) {
  const auto size_of = [&](const Panel& panel) {
    return std::abs(panel_moment(panel, std::min(options.power, 2), 0, unit_));
  };
  double total = window_.length();
  for (const Panel& panel : panels_) {
    total += size_of(panel);
  }
  std::priority_queue<std::pair<double, std::size_t>> worst;
  std::vector<std::size_t> given_up;
  const auto error_at = [&](std::size_t index) {
    return error_of(panels_[index], f, options, total);
  };
  const auto judge = [&](std::size_t index, double error, bool is_noise) {
    if (error > tolerance && panels_[index].depth < max_depth && !is_noise) {
      worst.emplace(error, index);
    } else if (error > tolerance) {
      given_up.push_back(index);
    }
  };
  for (std::size_t index = 0; index < panels_.size(); ++index) {
    judge(index, error_at(index), false);
  }
  for (std::size_t count = 0; count < max_bisections && !worst.empty(); ++count) {
    const auto [error, index] = worst.top();
    worst.pop();
    const Panel whole = panels_[index];
    const double middle = (whole.from + whole.to) / 2;
    panels_[index] = make_panel(f, whole.from, middle);
    panels_.push_back(make_panel(f, middle, whole.to));
    total += std::max(size_of(panels_[index]) + size_of(panels_.back()) - size_of(whole), 0.0);
    for (const std::size_t half : {index, panels_.size() - 1}) {
      if (!finite(panels_[half].values)) {
        fail_not_finite(middle);
      }
      panels_[half].depth = whole.depth + 1;
    }
    const double left = error_at(index);
    const double right = error_at(panels_.size() - 1);
    const bool is_noise =
        options.noisy && error < loudest_noise && std::min(left, right) > noise_share * error;
    judge(index, left, is_noise);
    judge(panels_.size() - 1, right, is_noise);
  }
  for (; !worst.empty(); worst.pop()) {
    given_up.push_back(worst.top().second);
  }
  for (const std::size_t index : given_up) {
    unresolved_ += std::max(error_at(index), 0.0);
  }
}

}  // namespace wasserfit::detail
