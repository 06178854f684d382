#include <algorithm>
#include <cmath>
#include <numeric>

#include "inference/diagnostics_parts.hpp"
#include "inference/extent.hpp"

namespace wasserfit::detail {
namespace {

/// A curve may have a pole, so that its top few points may not set the scale alone.
double density_height(const Histogram& histogram, const DensityCurve& curve) {
  std::vector<double> sorted = curve.density;
  std::ranges::sort(sorted);
  Extent extent = Extent{0, 0}.cover(histogram.density);
  if (!sorted.empty()) {
    extent.cover({sorted[sorted.size() * 49 / 50]});
  }
  return extent.stretch(sorted, 0.5).high * (1 + axis_margin);
}

/// Of one column of the order statistics: those that the fit used.
Extent untrimmed(const QuantilePlot& qq, const std::vector<double>& values) {
  Extent extent;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!qq.trimmed[i]) {
      extent.cover({values[i]});
    }
  }
  return extent;
}

/// The first of the probabilities at which the whole band has passed x, or else the last.
std::size_t place_beyond(const LifePlot& life, double x) {
  std::size_t i = 0;
  while (i + 1 < life.probability.size() && !(std::fmin(life.lower[i], life.estimate[i]) > x)) {
    ++i;
  }
  return i;
}

void set_life_axes(LifePlot& life) {
  Extent values = Extent().cover(life.step_x).cover(life.observed);
  // A stray value would squash the survival curve; the papers still show it.
  if (values.low >= 0 && life.estimate.back() > 0) {
    values.high = std::min(values.high, 3 * life.estimate.back());
  }
  const Extent shown = Extent(values).cover({0}).stretch(life.estimate, 0.5);
  life.value_axis = {values.low >= 0 ? 0 : shown.low, shown.linear(axis_margin).high};
  const double least = 1 - life.probability[place_beyond(life, life.value_axis.high)];
  life.survival_axis = Extent{least, 1}.cover(life.step_survival).linear(axis_margin / 2);
  // The curve may run far beyond the data, or below zero.
  constexpr double most_beyond = 100;
  const Extent points = Extent().cover(life.observed);
  const Extent curve = Extent(points).cover(life.estimate);
  for (Paper& paper : life.papers) {
    paper.x_axis = Extent{std::max(curve.low, points.low / most_beyond),
                          std::min(curve.high, points.high * most_beyond)}
                       .axis(true);
    const Extent marks = Extent().cover(paper.observed_y).stretch(paper.y, 0.05);
    paper.y_axis = Extent(marks)
                       .cover({paper.y.front(), paper.y[place_beyond(life, paper.x_axis.high)]})
                       .linear(0);
  }
}

/// By value, since the Q-Q plot need not hold the same observations, as with a mass at zero.
void mark_trimmed(ReturnLevels& levels, const QuantilePlot& qq, bool log) {
  Extent kept{-infinity, infinity};
  for (std::size_t i = 1; i < qq.trimmed.size(); ++i) {
    if (qq.trimmed[i - 1] != qq.trimmed[i]) {
      const double cut = std::midpoint(qq.observed[i - 1], qq.observed[i]);
      (qq.trimmed[i] ? kept.high : kept.low) = log ? std::exp(cut) : cut;
    }
  }
  for (const double value : levels.observed) {
    levels.trimmed.push_back(value < kept.low || value > kept.high);
  }
}

