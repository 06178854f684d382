#include "output/group_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "output/csv.hpp"
#include "output/fit_text.hpp"
#include "text/console.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

constexpr std::size_t groups_told = 3;

/// Under maximum likelihood, draws only ask for intervals.
bool simulates(const Arguments& arguments) {
  return arguments.inference.draws > 0 && arguments.fit.method != Method::mle;
}

std::vector<Column> text_columns(const Model& model, const Arguments& arguments, bool incomplete,
                                 const Wording& worded) {
  const bool simulated = simulates(arguments);
  std::vector columns{field_column(arguments.table.by, "group"), field_column("n", "n")};
  if (incomplete) {
    columns.push_back(field_column("censored", "censored"));
    columns.push_back(field_column("method", "method"));
  }
  if (arguments.rows.extremes.threshold) {
    columns.push_back(field_column("a year", "per_year"));
  }
  for (const Parameter& parameter : model.parameters()) {
    columns.push_back(figure_column(worded({parameter_quantity(parameter.name)})[0], simulated));
  }
  add_requested(columns, worded(requested_quantities(arguments.inference)), arguments.inference,
                arguments.inference.draws > 0, simulated);
  columns.push_back(field_column("distance", "distance"));
  if (simulated) {
    columns.push_back(field_column("p-value", "p_value", p_value_text));
  }
  return columns;
}

}  // namespace

void GroupMessages::Tally::add(const Record& fit, const std::string& message) {
  if (groups++ < groups_told) {
    first.push_back(fmt::format("group '{}': {}", fit["group"].text(), message));
  }
}

void GroupMessages::Tally::tell_as(const std::string& kind) const {
  for (const std::string& message : first) {
    tell(kind, message);
  }
  if (groups > first.size()) {
    tell(kind, fmt::format("and {}; --format json has every message",
                           counted(groups - first.size(), "more group")));
  }
}

void GroupMessages::add(const Record& result, const std::string& failure) {
  if (const Record& error = result["error"]; !error.is_null()) {
    failures_.add(result, failure + ": " + error.text());
  }
  for (const Record& warning : result["warnings"].list()) {
    warnings_[warning["code"].text()].add(result, warning["message"].text());
  }
  if (std::string notes = lines_text(result["notes"]); !notes.empty()) {
    notes.pop_back();
    std::ranges::replace(notes, '\n', ' ');
    notes_.add(result, notes);
  }
}

void GroupMessages::tell_all() const {
  failures_.tell_as("warning");
  for (const auto& [code, tally] : warnings_) {
    tally.tell_as("warning (" + code + ")");
  }
  notes_.tell_as("note");
}

GroupWriter::GroupWriter(const Model& model, const Arguments& arguments, const std::string& title,
                         bool incomplete, const Wording& worded)
    : arguments_(arguments),
      csv_columns_(fit_columns(
          all_quantities(model.parameters(), arguments.fit, arguments.inference), false)),
      table_(text_columns(model, arguments, incomplete, worded), 2) {
  csv_columns_.insert(csv_columns_.begin(), csv_fields({"group"})[0]);
  pending_ = arguments.format == Format::json  ? "["
             : arguments.format == Format::csv ? csv_table(csv_columns_, {})
                                               : title + "\n\n";
}

void GroupWriter::add(const Record& fit) {
  if (arguments_.format == Format::json) {
    pending_.append(added_++ == 0 ? "\n" : ",\n").append(to_json(fit, false));
  } else if (arguments_.format == Format::csv) {
    pending_ += csv_row(csv_columns_, fit);
  } else {
    table_.add(fit);
  }
  messages_.add(fit, "not fitted");
  if (!fit["error"].is_null()) {
    return;
  }
  if (fitted_++ == 0) {
    units_ = lines_text(fit["verdict"]["units"]);
  }
  if (const std::string method = interval_method_text(fit); !method.empty()) {
    ++interval_methods_[method];
  }
}

void GroupWriter::flush() {
  print(arguments_.format == Format::text ? pending_ + table_.take() : pending_);
  pending_.clear();
}

std::string GroupWriter::legend() const {
  std::string text = "\n";
  if (simulates(arguments_)) {
    text += table_.legend("Parameters and quantiles");
  } else {
    const Method method = arguments_.fit.method;
    text += "These are plain estimates.";
    if (arguments_.inference.draws == 0 && !arguments_.has("--weights")) {
      text += method == Method::mle ? " Any --draws adds profile-likelihood intervals."
              : method == Method::score
                  ? ""
                  : " Add --draws 9999 for corrected values, the ones to use.";
    }
    text += "\n";
  }
  for (const auto& [method, groups] : interval_methods_) {
    text += fmt::format("Intervals of {}: {}.\n", counted(groups, "group"), method);
  }
  return text + units_;
}

void GroupWriter::finish() {
  flush();
  if (arguments_.format == Format::json) {
    print("\n]\n");
  } else if (arguments_.format == Format::text && fitted_ > 0) {
    print(legend());
  }
  messages_.tell_all();
}

}  // namespace wasserfit::cli
