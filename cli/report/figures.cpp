#include "report/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "output/text.hpp"
#include "report/chart.hpp"
#include "report/html.hpp"

namespace wasserfit::cli {
namespace {

using enum Pen::Mark;
using Numbers = std::vector<double>;

constexpr double padding = 0.04;

std::string figure_of(const Chart& chart, std::string_view heading, std::string_view caption) {
  return html::figure(heading, chart.svg(heading), caption);
}

/// Logarithmic where a long upper tail would press most of the values against the other axis.
Axis value_axis(Extent extent, double median, std::string title) {
  if (extent.low > 0 && extent.high / 100 > median) {
    return Axis::logarithmic({extent.low / 1.3, std::min(extent.high * 1.3, 1e308)},
                             std::move(title));
  }
  return Axis::linear(extent.padded(padding), std::move(title));
}

double middle_of(const Numbers& values) { return values[values.size() / 2]; }

/// A curve may have a pole, so that its top few points may not set the scale alone.
double height_of(const Histogram& histogram, const DensityCurve& curve) {
  Numbers sorted = curve.density;
  std::ranges::sort(sorted);
  Extent extent = Extent{0, 0}.cover(histogram.density);
  if (!sorted.empty()) {
    extent.cover(sorted[sorted.size() * 49 / 50]);
  }
  return extent.stretch(sorted, 0.5).high * (1 + padding);
}

void draw_histogram(Chart& chart, const Histogram& histogram, const Pen& pen) {
  Numbers x;
  Numbers y;
  for (std::size_t i = 0; i < histogram.density.size(); ++i) {
    x.insert(x.end(), 2, histogram.edges[i]);
    x.insert(x.end(), 2, histogram.edges[i + 1]);
    y.insert(y.end(), {0, histogram.density[i], histogram.density[i], 0});
  }
  chart.draw(pen, x, y);
  chart.draw({hairline, pen.colour}, x, y);
}

std::string beyond(const Histogram& histogram, std::string_view whose) {
  const double share = histogram.below + histogram.above;
  return share == 0
             ? ""
             : fmt::format(" The farthest {} of {} are not drawn.", percent_text(share), whose);
}

std::string density_figure(const Diagnostics& d, const std::string& unit) {
  Chart chart(Axis::linear(Extent().cover(d.histogram.edges).cover(d.curve.x), unit),
              Axis::linear({0, height_of(d.histogram, d.curve)}, "density"));
  draw_histogram(chart, d.histogram, {area, colour::soft, "observed"});
  chart.draw({line, colour::blue, "fitted model"}, d.curve.x, d.curve.density);
  return figure_of(
      chart, "Density",
      "The fitted density over the histogram of the values." + beyond(d.histogram, "the values"));
}

/// One column of the order statistics, with NaN for those on the other side of the trim.
Numbers only(bool kept, const Diagnostics& d, Numbers values) {
  const auto inside = [&](double p) { return p >= d.trim.low && p <= 1 - d.trim.high; };
  // A narrow window may fall between two plotting positions.
  const bool all_kept = std::ranges::none_of(d.qq.probability, inside);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (kept != (all_kept || inside(d.qq.probability[i]))) {
      values[i] = std::nan("");
    }
  }
  return values;
}

std::string draw_observations(Chart& chart, const Diagnostics& d, const Numbers& x,
                              const Numbers& y) {
  chart.draw({dots, colour::ink, "observed"}, x, only(true, d, y));
  chart.draw({dots, colour::orange, "trimmed"}, x, only(false, d, y));
  return d.trim.low + d.trim.high > 0 ? " Trimmed values may lie outside the picture." : "";
}

std::string qq_figure(const Diagnostics& d, const std::string& unit) {
  const QuantilePlot& qq = d.qq;
  const Extent x = Extent().cover(only(true, d, qq.model)).stretch(qq.model, 0.5);
  const Extent y = Extent()
                       .cover(only(true, d, qq.observed))
                       .cover(x.low)
                       .cover(x.high)
                       .stretch(qq.observed, 0.5);
  // One kind of scale for both axes, so that the diagonal is straight.
  const bool log = y.low > 0 && y.high / 100 > middle_of(qq.observed) && x.high / 10 > x.low;
  const double median = log ? 0 : y.high;
  Chart chart(value_axis(x, median, "model's quantile"),
              log ? value_axis(y, median, unit) : Axis::linear(y.padded(padding), unit));
  const std::string level = exact_percent_text(d.level);
  chart.band({area, colour::blue, level + " band"}, qq.model, qq.lower, qq.upper);
  chart.draw({line, colour::blue, "perfect fit"}, qq.model, qq.model);
  const std::string trimmed = draw_observations(chart, d, qq.model, qq.observed);
  return figure_of(
      chart, "Quantiles (Q–Q)",
      fmt::format("Sorted values against the model's quantiles. If they were drawn from "
                  "the fitted model, each would fall in the band {} of the time.{}",
                  level, trimmed));
}

std::string return_level_figure(const Diagnostics& d, const std::string& unit) {
  const ReturnLevels& r = d.return_levels;
  const auto present = [](double value) { return !std::isnan(value); };
  const auto open = [](double value) { return std::isinf(value); };
  const bool corrected = std::ranges::any_of(r.corrected, present);
  Extent y = Extent().cover(only(true, d, r.observed)).cover(r.estimate.back());
  y.stretch(r.observed, 0.5);
  y.high = Extent(y).stretch(r.corrected, 1).stretch(r.upper, 0.3).high;
  Chart chart(Axis::logarithmic({0.93, std::min(r.period.back(), 1e308)}, "return period T"),
              value_axis(y, middle_of(r.observed), unit));
  chart.band({area, colour::blue, exact_percent_text(d.level) + " interval"}, r.period, r.lower,
             r.upper);
  chart.draw({line, colour::blue, "corrected"}, r.period, r.corrected);
  chart.draw({corrected ? dashes : line, colour::blue, corrected ? "plain" : "plain estimate"},
             r.period, r.estimate);
  std::string caption =
      "The level that one in T observations exceeds, against T. For annual maxima, T is in years.";
  caption += draw_observations(chart, d, r.observed_period, r.observed);
  if (std::ranges::any_of(r.lower, open) || std::ranges::any_of(r.upper, open)) {
    caption += " The interval is open: the data set no limit on one side.";
  }
  return figure_of(chart, "Return levels", caption);
}

// The model stands on y = 0, and the observations lie in a row below it.
std::string transport_figure(const Diagnostics& d, const std::string& unit) {
  const TransportPlot& t = d.transport;
  const double top = height_of({}, d.curve);
  const double row = top > 0 ? -0.9 * top : -1;
  const Extent x = Extent().cover(d.histogram.edges).cover(d.curve.x);
  Chart chart(Axis::linear(x, unit), Axis::blank({1.06 * row, top}));
  for (std::size_t i = 0; i + 1 < t.edges.size() && !d.curve.x.empty(); ++i) {
    const auto height_at = [&](double at) {
      const auto next = std::lower_bound(d.curve.x.begin(), d.curve.x.end() - 1, at);
      return d.curve.density[static_cast<std::size_t>(next - d.curve.x.begin())];
    };
    const double from = std::clamp(t.edges[i], x.low, x.high);
    const double to = std::clamp(t.edges[i + 1], x.low, x.high);
    Numbers outline{from, from};
    std::ranges::copy_if(d.curve.x, std::back_inserter(outline),
                         [&](double at) { return at > from && at < to; });
    outline.insert(outline.end(), {to, to});
    Numbers heights(outline.size());
    std::transform(outline.begin() + 1, outline.end() - 1, heights.begin() + 1, height_at);
    chart.draw({area, i % 2 == 0 ? "#003f8a" : "#cfe5f8", i == 0 ? "cells" : ""}, outline, heights);
  }
  chart.draw({line, colour::blue, "fitted model"}, d.curve.x, d.curve.density);
  chart.links({hairline, colour::soft}, t.model, 0, t.observed, row);
  chart.draw({dots, colour::ink, "observed"}, t.observed, Numbers(t.observed.size(), row));
  const bool single = t.observed == d.qq.observed;
  return figure_of(
      chart, "Transport",
      fmt::format("The model in {} cells of equal probability, each joined to {}. Upright lines "
                  "mean that little has to move.",
                  t.model.size(), single ? "its observation" : "the median of its observations"));
}

}  // namespace

