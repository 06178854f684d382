#include <fmt/format.h>

#include <algorithm>

#include "output/fit_table.hpp"
#include "output/rank_text.hpp"
#include "report/fit_sections.hpp"
#include "report/html.hpp"
#include "report/phrases.hpp"
#include "report/rank_figures.hpp"
#include "report/report.hpp"
#include "text/text.hpp"
#include "wasserfit/titles.hpp"

namespace wasserfit::cli {
namespace {

std::string remarks_on(const Record& fit, bool chosen) {
  if (!fit["error"].is_null()) {
    return "Not fitted. " + phrase::sentence(fit["error"].text());
  }
  const std::uint64_t excluded = fit["excluded"].whole();
  std::vector<std::string> remarks{chosen ? "recommended" : "",
                                   html::escape(warning_codes_text(fit)),
                                   excluded > 0 ? "excludes " + counted(excluded, "value") : ""};
  std::erase(remarks, "");
  return joined(remarks, ", ");
}

/// With the last of the `requested` quantities.
std::string ranking_table(const Record& ranking, const Quantities& requested,
                          const InferenceOptions& options) {
  std::vector<Column> columns = ranking_columns(ranking["fits"].list());
  // A phone has no room for these.
  std::erase_if(columns, [](const Column& column) {
    return column.title == "excluded" || column.title == "unexplained";
  });
  if (!ranking["across_families"].is_null()) {
    columns.push_back(weight_column(ranking));
  }
  if (!requested.empty()) {
    columns.push_back(figure_column(requested.back(), false));
    columns.push_back({interval_title(options.level, name_of(options.side)),
                       [&](const Record& fit) { return interval_text(fit, requested.back()); }});
  }
  std::vector<html::Row> rows;
  for (const Record& fit : ranking["fits"].list()) {
    const bool chosen = fit["family"] == ranking["recommended"];
    html::Row& row =
        rows.emplace_back(html::Row{{html::escape(fit["family"].text())}, chosen ? "chosen" : ""});
    for (const Column& column : std::span(columns).subspan(1)) {
      row.cells.push_back(fit["error"].is_null() ? phrase::figures(column.cell(fit)) : "");
    }
    row.cells.push_back(remarks_on(fit, chosen));
  }
  std::vector<html::Column> titles;
  std::ranges::transform(columns, std::back_inserter(titles), [](const Column& column) {
    return html::Column{column.title, column.title.ends_with("interval") ? "range" : ""};
  });
  titles.push_back({"remarks", "words"});
  return html::table("ranking", titles, rows);
}

std::string across_table(const Record& across, const Quantities& requested,
                         const Glosses& glosses) {
  TextRows rows{{"", "across families",
                 interval_title(across["level"].number(), across["side"].text()),
                 "the data's own"}};
  for (const Quantity& each : requested) {
    rows.push_back({each.title, figure_column(each, false).cell(across),
                    interval_text(across, each), observed_text(across, each)});
  }
  return table_of(rows, glosses, "across families");
}

/// Such as "log-Pearson III (log_pearson3)", since the options and the table go by the name.
std::string family_phrase(const Candidate& candidate) {
  const std::string& name = candidate.family.name();
  const std::string title = title_of(candidate.family, candidate.fit && candidate.fit->options.log);
  return html::escape(title == name ? name : title + " (" + name + ")");
}

}  // namespace

std::string rank_report(const Origin& origin, const Sample& sample, const Ranking& ranking,
                        const RankOptions& options, const Cover& cover,
                        const Execution& execution) {
  const Record record =
      with_flags(origin.added_to(record_of(without_distributions(ranking), sample, options)));
  const Candidate& leading = ranking.fits.at(leading_place(ranking));
  const Record& fit = record["fits"].list().at(leading_place(ranking));
  std::optional<FitSections> sections;
  if (leading.fit) {
    sections.emplace(fit, origin, sample, *leading.fit, options.inference, cover, execution);
  }
  const Quantities requested = sections ? sections->requested() : Quantities();
  const Record across = across_as_fit(record, fit);
  const bool pooled = sections && !across.is_null() && !requested.empty();
  const std::string name = family_phrase(leading);

  std::string result = ranking.recommended ? "If you need one family, use <b>" + name + "</b>. "
                                           : "<b>No family is recommended.</b> ";
  std::string figures = distance_figure(record);
  std::string body;
  if (pooled) {
    result.insert(0, sections->answer(across) + "That is across the families that suit the data. " +
                         html::escape(across["advice"].text()) + " ");
    figures.insert(0, pool_figure(record, requested.back(), phrase::axis(origin, cover.unit)));
    body =
        html::section("Across the families", across_table(across, requested, sections->glosses()));
  }
  body.insert(0, html::paragraph("result", result + phrase::sentence(record["reason"].text())) +
                     phrase::notes(record));
  body += html::section(
      "The families", html::gallery(figures) + ranking_table(record, requested, options.inference));
  if (sections) {
    body += html::section((ranking.recommended ? "The recommended fit: "
                                               : "The closest fit, not recommended: ") +
                              name,
                          html::paragraph("", sections->summary()) + phrase::warnings(fit)) +
            sections->details();
  }
  FitOptions shared = options.fit;
  shared.method = leading.fit ? leading.fit->options.method : shared.method;
  return html::page({.title = "Which family fits " + phrase::name(origin) + "?",
                     .facts = facts_of(origin, sample, shared),
                     .body = std::move(body)},
                    cover);
}

}  // namespace wasserfit::cli