/// It holds the whole band, unless that would leave the values only a sliver.
AxisRange level_axis(const ReturnLevels& levels, bool fit_of_logs) {
  const auto positive = [](std::vector<double> values) {
    std::erase_if(values, [](double value) { return !(value > 0); });
    return values;
  };
  std::vector<double> core{levels.estimate.back()};
  for (std::size_t i = 0; i < levels.observed.size(); ++i) {
    core.insert(core.end(), levels.trimmed[i] ? 0 : 1, levels.observed[i]);
  }
  std::vector<double> band = levels.lower;
  for (const std::vector<double>* curve : {&levels.upper, &levels.corrected}) {
    band.insert(band.end(), curve->begin(), curve->end());
  }
  const Extent values = Extent().cover(core);
  const Extent above_zero = Extent().cover(positive(core));
  // Zeros fall off a logarithmic axis, which is no loss unless the low end is the subject.
  const bool may_be_log = above_zero.low < above_zero.high &&
                          (values.low > 0 || (values.low == 0 && levels.tail == Tail::upper));
  const bool squashed = Extent(values).cover(band).high / 10 > values.high;
  if (!may_be_log || !(fit_of_logs || squashed || above_zero.high / 100 >= above_zero.low)) {
    return Extent(values)
        .stretch(band, 9)
        .cover(Extent(values).stretch(levels.observed, 0.5).ends())
        .axis(false);
  }
  // The common end of a model may run down to 0, far under all the values.
  const double floor = above_zero.low / (levels.tail == Tail::upper ? 3 : 1e4);
  const double most_above = std::max(50.0, above_zero.high / above_zero.low);
  const double ceiling = above_zero.high * (levels.tail == Tail::upper ? most_above : 3);
  band = positive(band);
  for (double& value : band) {
    value = std::isinf(value) ? value : std::clamp(value, floor, ceiling);
  }
  return Extent(above_zero).cover(band).axis(true);
}

}  // namespace

void set_axes(QuantilePlot& qq, Trim trim) {
  const auto inside = [&](double p) { return p >= trim.low && p <= 1 - trim.high; };
  // A narrow window may fall between two plotting positions.
  const bool any_inside = std::ranges::any_of(qq.probability, inside);
  for (const double p : qq.probability) {
    qq.trimmed.push_back(any_inside && !inside(p));
  }
  const Extent x = untrimmed(qq, qq.model).stretch(qq.model, 0.5);
  const Extent y = untrimmed(qq, qq.observed).cover({x.low, x.high}).stretch(qq.observed, 0.5);
  // One kind of scale for both axes, so that the diagonal is straight.
  const bool log = y.long_tailed(qq.observed) && x.high / 10 > x.low;
  qq.x_axis = x.axis(log);
  // The band too, as far as leaves the values most of the picture.
  const Extent band{log ? y.low : untrimmed(qq, qq.lower).low, untrimmed(qq, qq.upper).high};
  const bool banded = band.low < band.high;
  qq.y_axis = (banded ? Extent(y).stretch(band.ends(), 0.6) : y).axis(log);
}

void set_axes(Diagnostics& diagnostics) {
  Histogram& histogram = diagnostics.histogram;
  histogram.x_axis = Extent().cover(histogram.edges).cover(diagnostics.curve.x).linear(0);
  histogram.y_axis = {0, density_height(histogram, diagnostics.curve)};
  diagnostics.transport.y_axis = {0, density_height({}, diagnostics.curve)};
  set_axes(diagnostics.qq, diagnostics.trim);
  if (!diagnostics.life.probability.empty()) {
    set_life_axes(diagnostics.life);
  }

  ReturnLevels& levels = diagnostics.return_levels;
  mark_trimmed(levels, diagnostics.qq, diagnostics.log);
  levels.x_axis = {0.93 * levels.period.front() / 1.01,
                   std::min(levels.period.back(), highest_on_log_axis), true};
  levels.y_axis = level_axis(levels, diagnostics.log);
}

void set_axes(ComparisonDiagnostics& diagnostics) {
  auto& [probability, a, b] = diagnostics;
  Extent x = Extent().cover(a.histogram.edges).cover(a.curve.x);
  a.histogram.x_axis = b.histogram.x_axis =
      x.cover(b.histogram.edges).cover(b.curve.x).linear(0.01);
  a.histogram.y_axis = b.histogram.y_axis = {
      0, std::max(density_height(a.histogram, a.curve), density_height(b.histogram, b.curve))};
  const Extent both = Extent().cover(a.quantile).cover(b.quantile);
  a.quantile_axis = b.quantile_axis =
      both.axis(both.long_tailed(a.quantile) && both.long_tailed(b.quantile));
}

}  // namespace wasserfit::detail
