#include "report/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/html.hpp"
#include "report/plot.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

using enum Pen::Mark;
using Numbers = std::vector<double>;

std::string figure_of(const Plot& plot, std::string_view heading, std::string_view caption) {
  return fmt::format("<figure>\n<h3>{}</h3>\n{}<figcaption>{}</figcaption>\n</figure>\n", heading,
                     plot.svg(heading), caption);
}

Plot plot_of(const auto& figure, const std::string& x_title, const std::string& y_title) {
  return {Axis::ticked(figure.x_axis, x_title), Axis::ticked(figure.y_axis, y_title)};
}

void draw_histogram(Plot& plot, const Histogram& histogram, const Pen& pen) {
  Numbers x;
  Numbers y;
  for (std::size_t i = 0; i < histogram.density.size(); ++i) {
    x.insert(x.end(), 2, histogram.edges[i]);
    x.insert(x.end(), 2, histogram.edges[i + 1]);
    y.insert(y.end(), {0, histogram.density[i], histogram.density[i], 0});
  }
  plot.draw(pen, x, y);
  plot.draw({hairline, pen.colour}, x, y);
}

std::string beyond(const Histogram& histogram, std::string_view whose) {
  const double share = histogram.below + histogram.above;
  return share == 0
             ? ""
             : fmt::format(" The farthest {} of {} are not drawn.", percent_text(share), whose);
}

std::string density_figure(const Diagnostics& d, const std::string& unit) {
  Plot plot = plot_of(d.histogram, unit, "density");
  draw_histogram(plot, d.histogram, {area, colour::soft, "observed"});
  plot.draw({line, colour::blue, "fitted model"}, d.curve.x, d.curve.density);
  return figure_of(
      plot, "Density",
      "The fitted density over the histogram of the values." + beyond(d.histogram, "the values"));
}

std::string draw_observations(Plot& plot, const Diagnostics& d, const Numbers& x, Numbers kept) {
  Numbers trimmed = kept;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    (d.qq.trimmed[i] ? kept : trimmed)[i] = std::nan("");
  }
  plot.draw({dots, colour::ink, "observed"}, x, kept);
  plot.draw({dots, colour::orange, "trimmed"}, x, trimmed);
  return d.trim.low + d.trim.high > 0 ? " Trimmed values may lie outside the picture." : "";
}

std::string qq_figure(const Diagnostics& d, const std::string& unit) {
  const QuantilePlot& qq = d.qq;
  Plot plot = plot_of(qq, "model's quantile", unit);
  const std::string level = exact_percent_text(d.level);
  plot.band({area, colour::blue, level + " band"}, qq.model, qq.lower, qq.upper);
  plot.draw({line, colour::blue, "perfect fit"}, qq.model, qq.model);
  const std::string trimmed = draw_observations(plot, d, qq.model, qq.observed);
  return figure_of(
      plot, "Quantiles (Q–Q)",
      fmt::format("Sorted values against the model's quantiles. If they were drawn from "
                  "the fitted model, each would fall in the band {} of the time.{}",
                  level, trimmed));
}

std::string return_level_figure(const Diagnostics& d, const std::string& unit) {
  const ReturnLevels& r = d.return_levels;
  const auto present = [](double value) { return !std::isnan(value); };
  const auto open = [](double value) { return std::isinf(value); };
  const bool corrected = std::ranges::any_of(r.corrected, present);
  Plot plot = plot_of(r, "return period T", unit);
  plot.band({area, colour::blue, exact_percent_text(d.level) + " interval"}, r.period, r.lower,
            r.upper);
  plot.draw({line, colour::blue, "corrected"}, r.period, r.corrected);
  plot.draw({corrected ? dashes : line, colour::blue, corrected ? "plain" : "plain estimate"},
            r.period, r.estimate);
  std::string caption = "Against T, " + r.meaning + ".";
  caption += draw_observations(plot, d, r.observed_period, r.observed);
  if (std::ranges::any_of(r.lower, open) || std::ranges::any_of(r.upper, open)) {
    caption += " The interval is open: the data set no limit on one side.";
  }
  return figure_of(plot, "Return levels", caption);
}

