#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <sstream>

#include "extremes/calendar.hpp"
#include "extremes/date_library.hpp"
#include "numerics/text.hpp"
#include "wasserfit/times.hpp"

namespace wasserfit {
namespace {

using detail::fail;
using detail::join;
using detail::seconds_a_day;
using Fields = date::fields<std::chrono::microseconds>;

/// What a cell says of its column. Its code is its time plus this many `code_spacing`, which keeps
/// milliseconds. A date that can be read `either` way is coded as day first.
enum class Spelling : std::uint8_t { certain, either, day_first, month_first, year };
constexpr double code_spacing = 0x1p40;
constexpr double no_time = std::numeric_limits<double>::quiet_NaN();
constexpr std::string_view unix_format = "%s";
constexpr std::string_view decimal_digits = "0123456789";

double coded(double time, Spelling spelling) {
  return time + code_spacing * static_cast<int>(spelling);
}

double midnight_of(const date::year_month_day& day) {
  return day.ok() ? seconds_a_day * date::sys_days(day).time_since_epoch().count() : no_time;
}

double number_in(std::string_view text) {
  double number = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? number : no_time;
}

/// 1931-03-18, perhaps with 06:30 or 06:30:00: nearly every long record, read without a stream.
double plain_iso_time(std::string_view cell) {
  constexpr std::string_view pattern = "0000-00-00 00:00:00";
  if (cell.size() != 10 && cell.size() != 16 && cell.size() != 19) {
    return no_time;
  }
  std::array<unsigned, 6> parts{};
  for (std::size_t i = 0, part = 0; i < cell.size(); ++i) {
    const auto digit = static_cast<unsigned>(cell[i] - '0');
    if (pattern[i] == '0' && digit <= 9) {
      parts[part] = 10 * parts[part] + digit;
    } else if (cell[i] == pattern[i] || (i == 10 && cell[i] == 'T')) {
      ++part;
    } else {
      return no_time;
    }
  }
  const auto [year, month, day, hour, minute, second] = parts;
  return hour < 24 && minute < 60 && second < 60
             ? midnight_of(date::year(static_cast<int>(year)) / date::month(month) /
                           date::day(day)) +
                   (3600 * hour + 60 * minute + second)
             : no_time;
}

bool has_any_of(std::string_view format, std::initializer_list<std::string_view> marks) {
  return std::ranges::any_of(
      marks, [&](std::string_view mark) { return format.find(mark) != std::string_view::npos; });
}

struct Parsed {
  /// NaN without a year, which the month and the day default to the start of.
  double midnight;
  /// In UTC.
  double clock;
};

/// Empty unless the format takes all the text.
std::optional<Parsed> parsed(const std::string& text, const char* format) {
  thread_local std::istringstream stream;  // Making one costs more than the reading.
  stream.clear();
  stream.str(text);
  Fields fields{};
  fields.has_tod = true;
  std::chrono::minutes offset{};
  std::string* const no_zone_name = nullptr;
  if (!date::from_stream(stream, format, fields, no_zone_name, &offset) ||
      stream.rdbuf()->in_avail() > 0) {
    return {};
  }
  const std::chrono::duration<double> clock = fields.tod.to_duration();
  // The end of a day may be written 24:00, and a leap second as 60.
  if (clock.count() < 0 || clock.count() > seconds_a_day || fields.tod.minutes().count() > 59 ||
      fields.tod.seconds().count() > 60) {
    return {};
  }
  date::year_month_day day = fields.ymd;
  if (!has_any_of(format, {"%d", "%e", "%j", "%F", "%D", "%x", "%c", "%V", "%U", "%W"})) {
    const bool has_month = has_any_of(format, {"%m", "%b", "%B", "%h"});
    day = day.year() / (has_month ? day.month() : date::January) / 1;
  }
  return Parsed{midnight_of(day), (clock - offset).count()};
}

double clock_in(std::string text) {
  if (text.ends_with('Z') || text.ends_with("UTC") || text.ends_with("GMT")) {
    text.erase(text.find_last_not_of(" ZUTCGM") + 1);
  }
  // The library reads six digits of a second's fraction.
  if (const std::size_t point = text.find('.'); point != std::string::npos) {
    const std::size_t end =
        std::min(text.find_first_not_of(decimal_digits, point + 1), text.size());
    text.erase(std::min(end, point + 7), end - std::min(end, point + 7));
  }
  for (const char* format :
       {"%H:%M", "%T", "%T %Ez", "%H:%M %Ez", "%T %z", "%H:%M %z", "%I:%M:%S %p", "%I:%M %p"}) {
    if (const auto found = parsed(text, format)) {
      return found->clock;
    }
  }
  return no_time;
}

/// The code of a date whose year has four digits, with any of the usual marks between its parts.
double date_code(std::string text) {
  std::ranges::replace_if(
      text, [](char mark) { return mark == '-' || mark == '/' || mark == '.' || mark == ','; },
      ' ');
  const auto read = [&](const char* format) {
    const auto found = parsed(text, format);
    return found ? found->midnight : no_time;
  };
  const auto first_of = [&](std::initializer_list<const char*> formats) {
    double time = no_time;
    for (const char* format : formats) {
      time = std::isnan(time) ? read(format) : time;
    }
    return time;
  };
  const std::size_t last_mark = text.find_last_not_of(decimal_digits);
  if (last_mark == std::string::npos) {
    return text.size() == 8 ? read("%Y%m%d") : no_time;
  }
  const auto marks = std::ranges::count(text, ' ');
  if (text.find_first_not_of(decimal_digits) == 4) {
    return marks == 1 ? first_of({"%Y %m", "%Y %b"}) : first_of({"%Y %m %d", "%Y %b %d"});
  }
  if (last_mark + 5 != text.size()) {
    return no_time;
  }
  if (marks < 2 || text.find_first_not_of(" 0123456789") != std::string::npos) {
    return marks < 2 ? first_of({"%b %Y", "%m %Y", "%d%b%Y"}) : first_of({"%d %b %Y", "%b %d %Y"});
  }
  const double day_first = read("%d %m %Y");
  const double month_first = read("%m %d %Y");
  return std::isnan(day_first)      ? coded(month_first, Spelling::month_first)
         : std::isnan(month_first)  ? coded(day_first, Spelling::day_first)
         : day_first == month_first ? day_first
                                    : coded(day_first, Spelling::either);
}

Spelling spelling_of(double code) {
  return code > code_spacing / 2 ? static_cast<Spelling>(std::lround(code / code_spacing))
                                 : Spelling::certain;
}

/// A date as it was written, but for its marks.
std::string written(double time, Spelling spelling) {
  const date::sys_days day(date::days(static_cast<int>(std::floor(time / seconds_a_day))));
  return date::format(spelling == Spelling::month_first ? "%m/%d/%Y" : "%d/%m/%Y", day);
}

double with_day_and_month_swapped(double time) {
  const double days = std::floor(time / seconds_a_day);
  const date::year_month_day day{date::sys_days(date::days(static_cast<int>(days)))};
  return time - days * seconds_a_day +
         midnight_of(day.year() / date::month(static_cast<unsigned>(day.day())) /
                     date::day(static_cast<unsigned>(day.month())));
}

}  // namespace

TimeReader::TimeReader(std::string format) : format_(std::move(format)) {
  if (!format_.empty() && format_ != unix_format &&
      !has_any_of(format_, {"%Y", "%y", "%F", "%D", "%G", "%c", "%x"})) {
    fail("`time_format` is as for strptime, and needs a year, as '%d/%m/%Y %H:%M' has; '", format_,
         "' has none");
  }
}

double TimeReader::code_of(std::string_view cell) const {
  if (!format_.empty()) {
    const auto found = format_ == unix_format ? Parsed{number_in(cell), 0}
                                              : parsed(std::string(cell), format_.c_str());
    return found && detail::is_time(found->midnight + found->clock) ? found->midnight + found->clock
                                                                    : no_time;
  }
  if (const double time = plain_iso_time(cell); !std::isnan(time)) {
    return time;
  }
  // With a year at its end, 3.1931 is a month.
  const bool month = cell.size() > 5 && cell.size() < 8 && cell[cell.size() - 5] == '.';
  if (const double year = number_in(cell); std::abs(year) <= detail::latest_year && !month) {
    return coded(time_of_year(year), Spelling::year);
  }
  const std::size_t colon = cell.find(':');
  if (colon == std::string_view::npos) {
    return date_code(std::string(cell));
  }
  const std::size_t cut = cell.find_last_of(" T", colon);
  const std::size_t last = cell.find_last_not_of(" ,T", cut);
  return cut == std::string_view::npos || last == std::string_view::npos
             ? no_time
             : date_code(std::string(cell.substr(0, last + 1))) +
                   clock_in(std::string(cell.substr(cut + 1)));
}

std::string TimeReader::rule() const {
  return format_.empty() ? "a year, or a date such as 1931-03-18; give any other form as "
                           "`time_format`, such as '%d/%m/%y', or '%s' for seconds since 1970"
                         : join("a date in the `time_format` '", format_, "'");
}

std::vector<std::string> TimeReader::settle(std::span<double> codes) const {
  if (has_any_of(format_, {"%y", "%D", "%x"}) && !has_any_of(format_, {"%C"})) {
    return {"Two-digit years are read as 1969 to 2068; if any lies outside, write them in full."};
  }
  std::array<std::optional<double>, 5> first;
  for (const double code : codes) {
    const Spelling spelling = spelling_of(code);
    if (auto& seen = first[static_cast<std::size_t>(spelling)]; !seen && !std::isnan(code)) {
      seen = code - coded(0, spelling);
    }
  }
  const auto& [certain, either, day_first, month_first, year] = first;
  const char* const cure = "; give `time_format`, such as '%d/%m/%Y' or '%m/%d/%Y'";
  if (day_first && month_first) {
    fail("the date ", written(*day_first, Spelling::day_first), " has the day first, and ",
         written(*month_first, Spelling::month_first), " the month; write them all in one way");
  }
  if (either && !day_first && !month_first) {
    fail("no date shows whether ", written(*either, Spelling::either),
         " has the day or the month first", cure);
  }
  if (year && (certain || day_first || month_first)) {
    fail("the times mix dates with plain numbers, such as ",
         detail::year_of_month(detail::month_of(*year)), "; write them all in one way");
  }
  if (!either && !day_first && !month_first && !year) {
    return {};
  }
  for (double& code : codes) {
    const Spelling spelling = spelling_of(code);
    if (spelling != Spelling::certain) {
      code = std::round(1000 * (code - coded(0, spelling))) / 1000;
    }
    if (spelling == Spelling::either && month_first) {
      code = with_day_and_month_swapped(code);
    }
  }
  if (year && *year < time_of_year(1000)) {
    return {"The times are plain numbers, and so are read as years."};
  }
  if (either) {
    return {join("The dates are read with the ", month_first ? "month" : "day", " first, as ",
                 month_first ? written(*month_first, Spelling::month_first)
                             : written(*day_first, Spelling::day_first),
                 " shows.")};
  }
  return {};
}

std::vector<double> read_times(std::span<const std::string> cells, const std::string& format) {
  const TimeReader reader(format);
  std::vector<double> times;
  times.reserve(cells.size());
  for (const std::string& cell : cells) {
    times.push_back(cell.empty() ? no_time : reader.code_of(cell));
    if (!cell.empty() && std::isnan(times.back())) {
      fail("the time at index ", times.size() - 1, " is '", cell, "'; it must be ", reader.rule());
    }
  }
  reader.settle(times);
  return times;
}

}  // namespace wasserfit
