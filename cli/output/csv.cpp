#include "output/csv.hpp"

#include <charconv>
#include <cmath>

#include "output/text.hpp"

namespace wasserfit::cli {
namespace {

bool is_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos ||
      std::string_view("=+-@").find(text[first]) == std::string_view::npos) {
    return false;
  }
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error != std::errc() || end != text.data() + text.size() || !std::isfinite(value);
}

void add_estimate(std::vector<std::string>& cells, const Estimate* estimate) {
  if (estimate == nullptr) {
    cells.resize(cells.size() + 5);
    return;
  }
  const auto& [value, error, corrected, lower, upper] = *estimate;
  for (const auto& figure : {std::optional(value), error, corrected, lower, upper}) {
    cells.push_back(csv_number(figure));
  }
}

}  // namespace

std::string csv_text(std::string_view text) {
  // Some spreadsheets split at semicolons and tabs too.
  const bool quoted = text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  std::string cell = quoted ? "\"" : "";
  cell += is_formula(text) ? "'" : "";
  for (const char letter : text) {
    cell.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted ? cell + '"' : cell;
}

std::string csv_number(const std::optional<double>& value) {
  return value && !std::isnan(*value) ? exact_text(*value) : "";
}

std::string csv_line(const std::vector<std::string>& cells) { return joined(cells, ",") + '\n'; }

std::vector<std::string> FitColumns::header() const {
  std::vector<std::string> cells = {"family", "method", "column", "log", "n", "missing"};
  if (group) {
    cells.insert(cells.begin(), "group");
  }
  std::vector<std::string> quantities = params;
  quantities.insert(quantities.end(), {"mean", "sd"});
  for (const double probability : inference.quantiles) {
    quantities.push_back("quantile_" + exact_text(probability));
  }
  for (const double period : inference.return_periods) {
    quantities.push_back("return_level_" + exact_text(period));
  }
  for (const std::string& name : quantities) {
    for (const char* suffix : {"", "_standard_error", "_corrected", "_lower", "_upper"}) {
      cells.push_back(name + suffix);
    }
  }
  cells.insert(cells.end(),
               {"distance", "unexplained", "excluded", "p_value", "interval_method", "warnings"});
  if (summary) {
    cells.insert(cells.end(), {"sd_bounds_low", "sd_bounds_high", "summary_distance"});
  }
  cells.emplace_back("error");
  return cells;
}

std::vector<std::string> FitColumns::row(const Record& record) const {
  std::vector<std::string> cells;
  if (group) {
    cells.push_back(csv_text(record.group.value()));
  }
  cells.insert(cells.end(), {csv_text(record.family), std::string(name_of(record.options.method)),
                             csv_text(record.column), record.options.log ? "true" : "false",
                             std::to_string(record.n), std::to_string(record.missing)});
  if (!record.error.empty()) {
    const std::size_t quantities =
        params.size() + 2 + inference.quantiles.size() + inference.return_periods.size();
    cells.resize(cells.size() + 5 * quantities + (summary ? 9 : 6));
    cells.push_back(csv_text(record.error));
    return cells;
  }
  const Inference& found = record.inference;
  for (const std::string& name : params) {
    add_estimate(cells, found.params.find(name));
  }
  add_estimate(cells, &found.mean);
  add_estimate(cells, &found.sd);
  for (const QuantileEstimate& quantile : found.quantiles) {
    add_estimate(cells, &quantile);
  }
  cells.insert(cells.end(),
               {csv_number(record.distance), csv_number(record.unexplained),
                std::to_string(record.excluded), csv_number(found.p_value),
                std::string(name_of(found.interval_method)), joined(record.warning_codes(), " ")});
  if (summary) {
    const auto& bounds = record.sd_bounds;
    cells.insert(cells.end(),
                 {bounds ? csv_number((*bounds)[0]) : "", bounds ? csv_number((*bounds)[1]) : "",
                  csv_number(record.summary_distance)});
  }
  cells.emplace_back();
  return cells;
}

std::vector<std::string> parameter_names(const Model& model) {
  std::vector<std::string> names;
  names.reserve(model.parameters().size());
  for (const Parameter& parameter : model.parameters()) {
    names.push_back(parameter.name);
  }
  return names;
}

}  // namespace wasserfit::cli
