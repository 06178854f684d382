#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "commands/commands.hpp"
#include "io/console.hpp"
#include "io/rows.hpp"
#include "io/source.hpp"
#include "io/summaries.hpp"
#include "output/aligned.hpp"
#include "output/csv.hpp"
#include "output/fit_text.hpp"
#include "output/json.hpp"
#include "output/report_file.hpp"
#include "output/text.hpp"

namespace wasserfit::cli {
namespace {

std::vector<Record> records_of(const Ranking& ranking, const Data& data,
                               const FitOptions& options) {
  std::vector<Record> records;
  records.reserve(ranking.fits.size());
  for (const auto& [candidate, fitted, inference, error] : ranking.fits) {
    records.push_back(fitted ? record_of(data.origin, *fitted, inference.value())
                             : Record{.family = candidate.name(),
                                      .options = options,
                                      .column = data.origin.column,
                                      .n = data.sample.n(),
                                      .missing = data.origin.missing,
                                      .error = with_flags(error)});
  }
  return records;
}

std::string rank_csv(const Ranking& ranking, const std::vector<Record>& records,
                     const RankOptions& options) {
  FitColumns columns{.params = {"loc", "scale"},
                     .inference = options.inference,
                     .summary = records.front().summary_distance.has_value()};
  // In an order that does not depend on the data.
  std::set<std::string> shapes;
  for (const Candidate& candidate : ranking.fits) {
    const std::vector<std::string> names = parameter_names(candidate.family);
    shapes.insert(names.begin(), names.end() - 2);
  }
  columns.params.insert(columns.params.begin(), shapes.begin(), shapes.end());
  const auto line = [](std::vector<std::string> cells, const char* recommended) {
    cells.insert(cells.begin() + 1, recommended);
    return csv_line(cells);
  };
  std::string text = line(columns.header(), "recommended");
  for (const Record& record : records) {
    text += line(columns.row(record), record.family == ranking.recommended ? "true" : "false");
  }
  return text;
}

std::string rank_table(const std::vector<Record>& records, const InferenceOptions& options) {
  const auto any = [&](auto test) { return std::ranges::any_of(records, test); };
  const bool tested = any([](const Record& each) { return each.inference.p_value.has_value(); });
  const bool intervals = any(
      [](const Record& each) { return each.inference.interval_method != IntervalMethod::none; });
  const bool corrected = any([](const Record& each) {
    return std::ranges::any_of(each.inference.quantiles, [](const Estimate& quantile) {
      return quantile.corrected.has_value();
    });
  });
  std::vector<std::string> titles = {"family", "distance", "unexplained", "excluded"};
  if (tested) {
    titles.emplace_back("p-value");
  }
  add_quantile_titles(titles, options, intervals);
  Aligned table("<" + std::string(titles.size() - 1, '>'));
  table.add(titles, "warnings");
  bool starred = false;
  for (const Record& record : records) {
    if (!record.error.empty()) {
      table.add({record.family}, "not fitted: " + record.error);
      continue;
    }
    std::vector<std::string> cells = {record.family, number_text(record.distance),
                                      percent_text(record.unexplained),
                                      std::to_string(record.excluded)};
    if (tested) {
      cells.push_back(p_value_text(record.inference.p_value));
    }
    add_quantile_cells(cells, record, intervals, corrected);
    starred = starred || has_star(cells);
    table.add(std::move(cells), joined(record.warning_codes(), " "));
  }
  std::string text = table.take() + "\n'excluded' counts the values that a fit makes impossible.\n";
  if (!quantile_names(options).empty()) {
    text += corrected ? corrected_advice("Quantiles", starred) : "Quantiles are plain estimates.\n";
  }
  return text;
}

std::string rank_text(const Ranking& ranking, const std::vector<Record>& records,
                      const Record& chosen, const Origin& origin, const RankOptions& options) {
  const Params& fixed = options.fit.fixed;
  const std::string text = fmt::format(
      "Families{} fitted to {}: {}, closest first\n\n{}",
      fixed.empty() ? "" : " with " + params_text(fixed), subject_text(origin, options.fit),
      values_text(chosen.n, chosen.missing), rank_table(records, options.inference));
  const std::string verdict =
      fmt::format("\nRecommended: {}\n{}", ranking.recommended.value_or("none"),
                  wrapped("Why: " + with_flags(ranking.reason) + "."));
  if (ranking.recommended) {
    return text + verdict + "\n" + fit_text(chosen, options.inference);
  }
  return text + (options.fit.log ? log_advice(options.inference) : "") + verdict;
}

/// The warnings and notes that every fit has, which are about the data and not a family.
Record shared_doubts(const std::vector<Record>& records) {
  Record shared = records.front();
  for (const Record& record : records) {
    if (!record.error.empty()) {
      break;
    }
    std::erase_if(shared.warnings, [&](const Warning& warning) {
      return std::ranges::count(record.warnings, warning.message, &Warning::message) == 0;
    });
    std::erase_if(shared.inference.notes, [&](const std::string& remark) {
      return std::ranges::count(record.inference.notes, remark) == 0;
    });
  }
  return shared;
}

}  // namespace

void run_rank(const Arguments& arguments) {
  RankOptions options{arguments.families, arguments.fit, arguments.inference};
  as_usage([&] { check_options(options); });
  ReportFile report(arguments, arguments.files);
  Input input(arguments.files.at(0));
  if (holds_summary(input)) {
    arguments.check_without_table(not_a_table(input.name(), "summary"));
  }

  const Data data = read_data(input, arguments);
  options.fit.log = options.fit.log || data.logs;
  const Execution execution = execution_for("ranking", arguments.threads);
  const Ranking ranking =
      about(input.name(), [&] { return rank(data.sample, options, execution); });
  const std::vector<Record> records = records_of(ranking, data, options.fit);
  if (!records.at(0).error.empty()) {
    throw Error(input.name() + ": no family could be fitted: " + records[0].error);
  }
  const Record& chosen =
      *std::ranges::find(records, ranking.recommended.value_or(records[0].family), &Record::family);

  report.write(
      [&] { return rank_report(data.origin, data.sample, ranking, options.inference, execution); });
  print(arguments.format == Format::json ? rank_json(ranking, records)
        : arguments.format == Format::csv
            ? rank_csv(ranking, records, options)
            : rank_text(ranking, records, chosen, data.origin, options));
  if (arguments.format == Format::csv) {
    note(with_flags(ranking.reason));
  }
  tell_doubts(ranking.recommended ? chosen : shared_doubts(records));
}

}  // namespace wasserfit::cli
