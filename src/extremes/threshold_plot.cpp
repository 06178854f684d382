#include <algorithm>

#include "inference/extent.hpp"
#include "wasserfit/extremes.hpp"

namespace wasserfit {
namespace {

void append(ThresholdCurve& curve, const Estimate& estimate) {
  curve.corrected.push_back(estimate.corrected.value_or(estimate.estimate));
  curve.lower.push_back(estimate.lower.value_or(detail::not_a_number));
  curve.upper.push_back(estimate.upper.value_or(detail::not_a_number));
}

/// The intervals of the highest thresholds are so wide that they would hide any drift.
AxisRange curve_axis(const ThresholdCurve& curve, std::size_t chosen) {
  return detail::Extent()
      .cover(curve.corrected)
      .cover({curve.lower[chosen], curve.upper[chosen]})
      .stretch(curve.lower, 1)
      .stretch(curve.upper, 1)
      .axis(false);
}

}  // namespace

ThresholdPlot diagnose_thresholds(const Extremes& peaks, InferenceOptions options,
                                  const Execution& execution) {
  ThresholdPlot plot{.period = options.return_periods.empty() ? 100 : options.return_periods.back(),
                     .chosen = peaks.options.threshold.value_or(detail::not_a_number),
                     .level = options.level};
  options.return_periods = {plot.period};
  for (const ThresholdFit& each : scan_thresholds(peaks, options, execution)) {
    plot.threshold.push_back(each.threshold);
    plot.peaks.push_back(each.peaks);
    append(plot.shape, each.shape);
    append(plot.return_level, each.levels.front());
  }
  if (!plot.threshold.empty()) {
    const auto chosen = static_cast<std::size_t>(
        std::lower_bound(plot.threshold.begin(), plot.threshold.end() - 1, plot.chosen) -
        plot.threshold.begin());
    plot.shape.y_axis = curve_axis(plot.shape, chosen);
    plot.return_level.y_axis = curve_axis(plot.return_level, chosen);
    plot.x_axis = detail::Extent().cover(plot.threshold).cover({plot.chosen}).axis(false);
  }
  return plot;
}

}  // namespace wasserfit
