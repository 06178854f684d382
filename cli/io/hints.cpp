#include "io/hints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "table/number.hpp"
#include "table/text.hpp"

namespace wasserfit::cli {
namespace {

bool is_named_like_a_flag(std::string name) {
  constexpr auto parts = std::to_array<std::string_view>(
      {"fail", "censor", "suspen", "running", "nondetect", "non_detect", "detected"});
  // These are also parts of other names, such as `license` and `marital_status`.
  constexpr auto wholes = std::to_array<std::string_view>({"cens", "detect", "status", "event"});
  std::ranges::transform(name, name.begin(), table::lower);
  return std::ranges::count(wholes, name) > 0 ||
         std::ranges::any_of(parts, [&](auto part) { return name.find(part) < name.size(); });
}

bool holds_both_flags(const UnreadColumn& column) {
  const CellType type = flag_type();
  std::set<double> flags;
  for (const std::string& cell : column.first_cells) {
    if (table::is_missing(cell, {})) {
      continue;
    }
    const auto number = table::spell(cell);
    const double flag = number ? number->value : type.from_text(cell);
    if (!type.allows(flag)) {
      return false;
    }
    flags.insert(flag);
  }
  return flags.size() == 2;
}

/// The USGS gives code 7 to a peak from outside the systematic record.
bool marks_historic_peaks(const UnreadColumn& column) {
  const auto historic = [](const std::string& codes) {
    return std::ranges::count(table::split_list(codes), "7") > 0;
  };
  return column.name == "peak_cd" && std::ranges::any_of(column.first_cells, historic);
}

}  // namespace

std::vector<std::string> hints_of_unread(const TableReport& report, const Arguments& arguments) {
  std::vector<std::string> hints;
  for (const UnreadColumn& column : report.unread) {
    const std::string name = table::shown(column.name);
    if (!arguments.has_any(censoring_options) && !arguments.has_any(dated_options) &&
        is_named_like_a_flag(column.name) && holds_both_flags(column)) {
      hints.push_back(fmt::format(
          "the flags in {0} were not read; if they mark censored values, give --failed {0}, "
          "--censored {0} or --nondetect {0}",
          name));
    }
    if (!arguments.has("--also-below") && marks_historic_peaks(column)) {
      hints.push_back(fmt::format(
          "{} marks historic peaks with code 7, which count here as ordinary years; fit and "
          "rank take the quiet years of their period as --also-below",
          name));
    }
  }
  return hints;
}

}  // namespace wasserfit::cli
