#include <algorithm>
#include <cmath>
#include <functional>

#include "extremes/calendar.hpp"
#include "extremes/takers.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

/// A list of exceedances may have a few that were rounded down to its threshold, where a record of
/// rain has most of its days at a threshold of 0.
bool all_exceed(std::span<const double> values, double threshold) {
  return std::ranges::min(values) >= threshold &&
         4 * std::ranges::count(values, threshold) <= std::ssize(values);
}

/// With three times the exceedances of `threshold`, or else all that lie over the least value.
HighValues high_values(const DatedSeries& series, double threshold) {
  const auto values = series.values();
  const auto over = std::ranges::count_if(values, [&](double value) { return value > threshold; });
  if (over == 0) {
    fail("no value is over the `threshold` ", threshold, "; the largest is ",
         std::ranges::max(values));
  }
  std::vector<double> ranked(values.begin(), values.end());
  const auto lowest = ranked.begin() + std::min(3 * over, std::ssize(ranked) - 1);
  std::ranges::nth_element(ranked, lowest, std::greater());
  HighValues high{{}, {}, std::min(*lowest, threshold), 0.02 * series.step().value_or(0)};
  const bool all = all_exceed(values, threshold);
  for (std::size_t i = 0; i < series.size(); ++i) {
    if (all || values[i] > high.floor) {
      high.times.push_back(series.times()[i]);
      high.values.push_back(values[i]);
    }
  }
  return high;
}

/// Of a list of events, whose ends fall short of the record's by a mean gap each.
double years_spanned_by_events(std::span<const double> times, std::vector<std::string>& notes) {
  if (times.size() < 2) {
    fail("one time does not show how long the record is; give `per_year`");
  }
  const auto count = static_cast<double>(times.size());
  const double years = (times.back() - times.front()) * (count + 1) / (count - 1) / seconds_a_year;
  std::size_t longest = 0;
  for (std::size_t i = 1; i + 1 < times.size(); ++i) {
    longest = times[i + 1] - times[i] > times[longest + 1] - times[longest] ? i : longest;
  }
  notes.push_back(join("The rows are taken for a list of events, so all ",
                       rounded_for_reading(years), " years count as observed, even from ",
                       time_text(times[longest]), " to ", time_text(times[longest + 1]),
                       "; if not, give the rows in an observed year as `per_year`."));
  return years;
}

double years_covered(const DatedSeries& series, std::vector<std::string>& notes) {
  TimeCovered covered(series);
  const double years = covered.up_to(series.size()) / seconds_a_year;
  const double spanned = (series.times().back() - series.times().front()) / seconds_a_year;
  if (years < 0.99 * spanned) {
    notes.push_back(join("Gaps leave ", rounded_for_reading(years), " of ",
                         rounded_for_reading(spanned), " years observed, at a step of ",
                         duration_text(*series.step()),
                         "; if the gaps can hold no peak, give the rows in a year as `per_year`."));
  }
  if (!covered.note().empty()) {
    notes.push_back(covered.note());
  }
  return years;
}

}  // namespace

double rounded_for_reading(double value) {
  const double unit = std::pow(10, std::floor(std::log10(std::abs(value))) - 2);
  return value == 0 ? 0 : std::round(value / unit) * unit;
}

std::vector<std::size_t> peaks_over(const HighValues& high, double threshold, double separation) {
  const double reach = separation > 0 ? separation + high.drift : 0;
  std::vector<std::size_t> peaks;
  double last = -std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < high.values.size(); ++i) {
    if (high.values[i] <= threshold && threshold > high.floor) {
      continue;
    }
    if (high.times[i] - last > reach) {
      peaks.push_back(i);
    } else if (high.values[i] > high.values[peaks.back()]) {
      peaks.back() = i;
    }
    last = high.times[i];
  }
  return peaks;
}

void take_peaks(const DatedSeries& series, Extremes& result) {
  ExtremesOptions& options = result.options;
  const double threshold = *options.threshold;
  const auto high = std::make_shared<const HighValues>(high_values(series, threshold));
  const bool events = !result.step || all_exceed(series.values(), threshold);
  if (!options.separation) {
    options.separation = result.step && *result.step < 1.01 * seconds_a_day ? *result.step : 0;
  }
  for (const std::size_t i : peaks_over(*high, threshold, *options.separation)) {
    result.times.push_back(high->times[i]);
    result.values.push_back(high->values[i]);
  }
  const double years = options.per_year ? static_cast<double>(series.size()) / *options.per_year
                       : events         ? years_spanned_by_events(series.times(), result.notes)
                                        : years_covered(series, result.notes);
  const double rate = static_cast<double>(result.values.size()) / years;
  result.high = high;
  result.years_observed = years;
  result.sampling = {.tail = Tail::upper, .per_year = rate, .threshold = threshold};
  result.notes.insert(
      result.notes.begin(),
      join(result.values.size(), result.values.size() == 1 ? " peak in " : " peaks in ",
           rounded_for_reading(years), " years are ", rounded_for_reading(rate), " a year",
           *options.separation > 0
               ? join("; exceedances up to ", duration_text(*options.separation),
                      " apart (`separation`) are one event.")
               : "; each exceedance is an event."));
  if (const auto equal = std::ranges::count(result.values, threshold); equal > 0) {
    result.notes.push_back(join("No row is under the threshold, so those that equal it (", equal,
                                ") count as peaks that were rounded down."));
  }
}

}  // namespace wasserfit::detail
