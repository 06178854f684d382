#include "report/estimates.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/html.hpp"
#include "report/phrases.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

std::string gloss_of(std::string_view title, const Glosses& glosses) {
  constexpr std::string_view fixed = " (fixed)";
  title.remove_suffix(title.ends_with(fixed) ? fixed.size() : 0);
  const std::string* gloss = glosses.find(title);
  return gloss != nullptr ? " <span class=\"gloss\">(" + *gloss + ")</span>" : "";
}

}  // namespace

std::string statement_of(const Record& fit, const Quantity& quantity, const Glosses& glosses,
                         std::string_view unit) {
  const Record& estimate = quantity.in(fit);
  const bool corrected = !estimate["corrected"].is_null();
  const std::string range = phrase::figures(interval_text(fit, quantity));
  std::vector<std::string> remarks{corrected ? "corrected"
                                   : fit["method"].text() == "mle"
                                       ? "maximum likelihood"
                                       : "plain estimate, not corrected"};
  if (!range.empty()) {
    remarks.push_back(interval_title(fit["level"].number(), fit["side"].text()) + " " + range);
  }
  return fmt::format(
      "The {}{} is <b>{}{}</b> ({}). ", html::escape(quantity.phrase),
      gloss_of(quantity.title, glosses),
      phrase::figures(figure_text(fit, quantity, corrected ? "corrected" : "estimate")),
      unit.empty() || quantity.is_rate ? "" : "&nbsp;" + html::escape(unit, 40),
      joined(remarks, "; "));
}

std::string table_of(const TextRows& lines, const Glosses& glosses, std::string_view use,
                     bool endorsed) {
  if (lines.size() < 2) {
    return "";
  }
  std::vector<html::Column> columns;
  for (const std::string& title : lines[0]) {
    const bool used = !use.empty() && title == use;
    columns.push_back(
        {html::escape(title) + (title == "corrected" && endorsed ? " (use this)" : ""),
         used                                         ? "use"
         : use.empty() || title.ends_with("interval") ? ""
                                                      : "minor"});
  }
  std::vector<html::Row> rows;
  for (const auto& line : std::span(lines).subspan(1)) {
    html::Row& row =
        rows.emplace_back(html::Row{{html::escape(line[0]) + gloss_of(line[0], glosses)},
                                    line[0].starts_with(' ') ? "part" : ""});
    std::transform(line.begin() + 1, line.end(), std::back_inserter(row.cells),
                   [](const std::string& cell) { return html::escape(phrase::figures(cell)); });
    row.cells.resize(columns.size());
  }
  return html::table("stacked", columns, rows);
}

std::string unit_sentence(const Cover& cover) {
  return cover.unit.empty() ? "" : "Unit of the values: " + html::escape(cover.unit, 40) + ". ";
}

}  // namespace wasserfit::cli
