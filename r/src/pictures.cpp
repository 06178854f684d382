#include "data.hpp"
#include "jobs.hpp"

namespace wasserfit::r {
namespace {

Reply axis_of(const AxisRange& axis) {
  return fields({{"limits", std::vector{axis.low, axis.high}}, {"log", Record{axis.log}}});
}

Reply quantile_plot_of(const QuantilePlot& plot) {
  return fields({{"model", plot.model},
                 {"observed", plot.observed},
                 {"lower", plot.lower},
                 {"upper", plot.upper},
                 {"x_axis", axis_of(plot.x_axis)},
                 {"y_axis", axis_of(plot.y_axis)}});
}

Reply return_levels_of(const ReturnLevels& levels) {
  return fields({{"period", levels.period},
                 {"estimate", levels.estimate},
                 {"corrected", levels.corrected},
                 {"lower", levels.lower},
                 {"upper", levels.upper},
                 {"observed_period", levels.observed_period},
                 {"observed", levels.observed},
                 {"x_axis", axis_of(levels.x_axis)},
                 {"y_axis", axis_of(levels.y_axis)}});
}

Reply paper_of(const Paper& paper) {
  return fields({{"name", Record{paper.name}},
                 {"y", paper.y},
                 {"observed_y", paper.observed_y},
                 {"tick_probability", paper.tick_probability},
                 {"tick_y", paper.tick_y},
                 {"x_axis", axis_of(paper.x_axis)},
                 {"y_axis", axis_of(paper.y_axis)}});
}

Reply life_of(const LifePlot& life) {
  return fields({{"probability", life.probability},
                 {"estimate", life.estimate},
                 {"lower", life.lower},
                 {"upper", life.upper},
                 {"observed", life.observed},
                 {"step_x", life.step_x},
                 {"step_survival", life.step_survival},
                 {"x_axis", axis_of(life.value_axis)},
                 {"y_axis", axis_of(life.survival_axis)},
                 {"papers", each_of(life.papers, paper_of)}});
}

Reply curves_of(const QuantileCurves& curves) {
  return fields({{"covariate", Record{curves.covariate}},
                 {"labels", curves.labels},
                 {"x", curves.x},
                 {"probabilities", curves.probabilities},
                 {"quantiles", each_of(curves.quantiles, std::identity())},
                 {"row_x", curves.row_x},
                 {"row_lower", curves.row_lower},
                 {"row_upper", curves.row_upper},
                 {"x_axis", axis_of(curves.x_axis)},
                 {"y_axis", axis_of(curves.y_axis)}});
}

Reply threshold_curve_of(const ThresholdCurve& curve) {
  return fields({{"corrected", curve.corrected},
                 {"lower", curve.lower},
                 {"upper", curve.upper},
                 {"y_axis", axis_of(curve.y_axis)}});
}

}  // namespace

Reply run_fit_pictures(const Request& request) {
  const Execution execution = request.execution();
  const Rows rows(request["sample"]);
  const Sample sample = rows.sample(rows.taken(), execution);
  const Fit fitted =
      fit(sample, family(request["family"].text()), request.options<FitOptions>(), execution);
  const auto options = request.options<InferenceOptions>();
  const Diagnostics all = request["lives"].record().flag()
                              ? diagnose_lives(sample, fitted, options, execution)
                              : diagnose(sample, fitted, options, execution);
  return fields({{"density", fields({{"edges", all.histogram.edges},
                                     {"heights", all.histogram.density},
                                     {"x", all.curve.x},
                                     {"density", all.curve.density},
                                     {"x_axis", axis_of(all.histogram.x_axis)},
                                     {"y_axis", axis_of(all.histogram.y_axis)}})},
                 {"qq", quantile_plot_of(all.qq)},
                 {"return_levels", return_levels_of(all.return_levels)},
                 {"life", life_of(all.life)},
                 {"life_study", Record{all.life_study}}});
}

Reply run_threshold_pictures(const Request& request) {
  const ThresholdPlot plot =
      diagnose_thresholds(Rows(request["sample"]).taken().value(),
                          request.options<InferenceOptions>(), request.execution());
  return fields({{"threshold", plot.threshold},
                 {"peaks", as_numbers(plot.peaks)},
                 {"shape", threshold_curve_of(plot.shape)},
                 {"return_level", threshold_curve_of(plot.return_level)},
                 {"period", Record{plot.period}},
                 {"chosen", Record{plot.chosen}},
                 {"x_axis", axis_of(plot.x_axis)}});
}

Reply run_regression_pictures(const Request& request) {
  const std::vector<Request> given = request["given"].items();
  const Regressed fitted(request);
  const RegressionDiagnostics all =
      diagnose(fitted.regression, given.empty() ? Given() : given_in(given[0]), fitted.options);
  return fields(
      {{"curves", each_of(all.curves, curves_of)}, {"qq", quantile_plot_of(all.residuals)}});
}

Reply run_comparison_pictures(const Request& request) {
  const auto side = [&](const char* name) {
    const Distribution law = distribution_in(request[name], request.execution());
    return request.options<CompareOptions>().log ? logarithm_of(law) : law;
  };
  const ComparisonDiagnostics all = diagnose_comparison(side("a"), side("b"));
  return fields({{"probability", all.probability},
                 {"a", all.a.quantile},
                 {"b", all.b.quantile},
                 {"y_axis", axis_of(all.a.quantile_axis)}});
}

}  // namespace wasserfit::r
