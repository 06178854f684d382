#include <algorithm>
#include <set>

#include "commands/commands.hpp"
#include "io/rows.hpp"
#include "io/source.hpp"
#include "io/summaries.hpp"
#include "output/csv.hpp"
#include "output/fit_table.hpp"
#include "output/rank_text.hpp"
#include "report/report_file.hpp"
#include "text/text.hpp"
#include "wasserfit/diagnostics.hpp"

namespace wasserfit::cli {
namespace {

std::string rank_csv(const Ranking& ranking, const Record& record, const RankOptions& options) {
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
  auto columns = fit_columns(all_quantities(parameters, options.fit, options.inference),
                             !fits[0]["summary_distance"].is_null());
  const auto recommended = [&](const Record& fit) {
    return fit["family"].text() == ranking.recommended ? "true" : "false";
  };
  columns.insert(columns.begin() + 1, {"recommended", recommended});
  const Record& across = record["across_families"];
  const auto cell = [](const Record& figure) {
    return figure.is_null() ? "" : exact_text(figure.number());
  };
  columns.push_back({"closest", [&](const Record& fit) {
                       return fit["family"] == record["closest"] ? "true" : "false";
                     }});
  columns.push_back(
      {"weight", [&](const Record& fit) { return cell(across["weights"][fit["family"].text()]); }});
  for (const Quantity& quantity : requested_quantities(options.inference)) {
    for (const std::string part : {"estimate", "corrected", "lower", "upper"}) {
      columns.push_back({"across_families_" + quantity.csv_name + "_" + part,
                         [text = cell(quantity.in(across)[part])](const Record&) { return text; }});
    }
  }
  return csv_table(columns, fits);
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

void run_rank(const Arguments& given) {
  const Arguments arguments = checked_rows(given);
  RankOptions options{arguments.families, arguments.fit, arguments.inference};
  if (!arguments.has("--draws")) {
    options.inference.draws = RankOptions().inference.draws;
  }
  as_usage([&] { check_options(options); });
  ReportFile report(arguments, arguments.files);
  Input input(arguments.files.at(0));
  if (holds_summary(input)) {
    arguments.check_without_table(not_a_table(input.name(), "summary"));
  }

  const Data data = read_data(input, arguments);
  options.fit.log = options.fit.log || data.logs;
  options.inference = options_for(data.sample.sampling(), options.inference);
  const Execution execution = execution_for("ranking", arguments.threads);
  const Ranking ranking =
      about(input.name(), [&] { return rank(data.sample, options, execution); });
  const Record record = with_flags(data.origin.added_to(
      record_of(arguments.format == Format::json ? ranking : without_distributions(ranking),
                data.sample, options, data.origin.provenance())));
  const Record::List& fits = record["fits"].list();
  if (!ranking.fits.at(0).fit) {
    throw Error(input.name() + ": no family could be fitted: " + ranking.fits[0].error);
  }
  const Record& chosen = fits[leading_place(ranking)];

  report.write([&] {
    return rank_report(data.origin, data.sample, ranking, options, arguments.cover, execution);
  });
  print_result(
      arguments, record,
      [&] {
        return rank_text(record, chosen, data.origin, options,
                         is_life_study(data.sample, options.inference));
      },
      [&] { return rank_csv(ranking, record, options); });
  if (arguments.format == Format::csv) {
    note(record["reason"].text());
  }
  tell_warnings(record);
  tell_warnings(ranking.recommended ? chosen : shared_warnings(fits));
}

}  // namespace wasserfit::cli
