#include "report/threshold_figures.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "report/html.hpp"
#include "report/plot.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

Plot curve_plot(const ThresholdPlot& scan, const ThresholdCurve& curve, const std::string& unit,
                const std::string& y_title) {
  Plot plot(Axis::ticked(scan.x_axis, "threshold: " + unit), Axis::ticked(curve.y_axis, y_title));
  plot.band({Pen::Mark::area, colour::blue, exact_percent_text(scan.level) + " interval"},
            scan.threshold, curve.lower, curve.upper);
  plot.draw({Pen::Mark::line, colour::blue, "corrected"}, scan.threshold, curve.corrected);
  plot.draw({Pen::Mark::dots, colour::blue}, scan.threshold, curve.corrected);
  plot.draw({Pen::Mark::dashes, colour::orange, "threshold used"},
            std::array{scan.chosen, scan.chosen}, std::array{curve.y_axis.low, curve.y_axis.high});
  return plot;
}

}  // namespace

std::string threshold_gallery(const Extremes& taken, const InferenceOptions& options,
                              const std::string& unit, const Execution& execution) {
  const ThresholdPlot scan = diagnose_thresholds(taken, options, execution);
  if (scan.threshold.size() < 2) {
    return "";
  }
  return html::gallery(
      curve_plot(scan, scan.shape, unit, "shape xi")
          .figure("Shape against the threshold",
                  fmt::format("A generalised Pareto fitted to the peaks over each threshold, from "
                              "{} of them down to {}. It holds from where the shape stays steady, "
                              "within its interval.",
                              scan.peaks.front(), scan.peaks.back())) +
      curve_plot(scan, scan.return_level, unit, unit)
          .figure(exact_text(scan.period) + "-year level against the threshold",
                  "A level that drifts with the threshold rests on that choice. The widest "
                  "intervals may leave the picture."));
}

}  // namespace wasserfit::cli
