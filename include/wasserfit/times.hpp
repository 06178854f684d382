#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// A time is a number of seconds since 1970-01-01 00:00 UTC, in the Gregorian calendar.

namespace wasserfit {

/// Reads a column of times in two steps, since one cell may need another to tell day from month.
///
/// Without a format it knows ISO dates and times, years such as 1931 or 1931.5, dates with the
/// month's name, and day-first or month-first dates. A time with an offset is moved to UTC.
class TimeReader {
 public:
  /// `format` is as for strptime, such as "%d/%m/%y", or "%s" for seconds since 1970. Throws if it
  /// cannot give a date.
  explicit TimeReader(std::string format = {});

  /// A code that only `settle` understands, or NaN if the cell is no time. Any thread may call it.
  double code_of(std::string_view cell) const;
  /// What a cell must be, to end the sentence "it must be ...".
  std::string rule() const;
  /// Turns a whole column's codes into times, and returns notes on what was assumed. Throws if the
  /// column leaves the order of day and month open, or shows both.
  std::vector<std::string> settle(std::span<double> codes) const;

 private:
  std::string format_;
};

/// Both steps, for cells in memory. An empty cell gives NaN, and one that is no time throws.
std::vector<double> read_times(std::span<const std::string> cells, const std::string& format = {});

/// The time of a year such as 1931 or 1931.5. Throws beyond 9999 years from year 0.
double time_of_year(double year);

/// Moves times with a zone to where their own calendar has them, given the seconds by which each
/// clock is ahead of UTC. A series that is mostly finer than daily keeps to standard time, since
/// summer time would repeat an hour. NaN stays NaN.
std::vector<double> local_times(std::span<const double> times, std::span<const double> offsets);

/// As in ISO 8601, without the clock at midnight: "1931-03-18" or "1931-03-18T06:30:00".
std::string time_text(double time);

/// In seconds, from a text such as "1d", "36h", "90min", "2 weeks" or "0".
double parse_duration(std::string_view text);
/// Such as "1 day" or "15 minutes".
std::string duration_text(double seconds);

/// From 1 to 12, given as such a number or as an English name, such as "oct" or "October".
unsigned parse_month(std::string_view text);

}  // namespace wasserfit
