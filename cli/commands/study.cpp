#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "commands/commands.hpp"
#include "output/csv.hpp"
#include "output/fit_table.hpp"
#include "output/fit_text.hpp"

namespace wasserfit::cli {
namespace {

StudyOptions study_options(const Arguments& arguments) {
  const InferenceOptions& inference = arguments.inference;
  StudyOptions options{.n = arguments.has("--n") ? arguments.study.n : StudyOptions().n,
                       .family = arguments.family,
                       .methods = arguments.study.methods,
                       .fixed = arguments.fit.fixed,
                       .trim = arguments.fit.trim,
                       .repetitions = arguments.study.repetitions,
                       .level = inference.level,
                       .seed = inference.seed};
  if (arguments.has("--draws")) {
    options.draws = inference.draws;
  }
  if (inference.quantiles.size() > 1) {
    throw UsageError("a study measures one --quantile at a time");
  }
  if (arguments.has("--quantile")) {
    options.quantile = inference.quantiles[0];
  }
  return options;
}

/// A record for each size, method and quantity.
Record::List lines_of(std::span<const Record> rows) {
  Record::List lines;
  for (const Record& row : rows) {
    for (const auto& [name, performance] : row["quantities"].fields()) {
      Record& line = lines.emplace_back(performance);
      line.set("quantity", {name});
      for (const char* shared : {"n", "method", "mean_cost", "rejected", "failures"}) {
        line.set(shared, row[shared]);
      }
    }
  }
  return lines;
}

std::string study_csv(const Record& study) {
  return csv_table(csv_fields({"n", "method", "quantity", "truth", "bias", "rmse", "n_variance",
                               "theory", "cramer_rao", "below", "corrected_below", "coverage",
                               "mean_cost", "rejected", "failures"}),
                   lines_of(study["rows"].list()));
}

/// Those that some line fills.
std::vector<Column> measures_of(const Record::List& lines) {
  std::vector<Column> columns;
  for (const char* name : {"truth", "bias", "rmse"}) {
    columns.push_back({name, [=](const Record& line) {
                         return number_text(line[name].number(), line["rmse"].number());
                       }});
  }
  columns.insert(
      columns.end(),
      {field_column("n*var", "n_variance"), field_column("theory", "theory"),
       field_column("Cramer-Rao", "cramer_rao"), field_column("below", "below", percent_text),
       field_column("corr. below", "corrected_below", percent_text),
       field_column("coverage", "coverage", percent_text)});
  std::erase_if(columns, [&](const Column& column) {
    return std::ranges::all_of(lines, [&](const Record& line) { return column.cell(line) == "-"; });
  });
  return columns;
}

/// For rows of one n: each quantity with its methods side by side, and then each method's cost.
std::string size_text(std::span<const Record> rows, double probability) {
  const Record::List lines = lines_of(rows);
  const std::vector<Column> measures = measures_of(lines);
  Named<TextRows> by_quantity;
  for (const Record& line : lines) {
    const std::string& name = line["quantity"].text();
    TextRows group = by_quantity.contains(name) ? by_quantity[name] : TextRows();
    const std::string label = name == "quantile" ? "quantile " + exact_text(probability) : name;
    group.push_back({group.empty() ? label : "", line["method"].text()});
    for (const Column& measure : measures) {
      group.back().push_back(measure.cell(line));
    }
    by_quantity.set(name, group);
  }
  std::vector<std::string> titles = {fmt::format("n = {}", rows[0]["n"].whole()), "method"};
  std::ranges::transform(measures, std::back_inserter(titles), &Column::title);
  Aligned table("<<" + std::string(measures.size(), '>'));
  table.add(titles);
  for (const auto& cells : by_quantity | std::views::values | std::views::join) {
    table.add(cells);
  }
  for (const Record& row : rows) {
    std::string remark = number_text(row["mean_cost"].number());
    if (!row["rejected"].is_null()) {
      remark += "; the test of fit rejects " + percent_text(row["rejected"].number());
    }
    if (row["failures"].whole() > 0) {
      remark += "; " + counted(row["failures"].whole(), "sample") + " not fitted";
    }
    table.add({&row == rows.data() ? "mean cost" : "", row["method"].text()}, remark);
  }
  return table.take();
}

std::string study_text(const Record& study) {
  std::string text =
      fmt::format("{} fitted to {} of each size from {}({})\n", study["family"].text(),
                  counted(study["repetitions"].whole(), "sample"), study["model"].text(),
                  params_text(study["params"]));
  const Record::List& rows = study["rows"].list();
  for (auto first = rows.begin(); first != rows.end();) {
    const auto last = std::find_if(first, rows.end(),
                                   [&](const Record& row) { return row["n"] != (*first)["n"]; });
    text.append("\n").append(size_text({first, last}, study["quantile"].number()));
    first = last;
  }
  text +=
      "\ntheory, Cramer-Rao: n times the asymptotic variance, and the bound on it.\n"
      "below: the share of the estimates that lie under the truth.\n";
  if (study["draws"].whole() > 0) {
    text += fmt::format(
        "corr. below, coverage: that of the corrected values, and of the {} intervals that hold "
        "it.\n",
        exact_percent_text(study["level"].number()));
  }
  return text;
}

}  // namespace

void run_study(const Arguments& arguments) {
  const StudyOptions options = study_options(arguments);
  const Member truth = as_usage([&] { return parse_model(arguments.a.text); });
  // A study reads no data, so only its arguments can be at fault.
  const std::vector<StudyRow> rows = as_usage(
      [&] { return study(truth, options, execution_for("simulating", arguments.threads)); });
  const Record record = record_of(rows, truth, options);
  print_result(
      arguments, record, [&] { return study_text(record); }, [&] { return study_csv(record); });
}

}  // namespace wasserfit::cli
