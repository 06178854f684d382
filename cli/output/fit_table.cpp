#include "output/fit_table.hpp"

#include <algorithm>

#include "output/fit_text.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {

Column field_column(std::string title, const char* name, std::string (*text)(double)) {
  return {std::move(title), [=](const Record& fit) {
            const Record& field = fit[name];
            return text != nullptr                       ? text(field.number())
                   : field.kind() == Record::Kind::text  ? field.text()
                   : field.kind() == Record::Kind::whole ? std::to_string(field.whole())
                                                         : number_text(field.number());
          }};
}

Column figure_column(const Quantity& quantity, bool corrected) {
  return {quantity.title, [=](const Record& fit) {
            const Record& estimate = quantity.in(fit);
            const bool plain = estimate["corrected"].is_null();
            return quantity.is_fixed(fit)
                       ? exact_text(estimate["estimate"].number())
                       : (corrected && plain ? "*" : "") +
                             figure_text(fit, quantity, plain ? "estimate" : "corrected");
          }};
}

void add_requested(std::vector<Column>& columns, const Quantities& requested,
                   const InferenceOptions& options, bool intervals, bool corrected) {
  for (const Quantity& quantity : requested) {
    columns.push_back(figure_column(quantity, corrected));
    if (intervals) {
      columns.push_back({interval_title(options.level, name_of(options.side)),
                         [=](const Record& fit) { return interval_text(fit, quantity); }});
    }
  }
}

FitTable::FitTable(std::vector<Column> columns, std::size_t labels)
    : columns_(std::move(columns)),
      labels_(labels),
      rows_("<" + std::string(columns_.size() - 1, '>')) {
  std::vector<std::string> titles;
  std::ranges::transform(columns_, std::back_inserter(titles), &Column::title);
  rows_.add(std::move(titles), "warnings");
}

void FitTable::add(const Record& fit) {
  const Record& error = fit["error"];
  std::vector<std::string> cells(error.is_null() ? columns_.size() : labels_);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = columns_[i].cell(fit);
    starred_ = starred_ || (i >= labels_ && cells[i].starts_with('*'));
  }
  rows_.add(std::move(cells),
            error.is_null() ? warning_codes_text(fit) : "not fitted: " + error.text());
}

std::string FitTable::legend(const std::string& figures) const {
  return (starred_ ? "A * marks a plain estimate.\n" + figures + " without one" : figures) +
         " are corrected values: as likely to be too low as too high.\n";
}

std::size_t leading_place(const Ranking& ranking) {
  const auto found = std::ranges::find_if(ranking.fits, [&](const Candidate& candidate) {
    return candidate.family.name() ==
           ranking.recommended.value_or(ranking.closest.value_or(ranking.fits[0].family.name()));
  });
  return static_cast<std::size_t>(found - ranking.fits.begin());
}

std::vector<Column> ranking_columns(const Record::List& fits) {
  std::vector columns{field_column("family", "family"), field_column("distance", "distance"),
                      field_column("unexplained", "unexplained", percent_text),
                      field_column("excluded", "excluded")};
  const auto any_has = [&](const char* name) {
    return std::ranges::any_of(fits, [&](const Record& fit) { return !fit[name].is_null(); });
  };
  if (any_has("p_value")) {
    columns.push_back(field_column("p-value", "p_value", p_value_text));
  }
  if (any_has("aic")) {
    columns.push_back(field_column("AIC", "aic", aic_text));
  }
  return columns;
}

}  // namespace wasserfit::cli
