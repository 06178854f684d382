#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "commands/commands.hpp"
#include "io/rows.hpp"
#include "io/source.hpp"
#include "io/summaries.hpp"
#include "output/csv.hpp"
#include "output/fit_table.hpp"
#include "output/fit_text.hpp"
#include "report/report_file.hpp"

namespace wasserfit::cli {
namespace {

std::string rank_csv(const Ranking& ranking, const Record& record,
                     const InferenceOptions& options) {
  // In an order that does not depend on the data.
  std::set<std::string> shapes;
  for (const Candidate& candidate : ranking.fits) {
    for (const Parameter& parameter : candidate.family.parameters()) {
      shapes.insert(parameter.name);
    }
  }
  std::vector<Parameter> parameters{{"loc"}, {"scale"}};
  for (const std::string& name : shapes) {
    if (name != "loc" && name != "scale") {
      parameters.insert(parameters.end() - 2, Parameter{name});
    }
  }
  const Record::List& fits = record["fits"].list();
  auto columns =
      fit_columns(all_quantities(parameters, options), !fits[0]["summary_distance"].is_null());
  const auto recommended = [&](const Record& fit) {
    return fit["family"].text() == ranking.recommended ? "true" : "false";
  };
  columns.insert(columns.begin() + 1, {"recommended", recommended});
  return csv_table(columns, fits);
}

std::string rank_table(const Record::List& fits, const InferenceOptions& options) {
  const Quantities requested = requested_quantities(options);
  const auto any_has = [&](const char* part) {
    return std::ranges::any_of(fits, [&](const Record& fit) {
      return std::ranges::any_of(
          requested, [&](const Quantity& each) { return !each.in(fit)[part].is_null(); });
    });
  };
  std::vector<Column> columns = ranking_columns(fits);
  add_requested(columns, options, any_has("lower"), any_has("corrected"));
  FitTable table(std::move(columns), 1);
  for (const Record& fit : fits) {
    table.add(fit);
  }
  std::string text = table.take() + "\n'excluded' counts the values that a fit makes impossible.\n";
  if (!requested.empty()) {
    text += any_has("corrected") ? table.legend("Quantiles") : "Quantiles are plain estimates.\n";
  }
  return text;
}

std::string rank_text(const Record& ranking, const Record& chosen, const Origin& origin,
                      const RankOptions& options) {
  const Record fixed = OptionTable<FitOptions>::get(options.fit)["fixed"];
  const std::string text = fmt::format("Families{} fitted to {}: {}, closest first\n\n{}",
                                       fixed.fields().empty() ? "" : " with " + params_text(fixed),
                                       subject_text(origin, options.fit),
                                       values_text(chosen["n"].whole(), origin.missing),
                                       rank_table(ranking["fits"].list(), options.inference));
  const std::string why = wrapped("Why: " + ranking["reason"].text() + ".");
  if (ranking["recommended"].is_null()) {
    return text + lines_text(chosen["verdict"]["units"]) + "\nRecommended: none\n" + why;
  }
  const Family& best = family(ranking["recommended"].text());
  return fmt::format("{}\nRecommended: {}\n{}\n{}", text, best.name(), why,
                     fit_text(chosen, all_quantities(best.parameters(), options.inference)));
}

/// The warnings and notes that every fit has, which are about the data and not a family.
Record shared_warnings(const Record::List& fits) {
  Record shared;
  for (const char* kind : {"warnings", "notes"}) {
    Record::List items = fits[0][kind].list();
    std::erase_if(items, [&](const Record& item) {
      return std::ranges::any_of(fits, [&](const Record& fit) {
        return fit["error"].is_null() && std::ranges::count(fit[kind].list(), item) == 0;
      });
    });
    shared.set(kind, {std::move(items)});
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
  const Record record =
      with_flags(record_of(arguments.format == Format::json ? ranking : without_distributions(ranking), data.sample, options, data.origin.provenance()));
  const Record::List& fits = record["fits"].list();
  if (!ranking.fits.at(0).fit) {
    throw Error(input.name() + ": no family could be fitted: " + ranking.fits[0].error);
  }
  const Record& chosen = fits[leading_place(ranking)];

  report.write([&] { return rank_report(data.origin, data.sample, ranking, options, execution); });
  print_result(
      arguments, record, [&] { return rank_text(record, chosen, data.origin, options); },
      [&] { return rank_csv(ranking, record, options.inference); });
  if (arguments.format == Format::csv) {
    note(record["reason"].text());
  }
  tell_warnings(ranking.recommended ? chosen : shared_warnings(fits));
}

}  // namespace wasserfit::cli
