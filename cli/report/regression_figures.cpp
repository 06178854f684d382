#include "report/regression_figures.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "report/figures.hpp"
#include "report/html.hpp"
#include "report/plot.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

Axis covariate_axis(const QuantileCurves& curves) {
  std::string title = html::escape(curves.covariate, 40);
  if (curves.labels.empty()) {
    return Axis::ticked(curves.x_axis, std::move(title));
  }
  std::vector<Tick> ticks;
  ticks.reserve(curves.labels.size());
  for (std::size_t i = 0; i < curves.labels.size(); ++i) {
    ticks.push_back({curves.x[i], html::escape(curves.labels[i], 12)});
  }
  return Axis::with_ticks(curves.x_axis, std::move(title), std::move(ticks));
}

/// Labels have no values between them, so each gets a level bar.
void draw_quantile(Plot& plot, const Pen& pen, const QuantileCurves& curves, Plot::Values y) {
  if (curves.labels.empty()) {
    plot.draw(pen, curves.x, y);
    return;
  }
  std::vector<double> from;
  std::vector<double> to;
  for (const double x : curves.x) {
    from.push_back(x - 0.3);
    to.push_back(x + 0.3);
  }
  plot.segments(pen, from, y, to, y);
}

/// Returns what the caption must say of the marks.
std::string draw_rows(Plot& plot, const QuantileCurves& curves) {
  const std::vector<double> none(curves.row_x.size(), std::nan(""));
  std::vector<double> exact = none;
  std::vector<double> at_least = none;
  std::vector<double> at_most = none;
  std::vector<double> between = none;
  Named<std::string> keys;
  for (std::size_t i = 0; i < none.size(); ++i) {
    const double lower = curves.row_lower[i];
    const double upper = curves.row_upper[i];
    if (lower == upper) {
      exact[i] = lower;
    } else if (std::isinf(upper)) {
      at_least[i] = lower;
      keys.set("at least", " An orange ring is a value known only to lie above it.");
    } else if (std::isinf(lower)) {
      at_most[i] = upper;
      keys.set("at most", " A grey ring is a value known only to lie below it.");
    } else {
      between[i] = lower;
      keys.set("between", " An upright line is a value known only to lie along it.");
    }
  }
  plot.segments({Pen::Mark::hairline, colour::ink}, curves.row_x, between, curves.row_x,
                curves.row_upper);
  plot.draw({Pen::Mark::dots, colour::ink, "observed"}, curves.row_x, exact);
  plot.draw({Pen::Mark::rings, colour::orange}, curves.row_x, at_least);
  plot.draw({Pen::Mark::rings, colour::soft}, curves.row_x, at_most);
  std::string text;
  for (const auto& key : keys) {
    text += key.second;
  }
  return text;
}

std::string held_sentence(const Given& held) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : held) {
    const auto* label = std::get_if<std::string>(&value);
    parts.push_back(html::escape(name, 40) + " = " +
                    (label != nullptr ? html::escape(*label, 40)
                                      : fmt::format("{:.6g}", std::get<double>(value))));
  }
  return parts.empty() ? ""
                       : " The curves are for " + joined(parts, ", ") +
                             ", to which each value is moved at its own probability.";
}

std::string curves_figure(const QuantileCurves& curves, const std::string& unit) {
  Plot plot(covariate_axis(curves), Axis::ticked(curves.y_axis, unit));
  std::vector<std::string> percents;
  std::string others = "other quantiles";
  for (std::size_t i = 0; i < curves.probabilities.size(); ++i) {
    percents.push_back(fmt::format("{:.10g}%", 100 * curves.probabilities[i]));
    draw_quantile(plot,
                  curves.probabilities[i] == 0.5
                      ? Pen{Pen::Mark::line, colour::blue, "median"}
                      : Pen{Pen::Mark::dashes, colour::blue, std::exchange(others, "")},
                  curves, curves.quantiles[i]);
  }
  const std::string marks = draw_rows(plot, curves);
  return plot.figure("Quantiles against " + html::escape(curves.covariate, 40),
                     "From the bottom up, the fitted quantiles at " + joined(percents, ", ") + "." +
                         marks + held_sentence(curves.held));
}

}  // namespace

std::string regression_figures(const RegressionDiagnostics& diagnostics, double level,
                               const std::string& unit) {
  std::string figures;
  for (const QuantileCurves& curves : diagnostics.curves) {
    figures += curves_figure(curves, unit);
  }
  return figures + qq_figure(diagnostics.residuals, level, "Residuals (Q–Q)",
                             "residuals, each counted from its own loc in units of its own scale,",
                             "residual");
}

}  // namespace wasserfit::cli
