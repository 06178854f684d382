#include "wasserfit/quantize.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "geometry/best_cells.hpp"
#include "geometry/form.hpp"
#include "geometry/sorted_series.hpp"
#include "numerics/parallel.hpp"
#include "numerics/sum.hpp"
#include "numerics/text.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit {
namespace detail {
namespace {

/// The search takes about 80 bytes for each.
constexpr std::size_t max_distinct = 20'000'000;
/// In the search, the squares of a cell narrower than this share of the range underflow.
constexpr double least_width = 1e-180;

Vector edges_between(std::span<const double> levels) {
  Vector edges;
  for (std::size_t k = 1; k < levels.size(); ++k) {
    // The middle of neighbouring doubles must not be the upper one.
    edges.push_back(std::min(std::midpoint(levels[k - 1], levels[k]),
                             std::nextafter(levels[k], levels[k - 1])));
  }
  return edges;
}

Quantizer quantize_sample(const Observations& sample, std::size_t count,
                          const Execution& execution) {
  std::size_t distinct = 0;
  for_each_run(sample.values(), [&](std::size_t, std::size_t) { ++distinct; });
  if (distinct > max_distinct) {
    fail("there are ", distinct, " distinct values, and the limit is ", max_distinct,
         "; quantize a summary of them");
  }
  Vector values;
  Vector shares;
  values.reserve(distinct);
  shares.reserve(distinct);
  const auto weight_of = [&](std::size_t first, std::size_t end) {
    const auto weights = sample.weights();
    return weights.empty() ? static_cast<double>(end - first)
                           : std::reduce(&weights[first], &weights[end - 1] + 1);
  };
  const double total = weight_of(0, sample.size());
  for_each_run(sample.values(), [&](std::size_t first, std::size_t end) {
    values.push_back(sample.values()[first]);
    shares.push_back(weight_of(first, end) / total);
  });

  const auto cuts = best_cells(values, shares, std::min(count, distinct), execution);
  double widest = 0;
  for (std::size_t k = 1; k < cuts.size(); ++k) {
    widest = std::max(widest, values[cuts[k] - 1] - values[cuts[k - 1]]);
  }
  if (count > 2 && widest > 0 && widest < least_width * (values.back() - values.front())) {
    fail("the values run from ", values.front(), " to ", values.back(),
         ", which drowns the differences of the others; leave out any fill value");
  }
  const double factor = normalising_factor(widest);
  Quantizer result;
  CompensatedSum squares;
  for (std::size_t k = 1; k < cuts.size(); ++k) {
    const double origin = values[std::midpoint(cuts[k - 1], cuts[k] - 1)];
    CompensatedSum share;
    CompensatedSum sum;
    for (std::size_t i = cuts[k - 1]; i < cuts[k]; ++i) {
      share += shares[i];
      sum += shares[i] * ((values[i] - origin) * factor);
    }
    const double level = origin + sum.value() / share.value() / factor;
    for (std::size_t i = cuts[k - 1]; i < cuts[k]; ++i) {
      squares += shares[i] * square((values[i] - level) * factor);
    }
    result.levels.push_back(level);
    result.shares.push_back(share.value());
  }
  result.summary_distance = sample.distance_from_values();
  result.distance =
      std::hypot(std::sqrt(squares.value()) / factor, result.summary_distance.value_or(0));
  if (distinct < count) {
    result.notes.push_back(join("There ", distinct == 1 ? "is" : "are", " only ", distinct,
                                result.summary_distance ? " bucket" : " distinct value",
                                distinct == 1 ? "" : "s", ", and so no more levels."));
  }
  if (sample.holds_logs()) {
    result.notes.emplace_back("The summary holds logarithms, so the levels are logarithms too.");
  }
  return result;
}

/// A law cut at `edges`, with the mean of each cell as its level.
struct LawCells {
  Vector edges;
  Vector densities = {};
  Vector levels = {};
  Vector shares = {};
  /// The share of the variance that the levels do not carry; NaN if a cell is empty.
  double unexplained = 1;

  LawCells(const Law& law, Vector at) : edges(std::move(at)) {
    CompensatedSum rest;
    rest += 1;
    Probability from = impossible;
    double integral_from = 0;
    for (std::size_t k = 0; k <= edges.size(); ++k) {
      const Probability to =
          k < edges.size() && std::isfinite(edges[k]) ? law.cdf(edges[k]) : certain;
      const double integral_to = to.tail() > 0 ? law.integral(to) : 0;
      const double deviation =
          from < to ? (integral_to - integral_from) / (to - from) : not_a_number;
      densities.push_back(to.tail() > 0 ? law.density_at(to) : 0);
      levels.push_back(law.mean() + deviation);
      shares.push_back(to - from);
      rest += -shares.back() * square(deviation / law.sd());
      from = to;
      integral_from = integral_to;
    }
    unexplained = rest.value();
  }

