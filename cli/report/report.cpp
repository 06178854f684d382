#include "report/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "output/fit_table.hpp"
#include "output/rank_text.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "report/phrases.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

std::vector<std::string> facts_of(const Origin& origin, const Sample& sample,
                                  const FitOptions& options) {
  std::vector<std::string> facts{
      fmt::format("{} from {}", counted(sample.n(), "value"), html::escape(origin.name, 200))};
  if (origin.missing > 0) {
    facts.push_back(fmt::format("{} missing", origin.missing));
  }
  if (!sample.weights().empty()) {
    facts.emplace_back("weighted");
  }
  facts.push_back(fmt::format("method: {}", name_of(options.method)));
  if (options.log) {
    facts.emplace_back("fitted to the natural logarithms");
  }
  if (options.trim.low + options.trim.high > 0) {
    facts.push_back(fmt::format("trimmed: {} below, {} above", exact_percent_text(options.trim.low),
                                exact_percent_text(options.trim.high)));
  }
  return facts;
}

/// The quantity that was asked for last, if any.
std::string answer_of(const Record& fit, const InferenceOptions& options) {
  const Quantities requested = requested_quantities(options);
  if (requested.empty()) {
    return "";
  }
  const Quantity& last = requested.back();
  const std::string range = phrase::figures(interval_text(fit, last));
  return fmt::format(
      "The {} is <b>{}</b> ({}{}). ", last.phrase,
      phrase::figures(figure_column(last, false).cell(fit)),
      last.in(fit)["corrected"].is_null() ? "plain estimate, not corrected" : "corrected",
      range.empty() ? ""
                    : "; " + interval_title(options.level, name_of(options.side)) + " " + range);
}

std::string closeness_of(const Record& fit) {
  const Record::List& trim = fit["trim"].list();
  return fmt::format(
      "The fitted {} lies at a distance of {} from the {}{}, and leaves {} of their variance "
      "unexplained.{}",
      html::escape(fit["family"].text()), phrase::number(fit["distance"].number()),
      fit["log"].flag() && !fit["distance_of_values"].flag() ? "logarithms of the values"
                                                             : "values",
      trim[0].number() + trim[1].number() > 0 ? " left by the trim" : "",
      percent_text(fit["unexplained"].number()), phrase::test("they come from this family", fit));
}

std::string warnings_of(const Record& fit) {
  std::vector<std::string> items;
  for (const Record& warning : fit["warnings"].list()) {
    items.push_back(fmt::format("<b>Warning ({}).</b> {}", html::escape(warning["code"].text()),
                                phrase::sentence(warning["message"].text())));
  }
  return html::list("warnings", items);
}

/// The terminal's table, verdict and remarks.
std::string estimates_of(const Record& fit, const Quantities& quantities) {
  const TextRows lines = estimate_rows(fit, quantities);
  const Record& verdict = fit["verdict"];
  std::vector<html::Column> columns;
  for (const std::string& title : lines[0]) {
    columns.push_back(
        {title == "corrected" && verdict["endorsed"].flag() ? "corrected (use this)" : title,
         title == verdict["use"].text() ? "use"
         : title.ends_with("interval")  ? ""
                                        : "minor"});
  }
  std::vector<html::Row> rows;
  for (const auto& line : std::span(lines).subspan(1)) {
    html::Row& row = rows.emplace_back(html::Row{{html::escape(line[0])}});
    std::transform(line.begin() + 1, line.end(), std::back_inserter(row.cells), phrase::figures);
    row.cells.resize(columns.size());
  }
  std::string aside;
  for (const char* sentences : {"advice", "units"}) {
    for (const Record& sentence : verdict[sentences].list()) {
      aside += html::escape(sentence.text()) + " ";
    }
  }
  if (verdict["use"].text() == "corrected") {
    aside +=
        "Each row is corrected on its own, so take a quantile from its row, not from the "
        "corrected parameters.";
  }
  std::vector<std::string> remarks;
  for (const auto& [label, remark] : quality_remarks(fit)) {
    remarks.push_back(phrase::sentence(fmt::format("{}: {}", label, remark)));
  }
  return html::table("stacked", columns, rows) + html::paragraph("aside", aside) +
         html::list("aside", remarks);
}

