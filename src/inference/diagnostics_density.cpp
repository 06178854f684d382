#include <algorithm>
#include <cmath>

#include "inference/diagnostics_parts.hpp"

namespace wasserfit {
namespace detail {
namespace {

/// The values beyond `low` and `high` are too far from the quartiles to be drawn with the rest.
struct Fences {
  double low = 0;
  double high = 0;
  double spread = 0;
};

Fences fences_of(const Law& law, Window window = {}) {
  constexpr double reach = 6;
  Fences inner;
  // Where the quartiles are tied, go outwards until there is some spread.
  for (int halvings = 2; halvings < 64 && inner.spread == 0; ++halvings) {
    const double tail = std::ldexp(1.0, -halvings);
    inner.low = law.quantile(window.at(Probability::from_lower(tail)));
    inner.high = law.quantile(window.at(Probability::from_upper(tail)));
    inner.spread = inner.high - inner.low;
  }
  return {inner.low - reach * inner.spread, inner.high + reach * inner.spread, inner.spread};
}

/// The step to which sorted values were rounded, or 0 if it is too fine to matter.
double rounding_step(std::span<const double> values) {
  constexpr std::size_t most_distinct = 2000;
  std::vector<double> gaps;
  for (auto at = values.begin(); *at < values.back();) {
    const auto next = std::upper_bound(at, values.end(), *at);
    gaps.push_back(*next - *at);
    if (gaps.size() > most_distinct) {
      return 0;
    }
    at = next;
  }
  if (gaps.empty()) {
    return 0;
  }
  const double step = std::ranges::min(gaps);
  const auto on_grid = [&](double gap) { return std::abs(std::remainder(gap, step)) < step / 20; };
  return std::ranges::all_of(gaps, on_grid) ? step : 0;
}

// Freedman and Diaconis's width. For rounded values it is a whole number of their steps, with the
// edges between them: otherwise the bins hold unequal numbers of steps, and look like a comb.
std::vector<double> bin_edges(std::span<const double> values, double spread, double n) {
  double low = values.front();
  const double high = values.back();
  if (low == high) {
    const double half = low == 0 ? 0.5 : std::abs(low) / 1000;
    return {low - half, std::nextafter(high + half, infinity)};
  }
  double bins = std::clamp(std::ceil((high - low) / spread * std::cbrt(n) / 2), 6.0, 80.0);
  double width = (high - low) / bins;
  if (const double step = rounding_step(values); step > 0) {
    width = step * std::max(1.0, std::round(width / step));
    low -= step / 2;
    bins = std::ceil((high - low) / width);
  }
  std::vector<double> edges{low};
  for (int i = 1; i <= bins; ++i) {
    if (const double edge = low + i * width; edge > edges.back()) {
      edges.push_back(edge);
    }
  }
  edges.resize(std::max<std::size_t>(edges.size(), 2), high);
  edges.back() = std::max(edges.back(), std::nextafter(high, infinity));
  return edges;
}

/// A part of the sample's values, with the first and last moved out to their finite bounds.
Vector outer_bounds(const Observations& sample, std::span<const double> part) {
  const auto first = static_cast<std::size_t>(part.data() - sample.values().data());
  const double low = sample.bounds(first).lower;
  const double high = sample.bounds(first + part.size() - 1).upper;
  Vector values(part.begin(), part.end());
  values.insert(values.begin(), std::isfinite(low) ? low : part.front());
  values.push_back(std::isfinite(high) ? high : part.back());
  return values;
}

Profile profile_of(const Distribution& distribution, const std::vector<double>& probability) {
  Profile profile;
  if (const auto* sample = dynamic_cast<const Observations*>(distribution.law().get())) {
    profile.n = sample->n();
    profile.histogram = histogram_of(*sample);
  } else {
    constexpr double tail = 1e-3;
    const Fences fences = fences_of(*distribution.law());
    profile.curve = curve_of(distribution, std::max(fences.low, distribution.quantile(tail)),
                             std::min(fences.high, distribution.upper_quantile(tail)));
  }
  for (const double p : probability) {
    profile.quantile.push_back(distribution.quantile(p));
  }
  return profile;
}

}  // namespace

Histogram histogram_of(const Observations& sample) {
  const auto x = sample.values();
  const Ranks known = sample.ranks(sample.identified());
  const auto used = x.subspan(known.first, known.last - known.first + 1);
  const Fences fences = fences_of(sample, sample.identified());
  const std::span<const double> near(std::ranges::lower_bound(used, fences.low),
                                     std::ranges::upper_bound(used, fences.high));
  const Vector ends =
      sample.complete() ? Vector() : outer_bounds(sample, near.empty() ? used : near);
  Histogram histogram{
      .edges = bin_edges(sample.complete() ? near : ends, fences.spread, sample.effective_n())};
  const auto& edges = histogram.edges;
  // A step that is an interval spreads evenly over it.
  const auto share_below = [&](double edge) {
    auto i = static_cast<std::size_t>(std::ranges::lower_bound(used, edge) - x.begin());
    i -= i > known.first && sample.bounds(i - 1).upper > edge ? 1U : 0U;
    const auto [lower, upper] = sample.bounds(std::min(i, known.last));
    return i <= known.last && lower < edge && std::isfinite(upper - lower)
               ? Window{sample.edge(i), sample.edge(i + 1)}.at((edge - lower) / (upper - lower))
               : sample.edge(i);
  };
  for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
    histogram.density.push_back((share_below(edges[i + 1]) - share_below(edges[i])) /
                                (edges[i + 1] - edges[i]));
  }
  histogram.below = share_below(edges.front()).lower;
  histogram.above = share_below(edges.back()).upper;
  return histogram;
}

DensityCurve curve_of(const Distribution& distribution, double low, double high) {
  constexpr int steps = 400;
  constexpr double margin = 0.06;
  DensityCurve curve;
  try {
    for (int i = 0; i <= steps; ++i) {
      const double x = std::lerp(low, high, (1 + 2 * margin) * i / steps - margin);
      if (const double density = distribution.density(x); std::isfinite(density)) {
        curve.x.push_back(x);
        curve.density.push_back(density);
      }
    }
  } catch (const Error&) {
    return {};  // It is made of steps, as a family from a reference sample is.
  }
  return curve;
}

}  // namespace detail

ComparisonDiagnostics diagnose_comparison(const Distribution& a, const Distribution& b) {
  constexpr int cells = 200;
  ComparisonDiagnostics result;
  for (int i = 0; i < cells; ++i) {
    result.probability.push_back((i + 0.5) / cells);
  }
  result.a = detail::profile_of(a, result.probability);
  result.b = detail::profile_of(b, result.probability);
  detail::set_axes(result);
  return result;
}

}  // namespace wasserfit
