#include <fmt/format.h>

#include <cmath>

#include "commands/commands.hpp"
#include "io/rows.hpp"
#include "io/source.hpp"
#include "output/comparison.hpp"
#include "output/csv.hpp"
#include "output/fit_text.hpp"
#include "report/report_file.hpp"
#include "text/aligned.hpp"

namespace wasserfit::cli {
namespace {

using Side = Source::Contents;

void check_logs(const Side& side, const Side& other) {
  if (!side.logs) {
    return;
  }
  if (other.saved_fit) {
    throw Error(
        fmt::format("{} holds logarithms, and the saved fit {} is in the data's own unit; "
                    "add --log, or make the summary without it",
                    side.origin.name, other.origin.name));
  }
  if (other.n && !other.logs) {
    throw Error(fmt::format(
        "{} holds logarithms and {} does not; add --log, or make both with summarize --log",
        side.origin.name, other.origin.name));
  }
  note(side.origin.name + " holds natural logarithms, so every figure describes those");
}

Side side_of_logarithms(Side side) {
  side.distribution =
      about(side.origin.name + side.origin.where, [&] { return logarithm_of(side.distribution); });
  return side;
}

std::vector<Source::Part> two_groups(Source& source, const Arguments& arguments) {
  if (!source.is_table()) {
    throw UsageError("--by is for a table, and " + arguments.a.text + " is not one");
  }
  std::vector<Source::Part> groups = source.read_groups();
  if (groups.size() != 2) {
    constexpr std::size_t most_named = 5;
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < std::min(groups.size(), most_named + 1); ++i) {
      labels.push_back(i < most_named ? "'" + groups[i].label + "'" : "...");
    }
    throw Error(
        fmt::format("{}: compare needs two groups with values, and --by {} gives {}: {}{}",
                    arguments.a.text, arguments.table.by, groups.size(), joined(labels, ", "),
                    groups.size() > 2 ? "; leave others out with --where 'NAME!=TEXT'" : ""));
  }
  return groups;
}

std::string sides_text(const Side& a, const Side& b, const Record& groups, const std::string& by) {
  const double resolution = std::min(a.distribution.sd(), b.distribution.sd()) / 10;
  Aligned table("<<>>>");
  table.add({"", "", "n", "mean", "sd"});
  for (const Side* side : {&a, &b}) {
    const Origin& origin = side->origin;
    const std::string name = !groups.is_null()
                                 ? fmt::format("{} of {} {}", origin.column, by,
                                               groups.list()[side == &a ? 0 : 1].text())
                             : origin.column.empty() ? origin.name
                                                     : origin.name + ": " + origin.title();
    table.add({side == &a ? "A" : "B", name, side->n ? std::to_string(*side->n) : "-",
               number_text(side->distribution.mean(), resolution),
               number_text(side->distribution.sd(), resolution)});
  }
  return table.take();
}

std::string verdict_text(const Record& comparison) {
  const Record& verdict = comparison["verdict"];
  if (verdict["test"].is_null()) {
    return lines_text(verdict["units"]);
  }
  return fmt::format("Test of the ranks, that both come from one population: {} (p = {})\n{}{}",
                     verdict["test"].text(), p_value_text(comparison["rank_p_value"].number()),
                     lines_text(verdict["advice"]), lines_text(verdict["units"]));
}

std::string quantiles_text(const Record& comparison) {
  Aligned table("<>>>>>>");
  for (const auto& row : quantile_rows_of(comparison)) {
    table.add(row);
  }
  const std::string text = table.take();
  return text.empty() ? "" : "\n" + text;
}

std::string compare_text(const Record& comparison) {
  const double whole = comparison["distance"].number();
  Aligned table("<>");
  table.add({"distance", number_text(whole)}, "W2, in the unit of the values");
  for (const auto& [name, meaning, square, share] : parts_of(comparison)) {
    table.add({"  " + name, number_text(std::sqrt(square), whole / 10)},
              std::isnan(share) ? meaning
                                : fmt::format("{:5.1f}% of its square: {}", 100 * share, meaning));
  }
  for (const auto& [label, figure, meaning] : other_figures_of(comparison)) {
    table.add({label, figure}, meaning);
  }
  return table.take();
}

std::string compare_csv(const Record& comparison) {
  auto columns = csv_fields({"distance", "location_squared", "scale_squared", "shape_squared", "w1",
                             "p_value", "summary_distance"});
  if (comparison["summary_distance"].is_null()) {
    columns.pop_back();
  }
  columns.push_back(csv_fields({"rank_p_value"}).front());
  for (const Record& difference : comparison["quantile_differences"].list()) {
    const auto add = [&](const std::string& kind, const Record& estimate) {
      const std::string name = kind + "_" + exact_text(difference["probability"].number());
      for (const Column& part : csv_fields({"estimate", "lower", "upper"})) {
        columns.push_back({part.title == "estimate" ? name : name + "_" + part.title,
                           [cell = part.cell(estimate)](const Record&) { return cell; }});
      }
    };
    add("difference", difference);
    if (const Record& ratio = difference["ratio"]; !ratio.is_null()) {
      add("ratio", ratio);
    }
  }
  return csv_table(columns, {&comparison, 1});
}

/// `groups` are the labels of the sides, if --by gave them.
void show_comparison(const Side& a, const Side& b, Record groups, const CompareOptions& options,
                     const Arguments& arguments, ReportFile& report) {
  if (!options.log) {
    check_logs(a, b);
    check_logs(b, a);
  }
  const Side shown_a = options.log ? side_of_logarithms(a) : a;
  const Side shown_b = options.log ? side_of_logarithms(b) : b;
  Record comparison = with_flags(record_of(compare(a.distribution, b.distribution, options,
                                                   execution_for("comparing", arguments.threads))));
  if (!groups.is_null()) {
    comparison.set("groups", std::move(groups));
  }
  report.write([&] {
    return compare_report(a.origin, shown_a.distribution, b.origin, shown_b.distribution,
                          comparison, arguments.cover);
  });
  const auto text = [&] {
    const std::string verdict = verdict_text(comparison);
    return verdict + (verdict.empty() ? "" : "\n") +
           sides_text(shown_a, shown_b, comparison["groups"], arguments.table.by) + "\n" +
           compare_text(comparison) + quantiles_text(comparison);
  };
  print_result(arguments, comparison, text, [&] { return compare_csv(comparison); });
  tell_warnings(comparison);
}

}  // namespace

