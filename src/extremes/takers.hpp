#pragma once

#include "extremes/dated_series.hpp"
#include "wasserfit/extremes.hpp"

// The ways to take extremes. Each fills in a result whose `options` and `step` are set.

namespace wasserfit::detail {

void take_blocks(const DatedSeries& series, Extremes& result);
void take_peaks(const DatedSeries& series, Extremes& result);

/// The rows that other thresholds need.
struct HighValues {
  std::vector<double> times;
  std::vector<double> values;
  /// These are all of its exceedances.
  double floor = 0;
  /// How far a gap may run over and still count as whole steps, since clocks drift.
  double drift = 0;
};

/// The place of the first highest value of each event over `threshold`.
std::vector<std::size_t> peaks_over(const HighValues& high, double threshold, double separation);

/// To about three digits, for a message.
double rounded_for_reading(double value);

}  // namespace wasserfit::detail
