#pragma once

#include "observations/observations.hpp"
#include "wasserfit/diagnostics.hpp"

namespace wasserfit::detail {

/// The i-th of n values has the ranks i and n + 1 - i. Weights and censoring make them fractional.
struct PlottingPoint {
  double from_bottom = 0;
  double from_top = 0;
  double value = 0;
  /// Whether its probability scatters as Beta(from_bottom, from_top).
  bool ranked = true;

  Probability position() const {
    const double whole = from_bottom + from_top - 2.0 / 3;
    return {(from_bottom - 1.0 / 3) / whole, (from_top - 1.0 / 3) / whole};
  }
};

/// Ranks from 1 to n, ascending: all of them, or 400 whose steps grow away from each end.
std::vector<double> chosen_ranks(double n);

/// Ascending, and not empty.
std::vector<PlottingPoint> plotting_points(const Observations& sample);

/// Without its axes.
QuantilePlot quantile_plot(const Observations& sample, const Law& model, double level);

}  // namespace wasserfit::detail
