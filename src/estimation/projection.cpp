#include "estimation/projection.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numerics/parallel.hpp"

namespace wasserfit::detail {

// All in units of the data's sd. By Pythagoras, the cost is that of the free fit, 1 - rho^2, plus
// the squared distance of (mean, sd) from the free fit's.
Projection project(const Moments& data, const Overlap& base, std::optional<double> loc,
                   std::optional<double> scale) {
  if (!std::isfinite(base.sd) || !(base.sd > 0)) {
    return {.unexplained = infinity};
  }
  const double rho = base.correlation;
  const double lever = base.mean / base.sd;
  const double above_loc = loc ? data.mean_less(*loc) / data.sd : 0;
  double sd = rho;
  if (scale) {
    sd = *scale / data.sd * base.sd;
  } else if (loc) {
    sd = std::max((rho + lever * above_loc) / (1 + square(lever)), 0.0);
  }
  Projection result;
  result.scale = scale.value_or(sd / base.sd * data.sd);
  result.loc = loc.value_or(data.centre + (data.offset - result.scale * base.mean));
  result.unexplained = std::max((1 - rho) * (1 + rho), 0.0) + square(sd - rho) +
                       (loc ? square(above_loc - lever * sd) : 0);
  return result;
}

std::optional<Overlap> short_overlap(const SampleLaw& sample, Window window,
                                     const LawPointer& law) {
  constexpr std::size_t longest = 128;
  const auto x = sample.values();
  if (x.size() > longest || !sample.weights().empty() || !window.whole() ||
      !std::isfinite(law->sd())) {
    return std::nullopt;
  }
  thread_local struct {
    std::weak_ptr<const Law> law;
    std::size_t n = 0;
    std::array<double, longest> integrals{};
  } kept;
  if (kept.n != x.size() || kept.law.lock() != law) {
    kept.n = 0;
    for (std::size_t i = 1; i < x.size(); ++i) {
      kept.integrals[i] = law->integral(sample.edge(i)) / law->sd();
    }
    kept.law = law;
    kept.n = x.size();
  }
  const double factor = 1 / sample.moments(window).sd;
  Overlap overlap{law->mean(), law->sd()};
  for (std::size_t i = 1; i < x.size(); ++i) {
    overlap.correlation -= (x[i] - x[i - 1]) * factor * kept.integrals[i];
  }
  return overlap;
}

Overlap OverlapGauge::exact(const Law& law) { return measure(law, rule_of(law)); }

Overlap OverlapGauge::rough(const Law& law) {
  if (!coarse_) {
    coarse_ = rule_of(law).coarse();
  }
  return measure(law, *coarse_);
}

const Rule& OverlapGauge::rule_of(const Law& law) {
  auto breakpoints = law.breakpoints();
  std::erase(breakpoints, one_half);  // Every rule's panels end there.
  if (!rule_ || breakpoints != breakpoints_) {
    rule_ = rule_for(sample_, window_, breakpoints, execution_);
    breakpoints_ = std::move(breakpoints);
  }
  return *rule_;
}

Overlap OverlapGauge::measure(const Law& law, const Rule& rule) const {
  checkpoint(execution_, 0);
  const Restriction inside = law.restricted(window_);
  if (!std::isfinite(inside.sd) || inside.sd == 0) {
    return {inside.mean, inside.sd};
  }
  return {inside.mean, inside.sd, -rule.apply(inside.integral) / inside.sd};
}

}  // namespace wasserfit::detail