void run_compare(const Arguments& arguments) {
  if (arguments.has("B") == arguments.has("--by")) {
    throw UsageError(arguments.has("B")
                         ? "--by compares the two groups of one table; leave out B, or choose a "
                           "group of both with --where NAME=TEXT"
                         : "B is required, unless --by names the two groups of A");
  }
  const InferenceOptions& asked = arguments.inference;
  const CompareOptions options{
      .draws = arguments.has("--draws") ? asked.draws : CompareOptions().draws,
      .seed = asked.seed,
      .log = arguments.fit.log,
      .quantiles = asked.quantiles,
      .level = asked.level};
  as_usage([&] { check_options(options); });
  Source first(arguments.a, arguments.has("--by") ? "--column" : "--column-a", arguments);
  if (arguments.has("--by")) {
    arguments.refuse({"--column-a", "--column-b"}, "is for two tables; with --by, use --column");
    Inputs inputs(paths_of({&first}));
    ReportFile report(arguments, inputs.paths());
    first.open(inputs);
    const auto groups = two_groups(first, arguments);
    show_comparison(groups[0].contents, groups[1].contents,
                    {Record::List{{groups[0].label}, {groups[1].label}}}, options, arguments,
                    report);
    return;
  }
  Source second(arguments.b, "--column-b", arguments);
  Inputs inputs(paths_of({&first, &second}));
  ReportFile report(arguments, inputs.paths());
  first.open(inputs);
  second.open(inputs);
  if (!first.is_table() && !second.is_table()) {
    arguments.check_without_table("is for a table, and neither side is one");
  }
  const Side a = first.read();
  show_comparison(a, second.read(), {}, options, arguments, report);
}

}  // namespace wasserfit::cli
