#include "extremes/calendar.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "extremes/date_library.hpp"
#include "numerics/text.hpp"
#include "wasserfit/times.hpp"

namespace wasserfit {
namespace detail {
namespace {

struct TimeUnit {
  std::string_view name;
  std::string_view symbol;
  double seconds;
};

constexpr std::array<TimeUnit, 7> time_units = {{{"year", "y", seconds_a_year},
                                                 {"month", "mo", seconds_a_year / 12},
                                                 {"week", "w", 7 * seconds_a_day},
                                                 {"day", "d", seconds_a_day},
                                                 {"hour", "h", 3600},
                                                 {"minute", "min", 60},
                                                 {"second", "s", 1}}};

date::sys_days day_of(double time) {
  return date::sys_days(date::days(static_cast<int>(std::floor(time / seconds_a_day))));
}

}  // namespace

bool is_time(double time) {
  static const double first = start_of_month(std::int64_t{-12} * latest_year);
  static const double end = start_of_month(std::int64_t{12} * (latest_year + 1));
  return time >= first && time < end;
}

std::int64_t month_of(double time) {
  const date::year_month_day day(day_of(time));
  return std::int64_t{12} * static_cast<int>(day.year()) + static_cast<unsigned>(day.month()) - 1;
}

std::int64_t year_of_month(std::int64_t month) { return (month - (month < 0 ? 11 : 0)) / 12; }

double start_of_month(std::int64_t month) {
  const date::year_month first = date::year(0) / 1 + date::months(static_cast<int>(month));
  return seconds_a_day * date::sys_days(first / 1).time_since_epoch().count();
}

std::string month_name(unsigned month) { return date::format("%B", date::month(month)); }

}  // namespace detail

double time_of_year(double year) {
  using namespace detail;
  const double whole = std::floor(year);
  if (!(std::abs(whole) <= latest_year)) {
    fail("a time that is a plain number is a year, and ", year, " is not one");
  }
  const auto january = static_cast<std::int64_t>(12 * whole);
  return std::lerp(start_of_month(january), start_of_month(january + 12), year - whole);
}

std::vector<double> local_times(std::span<const double> times, std::span<const double> offsets) {
  if (times.size() != offsets.size()) {
    detail::fail("there are ", times.size(), " times and ", offsets.size(), " offsets");
  }
  std::vector<double> sorted;
  double standard = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (!std::isnan(times[i])) {
      sorted.push_back(times[i]);
      standard = std::min(standard, offsets[i]);
    }
  }
  std::ranges::sort(sorted);
  std::size_t short_gaps = 0;
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    const double gap = sorted[i] - sorted[i - 1];
    short_gaps += gap > 0 && gap < detail::seconds_a_day * 0.9 ? 1 : 0;
  }
  const bool fine = 2 * short_gaps > sorted.size();
  std::vector<double> local(times.size());
  for (std::size_t i = 0; i < times.size(); ++i) {
    local[i] = times[i] + (fine ? standard : offsets[i]);
  }
  return local;
}

std::string time_text(double time) {
  const date::sys_days day = detail::day_of(time);
  const std::chrono::microseconds clock(
      std::llround(1e6 * (time - detail::seconds_a_day * day.time_since_epoch().count())));
  const auto whole = date::floor<std::chrono::seconds>(clock);
  // The library's %F garbles a year before 0.
  return date::format("%Y-%m-%d", day) + (clock.count() == 0 ? ""
                                          : clock == whole   ? date::format("T%T", whole)
                                                             : date::format("T%T", clock));
}

double parse_duration(std::string_view text) {
  double count = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), count);
  std::string unit(end, text.data() + text.size());
  std::erase(unit, ' ');
  for (char& letter : unit) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  if (error == std::errc() && count >= 0 && std::isfinite(count)) {
    for (const auto& [name, symbol, seconds] : detail::time_units) {
      if (unit == symbol || unit == name || unit == detail::join(name, "s") ||
          (unit.empty() && count == 0)) {
        return count * seconds;
      }
    }
  }
  detail::fail("'", text, "' is not a time with its unit, such as 1d, 36h, 90min, 30s or 2w");
}

std::string duration_text(double seconds) {
  for (const auto& [name, symbol, size] : detail::time_units) {
    // Years and months differ in length.
    const double slack = size > 7 * detail::seconds_a_day ? 0.005 : 1e-9;
    const double count = std::round(seconds / size);
    if (count >= 1 && std::abs(seconds / size - count) <= slack && name != "week") {
      return detail::join(count, " ", name, count == 1 ? "" : "s");
    }
  }
  const auto& unit = *std::ranges::find_if(detail::time_units, [&](const auto& each) {
    return each.seconds == 1 || (seconds >= 2 * each.seconds && each.name != "week");
  });
  const double count = seconds / unit.seconds;
  return detail::join(count < 1 ? count : std::round(10 * count) / 10, " ", unit.name, "s");
}

unsigned parse_month(std::string_view text) {
  for (const char* format : {"%m", "%b"}) {
    std::istringstream stream{std::string(text)};
    date::month month{};
    if (date::from_stream(stream, format, month) && month.ok() && stream.rdbuf()->in_avail() <= 0) {
      return static_cast<unsigned>(month);
    }
  }
  detail::fail("'", text, "' is not a month such as 10 or oct");
}

}  // namespace wasserfit
