#include "wasserfit/diagnostics.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/problem.hpp"
#include "inference/diagnostics_parts.hpp"
#include "inference/quantity.hpp"
#include "numerics/special.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace {

using detail::Observations;
using detail::Probability;
using detail::rank_quantile;
using detail::Weighting;

/// The i-th of n values has the ranks i and n + 1 - i. Weights make them fractional.
struct OrderStatistic {
  double from_bottom = 0;
  double from_top = 0;
  /// Into the sample's values.
  std::size_t index = 0;

  Probability position() const {
    const double whole = from_bottom + from_top - 2.0 / 3;
    return {(from_bottom - 1.0 / 3) / whole, (from_top - 1.0 / 3) / whole};
  }
};

/// Ranks from 1 to n, ascending: all of them, or a number whose steps grow away from each end.
std::vector<double> chosen_ranks(double n) {
  constexpr int per_half = 200;
  const double middle = std::ceil(n / 2);
  std::vector<double> ranks{1};
  for (int left = per_half - 1; ranks.back() < middle; --left) {
    const double last = ranks.back();
    const double next = left > 1 ? std::floor(last * std::pow(middle / last, 1.0 / left)) : middle;
    ranks.push_back(std::max(last + 1, next));
  }
  for (std::size_t i = ranks.size(); i-- > 0;) {
    if (const double mirrored = n - (ranks[i] - 1); mirrored > ranks.back()) {
      ranks.push_back(mirrored);
    }
  }
  return ranks;
}

std::vector<OrderStatistic> order_statistics(const Observations& sample) {
  const bool weighted = sample.weighting() == Weighting::weights;
  const auto n = static_cast<double>(weighted ? sample.size() : sample.n());
  std::vector<OrderStatistic> chosen;
  for (const double rank : chosen_ranks(n)) {
    const double above = n - rank;
    if (weighted) {
      const auto i = static_cast<std::size_t>(rank) - 1;
      const Probability from = sample.edge(i);
      const Probability to = sample.edge(i + 1);
      chosen.push_back({sample.effective_n() * (from.lower + to.lower) / 2 + 0.5,
                        sample.effective_n() * (from.upper + to.upper) / 2 + 0.5, i});
    } else {
      const std::size_t end = sample.first_edge_from({(rank - 0.5) / n, (above + 0.5) / n});
      chosen.push_back({rank, above + 1, std::clamp<std::size_t>(end, 1, sample.size()) - 1});
    }
  }
  return chosen;
}

QuantilePlot quantile_plot(const Observations& sample, const std::vector<OrderStatistic>& chosen,
                           const detail::Law& model, double level) {
  const auto tail = Probability::from_lower((1 - level) / 2);
  QuantilePlot plot;
  for (const OrderStatistic& one : chosen) {
    plot.probability.push_back(one.position().lower);
    plot.model.push_back(model.quantile(one.position()));
    plot.observed.push_back(sample.values()[one.index]);
    plot.lower.push_back(model.quantile(rank_quantile(one.from_bottom, one.from_top, tail)));
    plot.upper.push_back(
        model.quantile(rank_quantile(one.from_bottom, one.from_top, tail.mirrored())));
  }
  return plot;
}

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

ReturnLevels return_levels(const Sample& sample, const Fit& fit, InferenceOptions options,
                           const Execution& execution) {
  ReturnLevels levels;
  std::vector<OrderStatistic> chosen = order_statistics(sample.data());
  const bool lower = options.tail == Tail::lower;
  levels.meaning =
      options.per_year
          ? detail::join("the level that is ", lower ? "undercut" : "exceeded", " once in T years")
          : detail::join("the level that one in T values ", lower ? "falls below" : "exceeds");
  if (lower) {
    std::ranges::reverse(chosen);
  }
  for (const OrderStatistic& one : chosen) {
    const double value = sample.values()[one.index];
    levels.observed_period.push_back(1 / (lower ? one.position().lower : one.position().upper) /
                                     options.per_year.value_or(1));
    levels.observed.push_back(sample.data().holds_logs() ? std::exp(value) : value);
  }
  levels.period = period_grid(levels.observed_period.back(), options);
  options.quantiles.clear();
  options.at.clear();
  options.return_periods = levels.period;
  const Inference inference = infer(sample, fit, options, execution);
  for (const QuantileEstimate& level : inference.quantiles) {
    levels.estimate.push_back(level.estimate);
    levels.corrected.push_back(level.corrected.value_or(detail::not_a_number));
    levels.lower.push_back(level.lower.value_or(detail::not_a_number));
    levels.upper.push_back(level.upper.value_or(detail::not_a_number));
  }
  return levels;
}

}  // namespace

Diagnostics diagnose(const Sample& sample, const Fit& fit, const InferenceOptions& options,
                     const Execution& execution) {
  check_options(options);
  const Observations& fitted = detail::Problem(sample, fit.model, fit.options, execution).sample;
  const Distribution model = detail::fitted_scale_member(fit.model, fit.params);
  const auto chosen = order_statistics(fitted);
  Diagnostics result{.histogram = detail::histogram_of(fitted),
                     .qq = quantile_plot(fitted, chosen, *model.law(), options.level),
                     .return_levels = return_levels(sample, fit, options, execution),
                     .transport = transport_plot(fitted, model),
                     .level = options.level,
                     .log = fit.options.log,
                     .trim = fit.options.trim};
  const auto& edges = result.histogram.edges;
  result.curve = detail::curve_of(model, edges.front(), edges.back());
  detail::set_axes(result);
  return result;
}

}  // namespace wasserfit
