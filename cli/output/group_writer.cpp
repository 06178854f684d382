#include "output/group_writer.hpp"

#include <fmt/core.h>

#include "io/console.hpp"
#include "output/fit_text.hpp"
#include "output/json.hpp"
#include "output/text.hpp"

namespace wasserfit::cli {
namespace {

constexpr std::size_t groups_told = 3;

std::vector<std::string> group_titles(const FitColumns& columns, const std::string& by) {
  const bool simulated = columns.inference.draws > 0;
  std::vector<std::string> cells = {by, "n"};
  cells.insert(cells.end(), columns.params.begin(), columns.params.end());
  add_quantile_titles(cells, columns.inference, simulated);
  cells.emplace_back("distance");
  if (simulated) {
    cells.emplace_back("p-value");
  }
  return cells;
}

}  // namespace

void GroupWriter::Tally::add(const Record& record, const std::string& message) {
  if (groups++ < groups_told) {
    first.push_back(fmt::format("group '{}': {}", record.group.value(), message));
  }
}

void GroupWriter::Tally::tell_as(const std::string& kind) const {
  for (const std::string& message : first) {
    tell(kind, message);
  }
  if (groups > first.size()) {
    tell(kind, fmt::format("and {}; --format json has every message",
                           counted(groups - first.size(), "more group")));
  }
}

GroupWriter::GroupWriter(const Model& model, const Arguments& arguments, const std::string& title)
    : arguments_(arguments),
      columns_{.params = parameter_names(model), .inference = arguments.inference, .group = true},
      table_("<" + std::string(group_titles(columns_, {}).size() - 1, '>')) {
  if (arguments.format == Format::json) {
    pending_ = "[";
  } else if (arguments.format == Format::csv) {
    pending_ = csv_line(columns_.header());
  } else {
    pending_ = title + "\n\n";
    table_.add(group_titles(columns_, arguments.table.by), "warnings");
  }
}

void GroupWriter::add(const Record& record) {
  if (arguments_.format == Format::json) {
    pending_.append(added_ == 0 ? "\n" : ",\n").append(group_json(record));
  } else if (arguments_.format == Format::csv) {
    pending_ += csv_line(columns_.row(record));
  } else {
    add_text(record);
  }
  ++added_;
  if (!record.error.empty()) {
    failures_.add(record, "not fitted: " + record.error);
    return;
  }
  ++fitted_;
  ++methods_[record.inference.interval_method];
  for (const auto& [code, message] : record.warnings) {
    warnings_[code].add(record, message);
  }
  if (!record.inference.notes.empty()) {
    notes_.add(record, joined(record.inference.notes, " "));
  }
}

void GroupWriter::add_text(const Record& record) {
  std::vector<std::string> cells = {record.group.value(), std::to_string(record.n)};
  if (!record.error.empty()) {
    table_.add(std::move(cells), "not fitted: " + record.error);
    return;
  }
  const bool simulated = arguments_.inference.draws > 0;
  for (const auto& [name, estimate] : record.inference.params) {
    cells.push_back(record.options.fixed.contains(name)
                        ? exact_text(estimate.estimate)
                        : figure_text(estimate, resolution_of(record, name, estimate), simulated));
  }
  add_quantile_cells(cells, record, simulated, simulated);
  starred_ = starred_ || has_star(cells);
  cells.push_back(number_text(record.distance));
  if (simulated) {
    cells.push_back(p_value_text(record.inference.p_value));
  }
  table_.add(std::move(cells), joined(record.warning_codes(), " "));
}

void GroupWriter::flush() {
  print(pending_ + table_.take());
  pending_.clear();
}

std::string GroupWriter::advice() const {
  std::string text = "\n";
  if (arguments_.inference.draws == 0) {
    const bool correctable =
        arguments_.fit.method == Method::wasserstein && !arguments_.has("--weights");
    text += "These are plain estimates.";
    text += correctable ? " Add --draws 999 for corrected values, the ones to use.\n" : "\n";
  } else {
    text += corrected_advice("Parameters and quantiles", starred_);
  }
  for (const auto& [method, groups] : methods_) {
    if (method != IntervalMethod::none) {
      text += fmt::format("Intervals of {}: {}.\n", counted(groups, "group"),
                          interval_method_text(method, arguments_.inference));
    }
  }
  return arguments_.fit.log ? text + log_advice(arguments_.inference) : text;
}

void GroupWriter::finish() {
  flush();
  if (arguments_.format == Format::json) {
    print("\n]\n");
  } else if (arguments_.format == Format::text && fitted_ > 0) {
    print(advice());
  }
  failures_.tell_as("warning");
  for (const auto& [code, tally] : warnings_) {
    tally.tell_as("warning (" + code + ")");
  }
  notes_.tell_as("note");
}

}  // namespace wasserfit::cli
