#include <fmt/core.h>

#include <cmath>

#include "commands/commands.hpp"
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
                    "make the summary without --log",
                    side.origin.name, other.origin.name));
  }
  if (other.n && !other.logs) {
    throw Error(fmt::format("{} holds logarithms and {} does not; make both with summarize --log",
                            side.origin.name, other.origin.name));
  }
  note(side.origin.name + " holds natural logarithms, so every figure describes those");
}

std::string sides_text(const Side& a, const Side& b) {
  const double resolution = std::min(a.distribution.sd(), b.distribution.sd()) / 10;
  Aligned table("<<>>>");
  table.add({"", "", "n", "mean", "sd"});
  for (const Side* side : {&a, &b}) {
    const Origin& origin = side->origin;
    table.add({side == &a ? "A" : "B",
               origin.column.empty() ? origin.name : origin.name + ": " + origin.title(),
               side->n ? std::to_string(*side->n) : "-",
               number_text(side->distribution.mean(), resolution),
               number_text(side->distribution.sd(), resolution)});
  }
  return table.take();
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
  return csv_table(columns, {&comparison, 1});
}

}  // namespace

void run_compare(const Arguments& arguments) {
  Source first(arguments.a, "--column-a", arguments);
  Source second(arguments.b, "--column-b", arguments);
  const CompareOptions options{arguments.inference.draws, arguments.inference.seed};
  Inputs inputs(paths_of({&first, &second}));
  ReportFile report(arguments, inputs.paths());
  first.open(inputs);
  second.open(inputs);
  if (!first.is_table() && !second.is_table()) {
    arguments.check_without_table("is for a table, and neither side is one");
  }

  const Side a = first.read();
  const Side b = second.read();
  check_logs(a, b);
  check_logs(b, a);
  const Record comparison = with_flags(record_of(compare(
      a.distribution, b.distribution, options, execution_for("comparing", arguments.threads))));
  report.write([&] {
    return compare_report(a.origin, a.distribution, b.origin, b.distribution, comparison);
  });
  print_result(
      arguments, comparison, [&] { return sides_text(a, b) + "\n" + compare_text(comparison); },
      [&] { return compare_csv(comparison); });
  tell_warnings(comparison);
}

}  // namespace wasserfit::cli
