#include "output/csv.hpp"

#include <fast_float/fast_float.h>
#include <algorithm>
#include <cmath>

#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

bool is_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos ||
      std::string_view("=+-@").find(text[first]) == std::string_view::npos) {
    return false;
  }
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  return error != std::errc() || end != text.data() + text.size() || !std::isfinite(value);
}

std::string csv_cell(const Record& field) {
  switch (field.kind()) {
    case Record::Kind::null:
      return "";
    case Record::Kind::flag:
      return field.flag() ? "true" : "false";
    case Record::Kind::whole:
      return std::to_string(field.whole());
    case Record::Kind::text:
      return csv_text(field.text());
    default:
      return std::isnan(field.number()) ? "" : exact_text(field.number());
  }
}

std::string csv_line(const std::vector<Column>& columns, const auto& cell_of) {
  std::string line;
  for (const Column& column : columns) {
    line.append(cell_of(column)).push_back(&column == &columns.back() ? '\n' : ',');
  }
  return line;
}

}  // namespace

std::string csv_text(std::string_view text) {
  // Some spreadsheets split at semicolons and tabs too.
  const bool quoted = std::ranges::any_of(text, [](char c) {
    return c == ',' || c == ';' || c == '\t' || c == '"' || c == '\r' || c == '\n';
  });
  if (!quoted && !is_formula(text)) {
    return std::string(text);
  }
  std::string cell = quoted ? "\"" : "";
  cell += is_formula(text) ? "'" : "";
  for (const char letter : text) {
    cell.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted ? cell + '"' : cell;
}

std::vector<Column> csv_fields(std::initializer_list<const char*> names) {
  std::vector<Column> columns;
  for (const std::string_view name : names) {
    columns.push_back({std::string(name), [=](const Record& row) { return csv_cell(row[name]); }});
  }
  return columns;
}

std::vector<Column> fit_columns(const Quantities& quantities, bool summary) {
  auto columns = csv_fields({"family", "method", "column", "log", "n", "missing"});
  const auto add = [&](std::initializer_list<const char*> names) {
    std::ranges::copy(csv_fields(names), std::back_inserter(columns));
  };
  for (const Quantity& quantity : quantities) {
    for (const std::string part : {"estimate", "standard_error", "corrected", "lower", "upper"}) {
      columns.push_back({quantity.csv_name + (part == "estimate" ? "" : "_" + part),
                         [=](const Record& fit) { return csv_cell(quantity.in(fit)[part]); }});
    }
  }
  add({"distance", "unexplained", "excluded", "p_value", "interval_method"});
  columns.push_back({"warnings", warning_codes_text});
  if (summary) {
    for (const std::size_t end : {0U, 1U}) {
      columns.push_back({end == 0 ? "sd_bounds_low" : "sd_bounds_high", [=](const Record& fit) {
                           const Record& bounds = fit["sd_bounds"];
                           return bounds.is_null() ? "" : csv_cell(bounds.list()[end]);
                         }});
    }
    add({"summary_distance"});
  }
  add({"error", "interval_estimator", "censored", "loglik", "aic", "threshold", "per_year"});
  return columns;
}

std::string csv_row(const std::vector<Column>& columns, const Record& record) {
  return csv_line(columns, [&](const Column& column) { return column.cell(record); });
}

std::string csv_table(const std::vector<Column>& columns, std::span<const Record> records) {
  std::string text = csv_line(columns, [](const Column& column) { return column.title; });
  for (const Record& record : records) {
    text += csv_row(columns, record);
  }
  return text;
}

}  // namespace wasserfit::cli
