#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "output/comparison.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "report/phrases.hpp"
#include "report/report.hpp"

namespace wasserfit::cli {
namespace {

std::string comparison_result(const Record& comparison) {
  // The verdict is that of the test of the ranks.
  Record by_ranks = comparison;
  by_ranks.set("p_value", comparison["rank_p_value"]);
  std::string text = phrase::test("both come from one population, by their ranks", by_ranks) +
                     fmt::format(" A and B lie at a distance of <b>{}</b>.",
                                 phrase::number(comparison["distance"].number()));
  const Part greatest = std::ranges::max(parts_of(comparison), {}, &Part::square);
  if (!std::isnan(greatest.share)) {
    text +=
        fmt::format(" Of its square, {} is {}.", percent_text(greatest.share), greatest.meaning);
  }
  for (const char* sentences : {"advice", "units"}) {
    for (const Record& sentence : comparison["verdict"][sentences].list()) {
      text += " " + phrase::sentence(sentence.text());
    }
  }
  return text.substr(1);
}

std::string differences_table(const Record& comparison) {
  const auto cells = quantile_rows_of(comparison);
  if (cells.empty()) {
    return "";
  }
  std::vector<html::Column> headings;
  for (const std::string& title : cells.front()) {
    headings.push_back({title});
  }
  std::vector<html::Row> rows(cells.size() - 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::ranges::transform(cells[i + 1], std::back_inserter(rows[i].cells), phrase::figures);
  }
  return html::table("", headings, rows);
}

std::string parts_table(const Record& comparison) {
  std::vector<html::Row> rows;
  for (const Part& part : parts_of(comparison)) {
    rows.push_back(
        {{part.name, phrase::number(part.square), phrase::figures(percent_text(part.share))}});
  }
  std::string aside = "The three parts add up to the square of the distance.";
  for (const auto& [label, figure, meaning] : other_figures_of(comparison)) {
    aside +=
        " " + phrase::sentence(fmt::format("{}: {}, {}", label, phrase::figures(figure), meaning));
  }
  return html::table("", {{"Part"}, {"Squared"}, {"Share"}}, rows) +
         html::paragraph("aside", aside);
}

html::Row side_row(std::string_view letter, const Origin& origin, const Distribution& distribution,
                   const Profile& profile) {
  const double sd = distribution.sd();
  const double unit = std::isfinite(sd) ? sd / 10 : 0;
  return {{fmt::format("<b>{}</b>: {}{}{}", letter, html::escape(origin.column, 80),
                       origin.column.empty() ? "" : " in ",
                       html::escape(origin.name + origin.where, 200)),
           profile.n ? std::to_string(*profile.n) : "",
           origin.missing > 0 ? std::to_string(origin.missing) : "",
           phrase::number(distribution.mean(), unit), phrase::number(sd),
           phrase::number(distribution.quantile(0.5), unit)}};
}

}  // namespace

std::string compare_report(const Origin& origin_a, const Distribution& a, const Origin& origin_b,
                           const Distribution& b, const Record& comparison, const Cover& cover) {
  const ComparisonDiagnostics diagnostics = diagnose_comparison(a, b);
  const bool same_column = origin_a.column == origin_b.column;
  const auto title_of = [&](const Origin& origin) {
    return same_column
               ? html::escape(origin.name + (origin_a.where == origin_b.where ? "" : origin.where),
                              80)
               : phrase::name(origin);
  };
  const Origin& named = origin_a.column.empty() ? origin_b : origin_a;
  const bool one_unit = same_column || origin_a.column.empty() || origin_b.column.empty();
  const std::string sides = html::table(
      "stacked", {{""}, {"Values"}, {"Missing"}, {"Mean"}, {"sd"}, {"Median"}},
      {side_row("A", origin_a, a, diagnostics.a), side_row("B", origin_b, b, diagnostics.b)});
  const std::string figures =
      comparison_figures(diagnostics, (comparison["log"].flag() ? "ln " : "") +
                                          phrase::axis(one_unit ? named.column : "", cover.unit));
  return html::page(
      {"Comparison of two distributions",
       {"A: " + title_of(origin_a), "B: " + title_of(origin_b)},
       html::paragraph("result", comparison_result(comparison)) +
           html::section("The two sides", sides) +
           html::section("What the distance is made of", parts_table(comparison)) +
           html::section("Quantiles", differences_table(comparison)) + phrase::notes(comparison) +
           html::section("Figures", html::gallery(figures))},
      cover);
}

}  // namespace wasserfit::cli