  /// How far edge k lies below the middle of its two levels, where the best edges lie.
  double residual(std::size_t k) const {
    return std::midpoint(levels[k], levels[k + 1]) - edges[k];
  }
  /// The greatest, in units of the gap between those levels.
  double imbalance() const {
    double most = 0;
    for (std::size_t k = 0; k < edges.size(); ++k) {
      most = std::max(most, std::abs(residual(k) / (levels[k + 1] - levels[k])));
    }
    return most;
  }
};

/// Newton's step for the edges. Each moves only its two levels, so the system is tridiagonal.
Vector newton_step(const LawCells& cells) {
  const std::size_t n = cells.edges.size();
  // Half the derivative of a level with respect to one of its edges.
  const auto pull = [&](std::size_t level, std::size_t edge) {
    return cells.densities[edge] * std::abs(cells.edges[edge] - cells.levels[level]) /
           (2 * cells.shares[level]);
  };
  Vector step(n);
  Vector carried(n);
  for (std::size_t k = 0; k < n; ++k) {
    const double below = k > 0 ? pull(k, k - 1) : 0;
    const double pivot = 1 - pull(k, k) - pull(k + 1, k) - (k > 0 ? below * carried[k - 1] : 0);
    carried[k] = k + 1 < n ? pull(k + 1, k + 1) / pivot : 0;
    step[k] = (cells.residual(k) + (k > 0 ? below * step[k - 1] : 0)) / pivot;
  }
  for (std::size_t k = n; k-- > 1;) {
    step[k - 1] += carried[k - 1] * step[k];
  }
  return step;
}

LawCells polished(const Law& law, LawCells cells, const Execution& execution) {
  constexpr int most_steps = 60;
  constexpr double rounding = 1e-14;
  double length = 1;
  for (int i = 0; i < most_steps && length > 1e-3 && cells.imbalance() > 1e-12; ++i) {
    checkpoint(execution, 0);
    Vector edges = newton_step(cells);
    std::ranges::transform(edges, cells.edges, edges.begin(),
                           [=](double step, double edge) { return edge + length * step; });
    LawCells next(law, std::move(edges));
    const double gain = cells.unexplained - next.unexplained;
    if (gain > rounding || (gain > -rounding && next.imbalance() < cells.imbalance())) {
      cells = std::move(next);
      length = std::min(2 * length, 1.0);
    } else {
      length /= 4;
    }
  }
  return cells;
}

// The best levels of a fine sample lie beside the global optimum, which Newton's method then meets.
Quantizer quantize_law(const Distribution& distribution, std::size_t count,
                       const Execution& execution) {
  const Law& law = *distribution.law();
  if (!std::isfinite(law.sd())) {
    fail("the variance is infinite, so all levels are infinitely far; quantize a sample instead");
  }
  const Sample fine =
      as_sample(distribution, std::clamp<std::size_t>(64 * count, 20'000, 1'000'000));
  Quantizer result = quantize_sample(fine.data(), count, execution);
  const LawCells cells = polished(law, {law, edges_between(result.levels)}, execution);
  if (std::isnan(cells.unexplained)) {
    fail("a double cannot tell ", count, " levels of this distribution apart; ask for fewer");
  }
  result.levels = cells.levels;
  result.shares = cells.shares;
  result.distance = law.sd() * std::sqrt(std::max(cells.unexplained, 0.0));
  if (cells.imbalance() > 1e-2) {
    result.notes.emplace_back(
        "The outer levels lie further into a tail than the search could follow, so others may be "
        "nearer.");
  }
  return result;
}

/// A family's standard member is quantised in its place, so that a large loc costs no digits.
Quantizer quantize_model(const Distribution& distribution, std::size_t count,
                         const Execution& execution) {
  const auto placed = shared_shape({distribution});
  if (!placed) {
    return quantize_law(distribution, count, execution);
  }
  Quantizer result = quantize_law(distribution_of(placed->standard), count, execution);
  for (double& level : result.levels) {
    level = placed->locs[0] + placed->scales[0] * level;
  }
  result.distance *= placed->scales[0];
  return result;
}

// Without a branch, which would be mispredicted half the time.
std::size_t edges_below(std::span<const double> edges, double x) {
  std::size_t below = 0;
  for (std::size_t left = edges.size() + 1; left > 1; left -= left / 2) {
    below += edges[below + left / 2 - 1] < x ? left / 2 : 0;
  }
  return below;
}

void check_quantizer(const Quantizer& quantizer, std::size_t values, std::size_t room) {
  if (quantizer.edges.size() + 1 != quantizer.levels.size() ||
      quantizer.levels.size() > max_levels) {
    fail("a quantizer needs up to ", max_levels, " levels, and an edge between each two");
  }
  check_room(values, room);
}

}  // namespace
}  // namespace detail

Quantizer quantize(const Distribution& distribution, std::size_t levels,
                   const Execution& execution) {
  using namespace detail;
  if (levels < 1 || levels > max_levels) {
    fail("`levels` must lie between 1 and ", max_levels, ", not ", levels);
  }
  Quantizer result = sample_of(distribution) || form_of(distribution).smooth.empty()
                         ? quantize_sample(as_sample(distribution).data(), levels, execution)
                         : quantize_model(distribution, levels, execution);
  result.edges = edges_between(result.levels);
  return result;
}

void Quantizer::encode(std::span<const double> values, std::span<std::uint16_t> codes) const {
  detail::check_quantizer(*this, values.size(), codes.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i])) {
      detail::fail("the value at index ", i, " is NaN, which has no code; leave it out");
    }
    codes[i] = static_cast<std::uint16_t>(detail::edges_below(edges, values[i]));
  }
}

void Quantizer::apply(std::span<const double> values, std::span<double> rounded) const {
  detail::check_quantizer(*this, values.size(), rounded.size());
  std::ranges::transform(values, rounded.begin(), [this](double x) {
    return std::isnan(x) ? x : levels[detail::edges_below(edges, x)];
  });
}

}  // namespace wasserfit
