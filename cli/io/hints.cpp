#include "io/hints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "table/text.hpp"

namespace wasserfit::cli {
namespace {

bool holds_censoring_flags(const UnreadColumn& column) {
  constexpr auto stems = std::to_array<std::string_view>(
      {"fail", "cens", "suspen", "running", "detect", "status", "event"});
  std::string name = column.name;
  std::ranges::transform(name, name.begin(), table::lower);
  const auto is_flag = [from_text = flag_type().from_text](const std::string& cell) {
    return cell == "0" || cell == "1" || !std::isnan(from_text(cell));
  };
  return std::ranges::any_of(stems, [&](auto stem) { return name.find(stem) < name.size(); }) &&
         std::ranges::all_of(column.first_cells, is_flag) &&
         std::ranges::adjacent_find(column.first_cells, std::not_equal_to()) !=
             column.first_cells.end();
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
    if (!arguments.has_any(incomplete_options) && !arguments.has_any(dated_options) &&
        holds_censoring_flags(column)) {
      hints.push_back(fmt::format(
          "the flags in {0} were not read; if they mark censored values, give --failed {0}, "
          "--censored {0} or --nondetect {0}",
          name));
    }
    if (!arguments.has("--also-below") && marks_historic_peaks(column)) {
      hints.push_back(fmt::format(
          "{} marks historic peaks with code 7, which count here as ordinary years; give the "
          "quiet years of their period with --also-below",
          name));
    }
  }
  return hints;
}

}  // namespace wasserfit::cli
