#include "arguments/arguments.hpp"

#include <algorithm>

#include "text/console.hpp"

namespace wasserfit::cli {

bool Arguments::has(std::string_view option) const {
  return std::ranges::find(given, option) != given.end();
}

bool Arguments::has_any(std::span<const std::string_view> options) const {
  return std::ranges::find_first_of(given, options) != given.end();
}

void Arguments::refuse(std::initializer_list<std::string_view> options,
                       std::string_view why) const {
  for (const std::string_view option : options) {
    if (has(option)) {
      throw UsageError(std::string(option).append(" ").append(why));
    }
  }
}

void Arguments::refuse_row_options(std::string_view why) const {
  for (const std::string& option : given) {
    if (std::ranges::count(incomplete_options, option) + std::ranges::count(dated_options, option) >
        0) {
      refuse({option}, why);
    }
  }
}

void Arguments::ignore(std::initializer_list<std::string_view> options,
                       std::string_view why) const {
  for (const std::string_view option : options) {
    if (has(option)) {
      note(std::string(option).append(" ").append(why));
    }
  }
}

void Arguments::check_without_table(std::string_view why) const {
  refuse({"--where", "--keep", "--counts", "--weights", "--missing"}, why);
  ignore({"--column", "--separator", "--decimal", "--skip"}, why);
}

Arguments checked_rows(Arguments arguments) {
  RowOptions& rows = arguments.rows;
  if (arguments.stream) {
    arguments.refuse_row_options("needs the rows themselves, which --stream does not keep");
  }
  if (rows.lower.empty() != rows.upper.empty()) {
    throw UsageError("--lower and --upper go together; an empty cell in either is an open side");
  }
  if (!rows.lower.empty()) {
    arguments.refuse({"--column", "--censored", "--failed", "--nondetect"},
                     "is not for rows whose bounds --lower and --upper give");
  }
  if (rows.time.empty()) {
    arguments.refuse({"--time-format", "--block", "--window", "--separation"},
                     "needs the column of dates, as in --time date");
    if (!arguments.has("--per-year")) {
      arguments.refuse({"--threshold"}, "needs --time, or else the rows in a year as --per-year");
    }
  }
  if (!rows.time.empty() || rows.takes_extremes()) {
    arguments.refuse(
        {"--counts", "--weights", "--censored", "--failed", "--nondetect", "--lower", "--entry"},
        "is not for a series, each of whose rows is one exact value");
  }
  if (!rows.extremes.block) {
    arguments.refuse({"--min-coverage"}, "needs --block");
  }
  rows.extremes.tail = arguments.inference.tail;
  rows.extremes.per_year = arguments.inference.per_year;
  as_usage([&] {
    check_limits(rows.limits);
    check_options(rows.extremes);
  });
  if (rows.takes_extremes()) {
    // Return periods count years. The sample brings its own rate; until then, that of peaks is
    // high enough to let any period pass.
    arguments.inference.per_year = rows.extremes.threshold                ? 1e9
                                   : rows.extremes.block == Period::month ? 12
                                                                          : 1;
  }
  return arguments;
}

}  // namespace wasserfit::cli
