#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "commands/commands.hpp"
#include "io/console.hpp"
#include "output/aligned.hpp"
#include "output/csv.hpp"
#include "output/json.hpp"
#include "output/performance.hpp"
#include "output/text.hpp"

namespace wasserfit::cli {
namespace {

StudyOptions study_options(const Arguments& arguments) {
  const InferenceOptions& inference = arguments.inference;
  StudyOptions options{.family = arguments.family,
                       .methods = arguments.methods,
                       .fixed = arguments.fit.fixed,
                       .trim = arguments.fit.trim,
                       .level = inference.level,
                       .seed = inference.seed};
  if (arguments.has("--n")) {
    options.n = arguments.sizes;
  }
  if (arguments.has("--repetitions")) {
    options.repetitions = arguments.repetitions;
  }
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

std::string study_csv(const std::vector<StudyRow>& rows) {
  std::vector<std::string> header = {"n", "method", "quantity"};
  for (const Measure& measure : measures) {
    header.emplace_back(measure.key);
  }
  header.insert(header.end(), {"mean_cost", "rejected", "failures"});
  std::string text = csv_line(header);
  for (const StudyRow& row : rows) {
    for (const auto& [name, performance] : row.quantities) {
      std::vector<std::string> cells = {std::to_string(row.n), std::string(name_of(row.method)),
                                        name};
      for (const Measure& measure : measures) {
        cells.push_back(csv_number(performance.*measure.member));
      }
      cells.insert(cells.end(), {csv_number(row.mean_cost), csv_number(row.rejected),
                                 std::to_string(row.failures)});
      text += csv_line(cells);
    }
  }
  return text;
}

std::string measure_text(const Performance& performance, const Measure& measure) {
  const auto& value = performance.*measure.member;
  const bool in_unit = measure.member == &Performance::truth ||
                       measure.member == &Performance::bias || measure.member == &Performance::rmse;
  return measure.share ? percent_text(value)
                       : number_text(value, in_unit ? performance.rmse.value_or(0) : 0);
}

/// For rows of one n: each quantity with its methods side by side, and then each method's cost.
std::string size_text(std::span<const StudyRow> rows, double probability) {
  std::vector<Measure> shown;
  std::vector<std::string> titles = {fmt::format("n = {}", rows[0].n), "method"};
  Named<bool> quantities;
  for (const Measure& measure : measures) {
    bool present = false;
    for (const StudyRow& row : rows) {
      for (const auto& [name, performance] : row.quantities) {
        present = present || (performance.*measure.member).has_value();
        quantities.set(name, true);
      }
    }
    if (present) {
      shown.push_back(measure);
      titles.emplace_back(measure.title);
    }
  }
  Aligned table("<<" + std::string(shown.size(), '>'));
  table.add(titles);
  for (const auto& [name, unused] : quantities) {
    std::string label = name == "quantile" ? "quantile " + exact_text(probability) : name;
    for (const StudyRow& row : rows) {
      if (const Performance* performance = row.quantities.find(name)) {
        std::vector<std::string> cells = {std::exchange(label, ""),
                                          std::string(name_of(row.method))};
        for (const Measure& measure : shown) {
          cells.push_back(measure_text(*performance, measure));
        }
        table.add(std::move(cells));
      }
    }
  }
  for (const StudyRow& row : rows) {
    std::string remark = number_text(row.mean_cost);
    if (row.rejected) {
      remark += fmt::format("; the test of fit rejects {}", percent_text(row.rejected));
    }
    if (row.failures > 0) {
      remark += fmt::format("; {} not fitted", counted(row.failures, "sample"));
    }
    table.add({&row == rows.data() ? "mean cost" : "", std::string(name_of(row.method))}, remark);
  }
  return table.take();
}

std::string study_text(const Member& truth, const StudyOptions& options,
                       const std::vector<StudyRow>& rows) {
  std::string text = fmt::format("{} fitted to {} of each size from {}({})\n",
                                 options.family ? options.family->name() : truth.model.name(),
                                 counted(options.repetitions, "sample"), truth.model.name(),
                                 params_text(truth.params));
  for (auto first = rows.begin(); first != rows.end();) {
    const auto last =
        std::find_if(first, rows.end(), [&](const StudyRow& row) { return row.n != first->n; });
    text.append("\n").append(size_text({first, last}, options.quantile));
    first = last;
  }
  text +=
      "\ntheory, Cramer-Rao: n times the asymptotic variance, and the bound on it.\n"
      "below: the share of the estimates that lie under the truth.\n";
  if (options.draws > 0) {
    text += fmt::format(
        "corr. below, coverage: that of the corrected values, and of the {} intervals that hold "
        "it.\n",
        exact_percent_text(options.level));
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
  print(arguments.format == Format::json  ? study_json(truth, options, rows)
        : arguments.format == Format::csv ? study_csv(rows)
                                          : study_text(truth, options, rows));
}

}  // namespace wasserfit::cli