std::string fit_figures(const Diagnostics& diagnostics, const std::string& unit) {
  const std::string fitted = diagnostics.log ? "ln " + unit : unit;
  return density_figure(diagnostics, fitted) + qq_figure(diagnostics, fitted) +
         return_level_figure(diagnostics, unit) + transport_figure(diagnostics, fitted);
}

std::string ranking_figure(const Ranking& ranking) {
  Numbers distances;
  for (const Candidate& candidate : ranking.fits) {
    if (candidate.fit) {
      distances.push_back(candidate.fit->distance);
    }
  }
  if (distances.empty()) {
    return "";
  }
  const auto rows = static_cast<double>(distances.size());
  const double longest = Extent{0, 0}.cover(distances).high;
  const double end = longest > 0 ? longest : 1;
  Chart chart(Axis::linear({0, 1.5 * end}, "distance"), Axis::blank({-rows, 0}), 23 * rows, 290);
  for (std::size_t i = 0; i < distances.size(); ++i) {
    const std::string& name = ranking.fits[i].family.name();
    const bool chosen = name == ranking.recommended;
    const double y = -0.5 - static_cast<double>(i);
    const double length = std::min(distances[i], end);
    const Numbers x{0, length, length, 0, 0};
    const Numbers outline{y - 0.32, y - 0.32, y + 0.32, y + 0.32, y - 0.32};
    const auto fill = chosen ? colour::blue : colour::soft;
    chart.draw({area, fill, chosen ? "recommended" : ""}, x, outline);
    chart.draw({chosen ? line : hairline, fill}, x, outline);
    chart.write(length, y, html::escape(name, 20), chosen ? colour::blue : colour::ink);
  }
  return figure_of(chart, "Families by distance",
                   "Shorter is closer. A family with more parameters is nearly always closer, so "
                   "the closest need not be the one to use.");
}

