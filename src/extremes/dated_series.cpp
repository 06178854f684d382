#include "extremes/dated_series.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "extremes/calendar.hpp"
#include "numerics/text.hpp"
#include "wasserfit/times.hpp"

namespace wasserfit::detail {
namespace {

/// Months of 28 and of 31 days are the same step.
bool is_near(double gap, double step) { return std::abs(gap - step) <= 0.11 * step; }

/// The mean of the gaps near the median one, so that the step of months is a twelfth of a year.
std::optional<double> usual_gap(std::span<const double> times) {
  if (times.size() < 2) {
    return {};
  }
  std::vector<float> gaps(times.size() - 1);
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    gaps[i] = static_cast<float>(times[i + 1] - times[i]);
  }
  const auto middle = gaps.begin() + (std::ssize(gaps) - 1) / 2;
  std::ranges::nth_element(gaps, middle);
  double sum = 0;
  std::size_t near = 0;
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    if (const double gap = times[i + 1] - times[i]; is_near(gap, *middle)) {
      sum += gap;
      ++near;
    }
  }
  return 2 * near >= gaps.size() && sum > 0 ? std::optional(sum / static_cast<double>(near))
                                            : std::nullopt;
}

}  // namespace

DatedSeries::DatedSeries(std::span<const double> times, std::span<const double> values)
    : times_(times), values_(values) {
  if (times.size() != values.size()) {
    fail("there are ", values.size(), " values and ", times.size(), " times");
  }
  bool tidy = true;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (std::isinf(values[i])) {
      fail("the value at index ", i, " is infinite");
    }
    if (!std::isnan(values[i]) && !is_time(times[i])) {
      fail("the time at index ", i, std::isnan(times[i]) ? " is missing" : " is out of range");
    }
    tidy = tidy && !std::isnan(values[i]) && (i == 0 || times[i - 1] <= times[i]);
  }
  if (!tidy) {
    std::vector<std::pair<double, double>> rows;
    rows.reserve(times.size());
    for (std::size_t i = 0; i < times.size(); ++i) {
      if (!std::isnan(values[i])) {
        rows.emplace_back(times[i], values[i]);
      }
    }
    if (const auto time = &std::pair<double, double>::first;
        !std::ranges::is_sorted(rows, {}, time)) {
      std::ranges::stable_sort(rows, {}, time);
    }
    own(std::vector<double>(rows.size()), std::vector<double>(rows.size()));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      std::tie(own_times_[i], own_values_[i]) = rows[i];
    }
  }
  if (size() == 0) {
    fail("there are no values");
  }
  step_ = usual_gap(times_);
}

std::string DatedSeries::first_repeat() const {
  const auto i = static_cast<std::size_t>(std::ranges::adjacent_find(times_) - times_.begin());
  return i == size() ? ""
                     : join("time ", time_text(times_[i]), " is repeated, with the values ",
                            values_[i], " and ", values_[i + 1]);
}

void DatedSeries::own(std::vector<double> times, std::vector<double> values) {
  times_ = own_times_ = std::move(times);
  values_ = own_values_ = std::move(values);
}

void DatedSeries::take_trailing_means(std::size_t count) {
  if (!step_) {
    fail("`window` needs values at a regular step, and these times have none");
  }
  // A window is the end of one stretch of `count` values and the start of the next. Nothing is ever
  // subtracted, so the mean of a dry spell is exactly 0.
  std::vector<double> ends(std::min(count, size()) + 1);
  std::vector<double> times;
  std::vector<double> means;
  double start = 0;
  for (std::size_t i = 0, run = 0; i < size(); ++i) {
    run = i > 0 && is_near(times_[i] - times_[i - 1], *step_) ? run + 1 : 1;
    const std::size_t place = i % count;
    if (place == 0 && i > 0) {
      for (std::size_t k = count; k-- > 0;) {
        ends[k] = ends[k + 1] + values_[i - count + k];
      }
      start = 0;
    }
    start += values_[i];
    if (run >= count) {
      times.push_back(times_[i]);
      means.push_back((ends[place + 1] + start) / static_cast<double>(count));
    }
  }
  if (times.empty()) {
    fail("no `window` of ", count, " values is free of gaps, at a step of ", duration_text(*step_));
  }
  own(std::move(times), std::move(means));
}

bool TimeCovered::repeats(std::size_t row) const {
  constexpr std::size_t lasting = 10;
  if (row + lasting >= times_.size()) {
    return false;
  }
  std::size_t same = 1;
  while (same < lasting &&
         is_near(times_[row + same + 1] - times_[row + same], times_[row + 1] - times_[row])) {
    ++same;
  }
  return same == lasting;
}

double TimeCovered::up_to(std::size_t end) {
  double covered = 0;
  for (; next_ < end; ++next_) {
    const double gap = next_ + 1 < times_.size() ? times_[next_ + 1] - times_[next_] : step_;
    if (!is_near(gap, step_) && repeats(next_)) {
      if (note_.empty()) {
        note_ = join("The time step is mostly ", duration_text(step_), ", but ", duration_text(gap),
                     " from ", time_text(times_[next_]),
                     "; a longer step misses more of each extreme.");
      }
      step_ = gap;
    }
    covered += is_near(gap, step_) ? step_ : std::min(gap, step_);
  }
  return covered;
}

}  // namespace wasserfit::detail
