#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wasserfit::detail {

/// Finite values at ascending times. Rows that are so already are not copied.
class DatedSeries {
 public:
  /// Leaves out NaN values. Throws for a missing time, or an infinite value.
  DatedSeries(std::span<const double> times, std::span<const double> values);
  DatedSeries(const DatedSeries&) = delete;
  DatedSeries& operator=(const DatedSeries&) = delete;

  std::size_t size() const { return times_.size(); }
  std::span<const double> times() const { return times_; }
  std::span<const double> values() const { return values_; }
  /// The usual gap between times; empty unless half of the gaps are near it.
  std::optional<double> step() const { return step_; }
  /// Such as "time 1952-01-01 is repeated, with the values 1 and 5"; empty if none is.
  std::string first_repeat() const;

  /// Keeps the means of `count` values in a row, each at the time of its last.
  void take_trailing_means(std::size_t count);

 private:
  void own(std::vector<double> times, std::vector<double> values);

  std::vector<double> own_times_;
  std::vector<double> own_values_;
  std::span<const double> times_;
  std::span<const double> values_;
  std::optional<double> step_;
};

/// Walks along a series that has a step, and gives the time that each value stands for. It follows
/// a lasting change of step, as from daily to hourly readings.
class TimeCovered {
 public:
  explicit TimeCovered(const DatedSeries& series) : times_(series.times()), step_(*series.step()) {}

  /// Of the rows from the last call's `end` up to this one.
  double up_to(std::size_t end);
  /// Says where the step first changed, or is empty.
  const std::string& note() const { return note_; }

 private:
  bool repeats(std::size_t row) const;

  std::span<const double> times_;
  double step_;
  std::size_t next_ = 0;
  std::string note_;
};

}  // namespace wasserfit::detail
