#include "estimation/wasserstein/projection.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numerics/parallel.hpp"

namespace wasserfit::detail {
namespace {

constexpr std::size_t longest_short_sample = 128;

}  // namespace

// All in units of the data's sd. By Pythagoras, the cost is that of the free fit, 1 - rho^2, plus
// the squared distance of (mean, sd) from the free fit's.
Projection project(const Moments& data, const Overlap& base, const FixedLocScale& fixed) {
  const auto& [loc, scale] = fixed;
  if (!std::isfinite(base.sd) || !(base.sd > 0)) {
    return {.unexplained = infinity};
  }
  const double rho = base.correlation;
  const double mean_over_sd = base.mean / base.sd;
  const double above_loc = loc ? data.mean_less(*loc) / data.sd : 0;
  double sd = rho;
  if (scale) {
    sd = *scale / data.sd * base.sd;
  } else if (loc) {
    sd = std::max((rho + mean_over_sd * above_loc) / (1 + square(mean_over_sd)), 0.0);
  }
  Projection result;
  result.placement.scale = scale.value_or(sd / base.sd * data.sd);
  result.placement.loc =
      loc.value_or(data.centre + (data.offset - result.placement.scale * base.mean));
  result.unexplained = std::max((1 - rho) * (1 + rho), 0.0) + square(sd - rho) +
                       (loc ? square(above_loc - mean_over_sd * sd) : 0);
  return result;
}

double cost_inside(const Observations& sample, Window window, const LawPointer& law,
                   const Execution& execution) {
  if (!(seen_part(sample, *law).length() > 0)) {
    return infinity;
  }
  const LawPointer seen = as_seen(sample, law);
  const Moments data = sample.moments(window, execution);
  const Overlap overlap = data.sd > 0
                              ? Correlator(sample, window, execution).exact(seen)
                              : Overlap{seen->restricted(window).mean, seen->restricted(window).sd};
  if (!std::isfinite(overlap.sd)) {
    return infinity;
  }
  return square(data.mean_less(overlap.mean)) + square(data.sd - overlap.sd) +
         2 * data.sd * overlap.sd * std::max(1 - overlap.correlation, 0.0);
}

// The thread keeps the last law's L at the edges: a loop over series of one length then evaluates
// none.
Overlap Correlator::measure_short(const LawPointer& law) const {
  checkpoint(execution_, 0);
  Overlap overlap{law->mean(), law->sd()};
  if (!std::isfinite(overlap.sd) || overlap.sd == 0) {
    return overlap;
  }
  const auto x = sample_.values();
  thread_local struct {
    std::weak_ptr<const Law> law;
    std::size_t n = 0;
    std::array<double, longest_short_sample> integrals{};
  } kept;
  if (kept.n != x.size() || kept.law.lock() != law) {
    kept.n = 0;
    for (std::size_t i = 1; i < x.size(); ++i) {
      kept.integrals[i] = law->integral(sample_.edge(i)) / overlap.sd;
    }
    kept.law = law;
    kept.n = x.size();
  }
  const double factor = 1 / sample_.moments(window_).sd;
  for (std::size_t i = 1; i < x.size(); ++i) {
    overlap.correlation -= (x[i] - x[i - 1]) * factor * kept.integrals[i];
  }
  return overlap;
}

Overlap Correlator::exact(const LawPointer& law) {
  const bool is_short =
      sample_.size() <= longest_short_sample && sample_.weights().empty() && window_.whole();
  return is_short ? measure_short(law) : measure(*law, rule_of(*law));
}

Overlap Correlator::rough(const LawPointer& law) {
  if (!coarse_) {
    coarse_ = rule_of(*law).coarse();
  }
  return measure(*law, *coarse_);
}

const Rule& Correlator::rule_of(const Law& law) {
  auto breakpoints = law.breakpoints();
  std::erase(breakpoints, one_half);  // Every rule's panels end there.
  if (!rule_ || breakpoints != breakpoints_) {
    rule_ = rule_for(sample_, window_, breakpoints, execution_);
    breakpoints_ = std::move(breakpoints);
  }
  return *rule_;
}

Overlap Correlator::measure(const Law& law, const Rule& rule) const {
  checkpoint(execution_, 0);
  const Restriction inside = law.restricted(window_);
  if (!std::isfinite(inside.sd) || inside.sd == 0) {
    return {inside.mean, inside.sd};
  }
  return {inside.mean, inside.sd, -rule.apply(inside.integral) / inside.sd};
}

}  // namespace wasserfit::detail
