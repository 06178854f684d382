#include "inference/plotting_points.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/special.hpp"
#include "observations/marks.hpp"

namespace wasserfit::detail {
namespace {

std::vector<PlottingPoint> order_statistics(const Observations& sample) {
  const bool weighted = sample.weighting() == Weighting::weights;
  const auto n = static_cast<double>(weighted ? sample.size() : sample.n());
  std::vector<PlottingPoint> chosen;
  for (const double rank : chosen_ranks(n)) {
    const double above = n - rank;
    if (weighted) {
      const auto i = static_cast<std::size_t>(rank) - 1;
      const Probability from = sample.edge(i);
      const Probability to = sample.edge(i + 1);
      chosen.push_back({sample.effective_n() * (from.lower + to.lower) / 2 + 0.5,
                        sample.effective_n() * (from.upper + to.upper) / 2 + 0.5,
                        sample.values()[i]});
    } else {
      const std::size_t end = sample.first_edge_from({(rank - 0.5) / n, (above + 0.5) / n});
      chosen.push_back(
          {rank, above + 1, sample.values()[std::clamp<std::size_t>(end, 1, sample.size()) - 1]});
    }
  }
  return chosen;
}

/// With the ranks whose beta law has each mark's mean and sd.
std::vector<PlottingPoint> points_of(const Marks& marks) {
  std::vector<PlottingPoint> points;
  for (std::size_t j = 0; j < marks.size(); ++j) {
    const Probability p = marks.position(j);
    const double size = p.lower * p.upper / square(marks.scatter[j].sd) - 1;
    points.push_back(
        {std::max(size * p.lower, 0.5), std::max(size * p.upper, 0.5), marks.values[j]});
  }
  return points;
}

/// An exact value stands halfway up its step, and any other step's top at its upper bound.
std::vector<PlottingPoint> points_of_steps(const Observations& sample) {
  const auto n = static_cast<double>(sample.n());
  std::vector<PlottingPoint> points;
  for (const double rank : chosen_ranks(static_cast<double>(sample.size()))) {
    const auto i = static_cast<std::size_t>(rank) - 1;
    const bool at_top = !sample.is_exact(i) && i + 1 < sample.size();
    const Probability p = Window{sample.edge(i), sample.edge(i + 1)}.at(at_top ? 1 : 0.5);
    if (const Interval known = sample.bounds(i); known.upper < infinity) {
      points.push_back({n * p.lower + 1.0 / 3, n * p.upper + 1.0 / 3,
                        at_top ? known.upper : sample.values()[i], false});
    }
  }
  return points;
}

}  // namespace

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

std::vector<PlottingPoint> plotting_points(const Observations& sample) {
  if (sample.complete()) {
    return order_statistics(sample);
  }
  const auto marks = sample.marks({});
  std::vector<PlottingPoint> points =
      marks && marks->size() > 0 ? points_of(*marks) : points_of_steps(sample);
  // The mark at the end of a test would be read as one more failure.
  const std::size_t last = sample.size() - 1;
  if (last > 0 && points.size() > 1 && sample.bounds(last).upper == infinity &&
      points.back().value > sample.bounds(last - 1).upper) {
    points.pop_back();
  }
  return points;
}

QuantilePlot quantile_plot(const Observations& sample, const Law& model, double level) {
  const auto tail = Probability::from_lower((1 - level) / 2);
  QuantilePlot plot;
  for (const PlottingPoint& one : plotting_points(sample)) {
    const auto band = [&](Probability p) {
      return one.ranked ? model.quantile(rank_quantile(one.from_bottom, one.from_top, p))
                        : not_a_number;
    };
    plot.probability.push_back(one.position().lower);
    plot.model.push_back(model.quantile(one.position()));
    plot.observed.push_back(one.value);
    plot.lower.push_back(band(tail));
    plot.upper.push_back(band(tail.mirrored()));
  }
  return plot;
}

}  // namespace wasserfit::detail