// The model stands on y = 0, and the observations lie in a row below it.
std::string transport_figure(const Diagnostics& d, const std::string& unit) {
  const TransportPlot& t = d.transport;
  const double top = t.y_axis.high;
  const double row = top > 0 ? -0.9 * top : -1;
  const AxisRange& x = d.histogram.x_axis;
  Plot plot(Axis::ticked(x, unit), Axis::blank({1.06 * row, top}));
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
    plot.draw({area, i % 2 == 0 ? "#003f8a" : "#cfe5f8", i == 0 ? "cells" : ""}, outline, heights);
  }
  plot.draw({line, colour::blue, "fitted model"}, d.curve.x, d.curve.density);
  plot.links({hairline, colour::soft}, t.model, 0, t.observed, row);
  plot.draw({dots, colour::ink, "observed"}, t.observed, Numbers(t.observed.size(), row));
  const bool single = t.observed == d.qq.observed;
  return figure_of(
      plot, "Transport",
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
  double longest = 0;
  for (const Candidate& candidate : ranking.fits) {
    if (candidate.fit) {
      distances.push_back(candidate.fit->distance);
      longest = std::isfinite(distances.back()) ? std::max(longest, distances.back()) : longest;
    }
  }
  if (distances.empty()) {
    return "";
  }
  const auto rows = static_cast<double>(distances.size());
  const double end = longest > 0 ? longest : 1;
  Plot plot(Axis::ticked({0, 1.5 * end}, "distance"), Axis::blank({-rows, 0}), 23 * rows, 290);
  for (std::size_t i = 0; i < distances.size(); ++i) {
    const std::string& name = ranking.fits[i].family.name();
    const bool chosen = name == ranking.recommended;
    const double y = -0.5 - static_cast<double>(i);
    const double length = std::min(distances[i], end);
    const Numbers x{0, length, length, 0, 0};
    const Numbers outline{y - 0.32, y - 0.32, y + 0.32, y + 0.32, y - 0.32};
    const auto fill = chosen ? colour::blue : colour::soft;
    plot.draw({area, fill, chosen ? "recommended" : ""}, x, outline);
    plot.draw({chosen ? line : hairline, fill}, x, outline);
    plot.write(length, y, html::escape(name, 20), chosen ? colour::blue : colour::ink);
  }
  return figure_of(plot, "Families by distance",
                   "Shorter is closer. A family with more parameters is nearly always closer, so "
                   "the closest need not be the one to use.");
}

std::string comparison_figures(const ComparisonDiagnostics& diagnostics, const std::string& unit) {
  const auto& [probability, a, b] = diagnostics;
  Plot density = plot_of(a.histogram, unit, "density");
  draw_histogram(density, a.histogram, {area, colour::blue, "A"});
  density.draw({line, colour::blue, "A"}, a.curve.x, a.curve.density);
  draw_histogram(density, b.histogram, {area, colour::orange, "B"});
  density.draw({line, colour::orange, "B"}, b.curve.x, b.curve.density);

  const AxisRange& values = a.quantile_axis;
  Plot quantiles(Axis::ticked({0, 1}, "probability"), Axis::ticked(values, unit));
  quantiles.band({area, colour::grey}, probability, a.quantile, b.quantile);
  quantiles.draw({line, colour::blue, "A"}, probability, a.quantile);
  quantiles.draw({line, colour::orange, "B"}, probability, b.quantile);

  Plot qq(Axis::ticked(values, "quantile of A"), Axis::ticked(values, "quantile of B"));
  const std::array ends{values.low, values.high};
  qq.draw({dashes, colour::soft, "no difference"}, ends, ends);
  qq.draw({dots, colour::ink, "equal probability"}, a.quantile, b.quantile);

  constexpr std::size_t stride = 5;
  Numbers from;
  Numbers to;
  for (std::size_t i = stride / 2; i < probability.size(); i += stride) {
    from.push_back(a.quantile[i]);
    to.push_back(b.quantile[i]);
  }
  Plot transport(Axis::ticked(values, unit), Axis::blank({-0.06, 1.06}));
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
