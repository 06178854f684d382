#include "report/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/life_figures.hpp"
#include "report/plot.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

using enum Pen::Mark;
using Numbers = std::vector<double>;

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
  return plot.figure("Density", "The fitted density over the histogram of the values" +
                                    (d.complete ? "." + beyond(d.histogram, "the values")
                                                : ", in the range that they identify."));
}

std::string draw_observations(Plot& plot, const Numbers& x, Numbers kept,
                              const std::vector<bool>& cut) {
  Numbers trimmed = kept;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    (i < cut.size() && cut[i] ? kept : trimmed)[i] = std::nan("");
  }
  plot.draw({dots, colour::ink, "observed"}, x, kept);
  plot.draw({dots, colour::orange, "trimmed"}, x, trimmed);
  return std::ranges::count(cut, true) > 0 ? " Trimmed values may lie outside the picture." : "";
}

/// What the picture cannot show of the band and of the values.
std::string unseen_levels(const ReturnLevels& r) {
  const auto any_bound = [&](const auto& test) {
    return std::ranges::any_of(r.lower, test) || std::ranges::any_of(r.upper, test);
  };
  const bool lower = r.tail == Tail::lower;
  std::string text;
  if (any_bound([](double value) { return std::isinf(value); })) {
    text += " The interval is open: it has no limit on one side.";
  } else if (lower ? r.lower.back() < r.y_axis.low : r.upper.back() > r.y_axis.high) {
    text += fmt::format(" At the longest period the interval reaches {}, outside the picture.",
                        number_text(lower ? r.lower.back() : r.upper.back()));
  }
  if (r.y_axis.log && std::ranges::count(r.observed, 0.0) > 0) {
    text += " The zeros have no place on this logarithmic axis.";
  }
  return text;
}

std::string return_level_figure(const Diagnostics& d, const std::string& unit) {
  const ReturnLevels& r = d.return_levels;
  const bool corrected =
      std::ranges::any_of(r.corrected, [](double value) { return !std::isnan(value); });
  Plot plot = plot_of(r, "return period T", unit);
  std::vector<Tick> chances;
  chances.reserve(r.chance.size());
  for (std::size_t i = 0; i < r.chance.size(); ++i) {
    chances.push_back({r.chance_period[i], exact_percent_text(r.chance[i])});
  }
  plot.set_top_axis(Axis::with_ticks(r.x_axis, r.chance_meaning, std::move(chances)));
  plot.band({area, colour::blue, exact_percent_text(d.level) + " interval"}, r.period, r.lower,
            r.upper);
  plot.draw({line, colour::blue, "corrected"}, r.period, r.corrected);
  plot.draw({corrected ? dashes : line, colour::blue, corrected ? "plain" : "plain estimate"},
            r.period, r.estimate);
  const std::string trimmed = draw_observations(plot, r.observed_period, r.observed, r.trimmed);
  return plot.figure(r.tail == Tail::lower ? "Low return levels" : "Return levels",
                     "Against T, " + r.meaning + "." + trimmed + unseen_levels(r));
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
  return plot.figure(
      "Transport",
      fmt::format("The model in {} cells of equal probability, each joined to {}. Upright lines "
                  "mean that little has to move.",
                  t.model.size(), single ? "its observation" : "the median of its observations"));
}

}  // namespace

std::string qq_figure(const QuantilePlot& qq, double level, std::string_view heading,
                      std::string_view subject, const std::string& unit) {
  Plot plot = plot_of(qq, "model's quantile", unit);
  const std::string percent = exact_percent_text(level);
  plot.band({area, colour::blue, percent + " band"}, qq.model, qq.lower, qq.upper);
  plot.draw({line, colour::blue, "perfect fit"}, qq.model, qq.model);
  const std::string trimmed = draw_observations(plot, qq.model, qq.observed, qq.trimmed);
  const bool banded = std::ranges::any_of(qq.lower, [](double x) { return !std::isnan(x); });
  return plot.figure(
      heading, fmt::format("Sorted {} against the model's quantiles.{}{}", subject,
                           banded ? " If they were drawn from the fitted model, each would fall "
                                    "in the band " +
                                        percent + " of the time."
                                  : "",
                           trimmed));
}

std::string fit_figures(const Diagnostics& diagnostics, const std::string& unit) {
  const std::string fitted = diagnostics.log ? "ln " + unit : unit;
  const std::vector<Paper>& papers = diagnostics.life.papers;
  const auto on_paper = [&](std::size_t i) {
    return i < papers.size() ? paper_figure(diagnostics, papers[i], unit) : "";
  };
  const std::string qq =
      qq_figure(diagnostics.qq, diagnostics.level, "Quantiles (Q–Q)", "values", fitted);
  const std::string figures =
      diagnostics.life_study ? on_paper(0) + survival_figure(diagnostics, unit) + on_paper(1) + qq
                             : return_level_figure(diagnostics, unit) + qq + on_paper(0);
  if (diagnostics.complete) {
    return figures + density_figure(diagnostics, fitted) + transport_figure(diagnostics, fitted);
  }
  return diagnostics.life_study ? figures : figures + density_figure(diagnostics, fitted);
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

  return density.figure("Density", "A sample is drawn as a histogram, and a model as a curve." +
                                       beyond(a.histogram, "A's values") +
                                       beyond(b.histogram, "B's values")) +
         quantiles.figure(
             "Quantile functions",
             fmt::format("The distance is the root mean square of the gap between the curves. "
                         "The outer {} at each end counts too, but is not drawn.",
                         exact_percent_text(probability.front()))) +
         qq.figure(
             "Quantiles (Q–Q)",
             "This is the optimal map from A to B. A shift moves it off the diagonal, a change "
             "of spread tilts it, and a change of shape bends it.") +
         transport.figure(
             "Transport",
             fmt::format("Each line carries one of {} equal shares of A to its place in B.",
                         from.size()));
}

}  // namespace wasserfit::cli