/// All that a page says of one fit after its warnings.
std::string details_of(const Record& record, const Origin& origin, const Sample& sample,
                       const Fit& fit, const InferenceOptions& options,
                       const Execution& execution) {
  const std::string figures =
      fit_figures(diagnose(sample, fit, options, execution), phrase::unit(origin));
  return html::section("Estimates", estimates_of(record, all_quantities(fit.model.parameters(),
                                                                        fit.options, options))) +
         phrase::notes(record) + html::section("Figures", html::gallery(figures));
}

std::string ranking_table(const Record& ranking) {
  std::vector<Column> columns = ranking_columns(ranking["fits"].list());
  // A phone has no room for this column.
  std::erase_if(columns, [](const Column& column) {
    return column.title == "excluded" || column.title == "unexplained";
  });
  if (!ranking["across_families"].is_null()) {
    columns.push_back(weight_column(ranking));
  }
  std::vector<html::Row> rows;
  for (const Record& fit : ranking["fits"].list()) {
    const bool fitted = fit["error"].is_null();
    const bool chosen = fit["family"] == ranking["recommended"];
    html::Row& row =
        rows.emplace_back(html::Row{{html::escape(fit["family"].text())}, chosen ? "chosen" : ""});
    for (const Column& column : std::span(columns).subspan(1)) {
      row.cells.push_back(fitted ? phrase::figures(column.cell(fit)) : "");
    }
    const std::uint64_t excluded = fit["excluded"].whole();
    std::vector<std::string> remarks{chosen ? "recommended" : "",
                                     html::escape(warning_codes_text(fit)),
                                     excluded > 0 ? "excludes " + counted(excluded, "value") : ""};
    std::erase(remarks, "");
    row.cells.push_back(fitted ? joined(remarks, ", ")
                               : "Not fitted. " + phrase::sentence(fit["error"].text()));
  }
  std::vector<html::Column> titles;
  std::ranges::transform(columns, std::back_inserter(titles),
                         [](const Column& column) { return html::Column{column.title}; });
  titles.push_back({"remarks", "words"});
  return html::table("ranking", titles, rows);
}

}  // namespace

std::string fit_report(const Origin& origin, const Sample& sample, const Fit& fit,
                       const Inference& inference, const Execution& execution) {
  const Record record = with_flags(record_of(fit, inference));
  return html::page(
      fmt::format("{} fitted to {}", html::escape(fit.model.name()), phrase::name(origin)),
      facts_of(origin, sample, fit.options),
      html::paragraph("result", answer_of(record, inference.options) + closeness_of(record)) +
          warnings_of(record) +
          details_of(record, origin, sample, fit, inference.options, execution));
}

std::string rank_report(const Origin& origin, const Sample& sample, const Ranking& ranking,
                        const RankOptions& options, const Execution& execution) {
  const Record record = with_flags(record_of(without_distributions(ranking), sample, options));
  const Candidate& leading = ranking.fits.at(leading_place(ranking));
  const Record& fit = record["fits"].list().at(leading_place(ranking));
  const std::string name = html::escape(leading.family.name());
  const std::string reason = phrase::sentence(record["reason"].text());
  const Record across = across_as_fit(record, fit);
  const std::string answer = across.is_null() ? "" : answer_of(across, options.inference);
  std::string body =
      html::paragraph(
          "result",
          ranking.recommended
              ? fmt::format("{}{}If you need one family, use <b>{}</b>. {}", answer,
                            answer.empty() ? ""
                                           : "That is across the families that suit the data. " +
                                                 html::escape(across["advice"].text()) + " ",
                            name, reason)
              : "<b>No family is recommended.</b> " + reason) +
      html::section("Families, closest first",
                    html::gallery(ranking_table(record) + ranking_figure(ranking)));
  if (leading.fit) {
    body += html::section((ranking.recommended ? "The recommended fit: "
                                               : "The closest fit, not recommended: ") +
                              name,
                          html::paragraph("", closeness_of(fit)) + warnings_of(fit)) +
            details_of(fit, origin, sample, *leading.fit, options.inference, execution);
  }
  return html::page("Which family fits " + phrase::name(origin) + "?",
                    facts_of(origin, sample, options.fit), body);
}

}  // namespace wasserfit::cli
