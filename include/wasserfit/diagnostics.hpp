#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wasserfit/inference.hpp"

namespace wasserfit {

// The numbers behind the pictures. No vector holds more than 500 values, whatever n is.

/// What an axis shows, margins included. If `low` is not under `high`, there is nothing to span.
struct AxisRange {
  double low = 0;
  double high = 0;
  bool log = false;
};

/// Bins of equal width. Far values are left out, so that a heavy tail does not squash the rest.
struct Histogram {
  /// One more than the bins. A bin holds its lower edge.
  std::vector<double> edges = {};
  /// The share of the whole sample in each bin, over the bin's width.
  std::vector<double> density = {};
  /// The shares of the sample that lie outside the edges.
  double below = 0;
  double above = 0;
  /// For its picture, with the density curve and, in a comparison, the other side.
  AxisRange x_axis = {};
  AxisRange y_axis = {};
};

struct DensityCurve {
  std::vector<double> x = {};
  std::vector<double> density = {};
};

/// Order statistics against the model: all of a small sample, and of a large one those at both
/// ends and a selection between.
struct QuantilePlot {
  /// The plotting position of the i-th of n: (i - 1/3) / (n + 1/3), near the median of its rank.
  std::vector<double> probability = {};
  /// The model's quantile there.
  std::vector<double> model = {};
  std::vector<double> observed = {};
  /// The model's quantiles at the central `level` of Beta(i, n + 1 - i): where the i-th of n values
  /// drawn from the fitted model falls. It is pointwise, and ignores that the model was fitted.
  /// It is NaN where the ranks are unknown.
  std::vector<double> lower = {};
  std::vector<double> upper = {};
  /// Whether the fit's trim cut it off. Such a value may lie outside the axes.
  std::vector<bool> trimmed = {};
  AxisRange x_axis = {};
  AxisRange y_axis = {};
};

/// The quantile of each return period, always in the data's own unit.
struct ReturnLevels {
  std::vector<double> period = {};
  /// As in `Estimate`, with NaN for what is absent. An open side is infinite.
  std::vector<double> estimate = {};
  std::vector<double> corrected = {};
  std::vector<double> lower = {};
  std::vector<double> upper = {};
  /// Order statistics at 1 / (1 - their plotting position).
  std::vector<double> observed_period = {};
  std::vector<double> observed = {};
  AxisRange x_axis = {};
  AxisRange y_axis = {};
  /// What a level is, such as "the level that one in T values exceeds".
  std::string meaning = {};
  Tail tail = Tail::upper;
  /// Whether the fit's trim cut off each of `observed`.
  std::vector<bool> trimmed = {};
  /// A second scale for the periods: round values of `chance_of`, the period of each, and their
  /// name.
  std::vector<double> chance = {};
  std::vector<double> chance_period = {};
  std::string chance_meaning = {};
};

/// The probability that the level of a return period is passed in a given year, or without
/// `options.per_year` by a given value. It is 1 / period for annual extremes, and
/// 1 - exp(-1 / period) for peaks over a threshold, which come at random times.
double chance_of(double period, const Sampling& sampling, const InferenceOptions& options);
/// What that is called, such as "annual exceedance probability".
std::string chance_meaning(const InferenceOptions& options);

/// The model cut into cells of equal probability, and the observation that each is carried to.
/// A large or weighted sample has fewer cells than values, and gives the median of each cell's.
struct TransportPlot {
  /// One more than the cells. The outer two may be infinite.
  std::vector<double> edges = {};
  /// The model's median in each cell.
  std::vector<double> model = {};
  std::vector<double> observed = {};
  /// Of the model's density alone. The values run along the histogram's `x_axis`.
  AxisRange y_axis = {};
};

/// Probability paper: a family with loc 0 is a straight line against the logarithm of the value.
struct Paper {
  /// "Weibull" or "lognormal".
  std::string name = {};
  /// The ordinates of the life plot's `probability` and `observed_probability`, and of the ticks.
  std::vector<double> y = {};
  std::vector<double> observed_y = {};
  std::vector<double> tick_probability = {};
  std::vector<double> tick_y = {};
  AxisRange x_axis = {};
  AxisRange y_axis = {};
};

/// The share failed against the value, in the data's own unit.
struct LifePlot {
  /// Ascending, with the quantile to quote at each and its interval. What is absent is NaN.
  std::vector<double> probability = {};
  std::vector<double> estimate = {};
  std::vector<double> lower = {};
  std::vector<double> upper = {};
  /// The parameters to quote with them.
  Params params = {};
  /// The data's own plotting points. Those of a truncated record rest on the fit for the share that
  /// could not have been seen.
  std::vector<double> observed_probability = {};
  std::vector<double> observed = {};
  /// Kaplan and Meier's or Turnbull's estimate: the share that survives just after each x. Positive
  /// values start from 1 at 0, unless the lowest are truncated or known only by an upper bound.
  std::vector<double> step_x = {};
  std::vector<double> step_survival = {};
  /// For the survival curve.
  AxisRange value_axis = {};
  AxisRange survival_axis = {};
  /// Empty unless the values are positive. That on which the fit is straighter comes first.
  std::vector<Paper> papers = {};
};

struct Diagnostics {
  Histogram histogram = {};
  /// The model's, over the histogram and a margin. Empty if the model has no density.
  DensityCurve curve = {};
  QuantilePlot qq = {};
  ReturnLevels return_levels = {};
  TransportPlot transport = {};
  /// Of the Q-Q band and the intervals of the return levels.
  double level = 0;
  /// Whether all but `return_levels` describe the natural logarithms.
  bool log = false;
  /// The fit's. The pictures show the values that it cut off too.
  Trim trim = {};
  /// If not, the histogram covers the range that the data identify, and `transport` is empty.
  bool complete = true;
  /// Whether to show `life` in place of `return_levels`; see `is_life_study`.
  bool life_study = false;
  /// Empty for complete data that are no life study.
  LifePlot life = {};
};

/// Whether units outlast the record, or any `model` is a form for lives, and nothing counts
/// periods.
bool is_life_study(const Sample& sample, const InferenceOptions& options,
                   const Model* model = nullptr);

/// `fit` must be a fit of `sample`. The return periods run from 1.01 to at least 1000, and reach
/// the longest that the sample holds or `options` names, as such or as a quantile.
Diagnostics diagnose(const Sample& sample, const Fit& fit, const InferenceOptions& options = {},
                     const Execution& execution = {});

/// The same, with a `life` whatever the data and the model.
Diagnostics diagnose_lives(const Sample& sample, const Fit& fit,
                           const InferenceOptions& options = {}, const Execution& execution = {});

/// One side of a comparison.
struct Profile {
  /// Set for a sample.
  std::optional<std::uint64_t> n = {};
  /// A sample has a histogram and any other distribution a curve; the other is empty.
  Histogram histogram = {};
  DensityCurve curve = {};
  /// At each `ComparisonDiagnostics::probability`.
  std::vector<double> quantile = {};
  /// For the quantiles of both sides.
  AxisRange quantile_axis = {};
};

struct ComparisonDiagnostics {
  /// The middles of cells of equal probability. The optimal map joins the two quantiles of each.
  std::vector<double> probability = {};
  Profile a = {};
  Profile b = {};
};

ComparisonDiagnostics diagnose_comparison(const Distribution& a, const Distribution& b);

}  // namespace wasserfit
