#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wasserfit/diagnostics.hpp"
#include "wasserfit/times.hpp"

namespace wasserfit {

namespace detail {
struct HighValues;
}

enum class Period : std::uint8_t { year, month };

std::string_view name_of(Period period);
Period parse_period(std::string_view name);

/// With neither `block` nor `threshold`, every value is taken.
struct ExtremesOptions {
  /// Take the extreme of each such period.
  std::optional<Period> block = {};
  /// The month in which a year starts: 10 for the water years of the United States.
  unsigned year_start = 1;
  /// A block that is less complete is left out.
  double min_coverage = 0.9;
  /// `lower` takes each block's minimum.
  Tail tail = Tail::upper;
  /// First replace each value by the mean of the `window` that end with it, where none is missing.
  std::uint64_t window = 1;
  /// Take the peaks over it.
  std::optional<double> threshold = {};
  /// In seconds. Exceedances no further apart are one event. If empty, it is the time step where
  /// that is a day or less, and else 0.
  std::optional<double> separation = {};
  /// The values, peaks or not, in a year. It then gives the time observed in place of the times.
  std::optional<double> per_year = {};
};

/// Throws if the options are out of range or contradict each other, whatever the data.
void check_options(const ExtremesOptions& options);

/// Such as "annual maxima" or "peaks over 30"; empty if every value is taken. A `window` is given
/// as a time if the `step` is known.
std::string description_of(const ExtremesOptions& options, std::optional<double> step = {});

struct LeftOutBlock {
  /// Such as "1931" or "1931-03".
  std::string block;
  double coverage = 0;
};

/// What was taken from a dated series, in order of time.
struct Extremes {
  /// As given, with the `separation` that was used.
  ExtremesOptions options = {};
  /// As from `description_of`.
  std::string description = {};
  std::vector<double> values = {};
  /// Of each value, if there were times: when it occurred, the first time if it did so twice; and
  /// its year, which is named after the calendar year in which it ends.
  std::vector<double> times = {};
  std::vector<double> years = {};
  /// Of each block: the share of its time steps that have a value. NaN without a `step`.
  std::vector<double> coverage = {};
  std::vector<LeftOutBlock> left_out = {};
  /// The usual time between rows, in seconds; empty if they are irregular.
  std::optional<double> step = {};
  /// The time that the values stand for, without gaps; empty if every value was taken.
  std::optional<double> years_observed = {};
  /// The tail, the rate, the threshold, and the warnings `trend` and `dependence`.
  Sampling sampling = {};
  /// What was left out or assumed, in sentences.
  std::vector<std::string> notes = {};
  /// For the library's own use.
  std::shared_ptr<const detail::HighValues> high = {};

  /// The values with their `sampling`, ready to fit.
  Sample sample(const Limits& limits = {}) const;
};

/// The rows may come in any order, and a NaN value is a gap. `times` may be empty for a `threshold`
/// with `per_year`. Throws if a time is missing, or if nothing is left to take. A repeated time
/// is an error for blocks and peaks, and otherwise gets a note.
Extremes extremes(std::span<const double> times, std::span<const double> values,
                  const ExtremesOptions& options = {});

/// The fit of a GPD to the peaks over one threshold.
struct ThresholdFit {
  double threshold = 0;
  std::uint64_t peaks = 0;
  Estimate shape = {};
  /// For each return period, in years.
  std::vector<Estimate> levels = {};
};

/// About 20 thresholds, the chosen one among them: from one with three times its exceedances up to
/// one with 15 peaks. Where the GPD holds, the shape and the levels stay steady. Of `options` it
/// uses `return_periods` (100 if empty), `level` and `seed`. Empty unless `peaks` has a threshold.
std::vector<ThresholdFit> scan_thresholds(const Extremes& peaks,
                                          const InferenceOptions& options = {},
                                          const Execution& execution = {});

/// One quantity at each threshold, as in `ReturnLevels`. Without a corrected value, the plain one.
struct ThresholdCurve {
  std::vector<double> corrected = {};
  std::vector<double> lower = {};
  std::vector<double> upper = {};
  AxisRange y_axis = {};
};

struct ThresholdPlot {
  std::vector<double> threshold = {};
  std::vector<std::uint64_t> peaks = {};
  ThresholdCurve shape = {};
  /// Of `period`, the last that the options name.
  ThresholdCurve return_level = {};
  double period = 0;
  /// The threshold of the peaks themselves.
  double chosen = 0;
  double level = 0;
  AxisRange x_axis = {};
};

/// `scan_thresholds`, ready to draw.
ThresholdPlot diagnose_thresholds(const Extremes& peaks, InferenceOptions options = {},
                                  const Execution& execution = {});

}  // namespace wasserfit
