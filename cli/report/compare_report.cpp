#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "output/text.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "report/phrases.hpp"
#include "report/report.hpp"

namespace wasserfit::cli {
namespace {

struct Part {
  std::string_view name;
  std::string_view meaning;
  double squared = 0;
};

std::array<Part, 3> parts_of(const Comparison& comparison) {
  return {{{"location", "a shift", comparison.location_squared},
           {"scale", "a change of spread", comparison.scale_squared},
           {"shape", "a change of shape", comparison.shape_squared}}};
}

/// NaN if the distance is 0 or infinite.
double share_of(const Part& part, const Comparison& c) {
  const double whole = c.location_squared + c.scale_squared + c.shape_squared;
  return std::isfinite(whole) && whole > 0 ? part.squared / whole : std::nan("");
}

std::string comparison_result(const Comparison& comparison) {
  std::string text =
      fmt::format("A and B lie at a distance of <b>{}</b>.", phrase::number(comparison.distance));
  const Part greatest = std::ranges::max(parts_of(comparison), {}, &Part::squared);
  if (const double share = share_of(greatest, comparison); !std::isnan(share)) {
    text += fmt::format(" Of its square, {} is {}.", percent_text(share), greatest.meaning);
  }
  if (comparison.p_value) {
    text += fmt::format(
        " At the 5% level, the permutation test {} between their populations "
        "{}.",
        *comparison.p_value > 0.05 ? "shows no difference" : "<b>finds a difference</b>",
        phrase::p_value(*comparison.p_value));
  }
  return text;
}

std::string parts_table(const Comparison& comparison) {
  std::vector<html::Row> rows;
  for (const Part& part : parts_of(comparison)) {
    const double share = share_of(part, comparison);
    rows.push_back({{std::string(part.name), phrase::number(part.squared),
                     std::isnan(share) ? "" : percent_text(share)}});
  }
  std::string aside = "The three parts add up to the square of the distance.";
  if (comparison.w1) {
    aside += fmt::format(" The mean length of a move, W₁, is {}.", phrase::number(*comparison.w1));
  }
  if (comparison.summary_distance) {
    aside +=
        fmt::format(" The values behind a summary would give a distance within {} of this one.",
                    phrase::number(*comparison.summary_distance));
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
                           const Distribution& b, const Comparison& comparison) {
  const ComparisonDiagnostics diagnostics = diagnose_comparison(a, b);
  const bool same_column = origin_a.column == origin_b.column;
  const auto title_of = [&](const Origin& origin) {
    return same_column ? html::escape(origin.name, 80) : phrase::name(origin);
  };
  const Origin& named = origin_a.column.empty() ? origin_b : origin_a;
  const bool one_unit = same_column || origin_a.column.empty() || origin_b.column.empty();
  const std::string sides = html::table(
      "stacked", {{""}, {"Values"}, {"Missing"}, {"Mean"}, {"sd"}, {"Median"}},
      {side_row("A", origin_a, a, diagnostics.a), side_row("B", origin_b, b, diagnostics.b)});
  const std::string figures =
      comparison_figures(diagnostics, one_unit ? phrase::unit(named) : "value");
  return html::page(
      "Comparison of two distributions", {"A: " + title_of(origin_a), "B: " + title_of(origin_b)},
      html::paragraph("result", comparison_result(comparison)) +
          html::section("The two sides", sides) +
          html::section("What the distance is made of", parts_table(comparison)) +
          phrase::notes(comparison.notes) + html::section("Figures", html::gallery(figures)));
}

}  // namespace wasserfit::cli
