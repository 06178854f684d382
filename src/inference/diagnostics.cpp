#include "wasserfit/diagnostics.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/problem.hpp"
#include "inference/diagnostics_parts.hpp"
#include "inference/plotting_points.hpp"
#include "inference/quantity.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace {

using detail::Observations;
using detail::Probability;
using detail::Weighting;

TransportPlot transport_plot(const Observations& sample, const Distribution& model) {
  constexpr std::size_t most_single = 120;
  constexpr std::size_t grouped = 40;
  const bool single = sample.n() <= most_single && sample.weighting() != Weighting::weights;
  const std::size_t cells = single ? sample.n() : grouped;
  TransportPlot plot{.edges = partition(model, cells)};
  for (std::size_t i = 0; i < cells; ++i) {
    const double middle = (static_cast<double>(i) + 0.5) / static_cast<double>(cells);
    plot.model.push_back(model.quantile(middle));
    plot.observed.push_back(sample.quantile(Probability::from_lower(middle)));
  }
  return plot;
}

/// Evenly spaced in ln(T - 1), since the level changes fastest near T = 1.
std::vector<double> period_grid(double longest_observed, const InferenceOptions& options) {
  constexpr int steps = 48;
  constexpr double shortest = 1.01;
  const double rate = options.per_year.value_or(1);
  double longest = std::max({1000.0, 1000 * rate, 1.5 * longest_observed * rate});
  for (const Probability p : detail::probabilities_of(options)) {
    longest = std::max(longest, 1 / (options.tail == Tail::upper ? p.upper : p.lower));
  }
  std::vector<double> periods(steps + 1, longest);
  for (std::size_t i = 0; i < steps; ++i) {
    periods[i] = 1 + std::exp(std::lerp(std::log(shortest - 1), std::log(longest - 1),
                                        static_cast<double>(i) / steps));
  }
  std::ranges::transform(periods, periods.begin(), [&](double values) { return values / rate; });
  return periods;
}

/// With its periods, but without their levels. `seen` is where the data lie in the fitted law.
ReturnLevels observed_levels(const Observations& data, detail::Window seen,
                             const InferenceOptions& options) {
  ReturnLevels levels{.tail = options.tail};
  std::vector<detail::PlottingPoint> chosen = detail::plotting_points(data);
  const bool lower = options.tail == Tail::lower;
  levels.meaning =
      options.per_year
          ? detail::join("the level that is ", lower ? "undercut" : "exceeded", " once in T years")
          : detail::join("the level that one in T values ", lower ? "falls below" : "exceeds");
  if (lower) {
    std::ranges::reverse(chosen);
  }
  for (const detail::PlottingPoint& one : chosen) {
    const Probability p = seen.at(one.position());
    levels.observed_period.push_back(1 / (lower ? p.lower : p.upper) /
                                     options.per_year.value_or(1));
    levels.observed.push_back(data.as_observed(one.value));
  }
  levels.period = period_grid(levels.observed_period.back(), options);
  return levels;
}

/// One inference serves both.
void add_quantiles(const Sample& sample, const Fit& fit, InferenceOptions options,
                   const Execution& execution, Diagnostics& result) {
  ReturnLevels& levels = result.return_levels;
  options.at.clear();
  options.quantiles = result.life.probability;
  options.return_periods = levels.period;
  const Inference inference = infer(sample, fit, options, execution);
  for (const auto& [name, each] : inference.params) {
    result.life.params.set(name, each.corrected.value_or(each.estimate));
  }
  for (const QuantileEstimate& each : inference.quantiles) {
    if (each.return_period) {
      levels.estimate.push_back(each.estimate);
      levels.corrected.push_back(each.corrected.value_or(detail::not_a_number));
    } else {
      result.life.estimate.push_back(each.corrected.value_or(each.estimate));
    }
    (each.return_period ? levels.lower : result.life.lower)
        .push_back(each.lower.value_or(detail::not_a_number));
    (each.return_period ? levels.upper : result.life.upper)
        .push_back(each.upper.value_or(detail::not_a_number));
  }
}

Diagnostics diagnostics_of(const Sample& sample, const Fit& fit, const InferenceOptions& options,
                           bool with_life, const Execution& execution) {
  const InferenceOptions resolved = options_for(sample.sampling(), options);
  check_options(resolved);
  const Observations& data = sample.data();
  const Observations& fitted = detail::Problem(data, fit.model, fit.options, execution).sample;
  const detail::LawPointer whole = detail::fitted_scale_member(fit.model, fit.params).law();
  const Distribution model(detail::as_seen(fitted, whole));
  const detail::Window seen = detail::seen_part(fitted, *whole);
  Diagnostics result{.histogram = detail::histogram_of(fitted),
                     .qq = detail::quantile_plot(fitted, *model.law(), resolved.level),
                     .return_levels = observed_levels(data, seen, resolved),
                     .transport = data.complete() ? transport_plot(fitted, model) : TransportPlot(),
                     .level = resolved.level,
                     .log = fit.options.log,
                     .trim = fit.options.trim,
                     .complete = data.complete(),
                     .life_study = is_life_study(sample, resolved, &fit.model)};
  if (with_life || result.life_study || !result.complete) {
    result.life = detail::observed_lives(data, seen, resolved.quantiles);
  }
  add_quantiles(sample, fit, resolved, execution, result);
  detail::order_papers(result.life);
  const auto& edges = result.histogram.edges;
  result.curve = detail::curve_of(model, edges.front(), edges.back());
  detail::set_axes(result);
  detail::set_chances(result.return_levels, sample.sampling(), options);
  return result;
}

}  // namespace

Diagnostics diagnose(const Sample& sample, const Fit& fit, const InferenceOptions& options,
                     const Execution& execution) {
  return diagnostics_of(sample, fit, options, false, execution);
}

Diagnostics diagnose_lives(const Sample& sample, const Fit& fit, const InferenceOptions& options,
                           const Execution& execution) {
  return diagnostics_of(sample, fit, options, true, execution);
}

bool is_life_study(const Sample& sample, const InferenceOptions& options, const Model* model) {
  const auto outlasts = [](const detail::Cell& cell) {
    return cell.count > 0 && cell.upper == detail::infinity;
  };
  const bool outlasted =
      !sample.complete() &&
      std::ranges::any_of(sample.data().cells(detail::Detail::condensed), outlasts);
  return !sample.sampling().tail && detail::studies_lives(options, model, outlasted);
}

bool detail::studies_lives(const InferenceOptions& options, const Model* model, bool outlasted) {
  const FamilyDefinition* family = model != nullptr ? family_of(*model) : nullptr;
  return options.return_periods.empty() && !options.per_year &&
         (outlasted || (family != nullptr && family->of_lives));
}

}  // namespace wasserfit