std::string comparison_figures(const ComparisonDiagnostics& diagnostics, const std::string& unit) {
  const auto& [probability, a, b] = diagnostics;
  Chart density(
      Axis::linear(Extent()
                       .cover(a.histogram.edges)
                       .cover(a.curve.x)
                       .cover(b.histogram.edges)
                       .cover(b.curve.x)
                       .padded(0.01),
                   unit),
      Axis::linear({0, std::max(height_of(a.histogram, a.curve), height_of(b.histogram, b.curve))},
                   "density"));
  draw_histogram(density, a.histogram, {area, colour::blue, "A"});
  density.draw({line, colour::blue, "A"}, a.curve.x, a.curve.density);
  draw_histogram(density, b.histogram, {area, colour::orange, "B"});
  density.draw({line, colour::orange, "B"}, b.curve.x, b.curve.density);

  const Extent both = Extent().cover(a.quantile).cover(b.quantile);
  const double median = std::max(middle_of(a.quantile), middle_of(b.quantile));
  Chart quantiles(Axis::linear({0, 1}, "probability"), value_axis(both, median, unit));
  quantiles.band({area, colour::grey}, probability, a.quantile, b.quantile);
  quantiles.draw({line, colour::blue, "A"}, probability, a.quantile);
  quantiles.draw({line, colour::orange, "B"}, probability, b.quantile);

  Chart qq(value_axis(both, median, "quantile of A"), value_axis(both, median, "quantile of B"));
  const std::array ends{both.low, both.high};
  qq.draw({dashes, colour::soft, "no difference"}, ends, ends);
  qq.draw({dots, colour::ink, "equal probability"}, a.quantile, b.quantile);

  constexpr std::size_t stride = 5;
  Numbers from;
  Numbers to;
  for (std::size_t i = stride / 2; i < probability.size(); i += stride) {
    from.push_back(a.quantile[i]);
    to.push_back(b.quantile[i]);
  }
  Chart transport(value_axis(Extent().cover(from).cover(to), median, unit),
                  Axis::blank({-0.06, 1.06}));
  transport.links({hairline, colour::soft}, from, 1, to, 0);
  transport.draw({dots, colour::blue, "A"}, from, Numbers(from.size(), 1));
  transport.draw({dots, colour::orange, "B"}, to, Numbers(to.size(), 0));

  return figure_of(density, "Density",
                   "A sample is drawn as a histogram, and a model as a curve." +
                       beyond(a.histogram, "A's values") + beyond(b.histogram, "B's values")) +
         figure_of(
             quantiles, "Quantile functions",
             fmt::format("The distance is the root mean square of the gap between the curves. "
                         "The outer {} at each end counts too, but is not drawn.",
                         exact_percent_text(probability.front()))) +
         figure_of(
             qq, "Quantiles (Q–Q)",
             "This is the optimal map from A to B. A shift moves it off the diagonal, a change "
             "of spread tilts it, and a change of shape bends it.") +
         figure_of(transport, "Transport",
                   fmt::format("Each line carries one of {} equal shares of A to its place in B.",
                               from.size()));
}

}  // namespace wasserfit::cli
