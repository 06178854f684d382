#include <fmt/core.h>

#include <cmath>

#include "commands/commands.hpp"
#include "io/console.hpp"
#include "io/source.hpp"
#include "output/aligned.hpp"
#include "output/comparison.hpp"
#include "output/csv.hpp"
#include "output/json.hpp"
#include "output/report_file.hpp"
#include "output/text.hpp"

namespace wasserfit::cli {
namespace {

using Side = Source::Contents;

void check_logs(const Side& side, const Side& other) {
  if (!side.logs) {
    return;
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

std::string compare_text(const Comparison& comparison) {
  const double whole = comparison.distance;
  Aligned table("<>");
  table.add({"distance", number_text(whole)}, "W2, in the unit of the values");
  const auto add_part = [&](const char* name, double square, const char* meaning) {
    const double part = std::sqrt(square);
    const double share = (part / whole) * (part / whole);
    table.add({name, number_text(part, whole / 10)},
              std::isfinite(whole) && whole > 0
                  ? fmt::format("{:5.1f}% of its square: {}", 100 * share, meaning)
                  : meaning);
  };
  add_part("  location", comparison.location_squared, "a shift");
  add_part("  scale", comparison.scale_squared, "a change of spread");
  add_part("  shape", comparison.shape_squared, "a change of shape");
  if (comparison.w1) {
    table.add({"w1", number_text(comparison.w1)}, "the mean move of a value");
  }
  if (comparison.p_value) {
    table.add({"p-value", p_value_text(comparison.p_value)},
              "of the test that both come from one population");
  }
  if (comparison.summary_distance) {
    table.add({"summary", number_text(comparison.summary_distance)},
              "the most by which the values' own distance can differ");
  }
  return table.take();
}

std::string compare_csv(const Comparison& comparison) {
  std::vector<std::string> header;
  std::vector<std::string> row;
  for (const auto& [name, figure] : figures_of(comparison)) {
    header.push_back(name);
    row.push_back(csv_number(figure));
  }
  return csv_line(header) + csv_line(row);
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
  const Comparison comparison = compare(a.distribution, b.distribution, options,
                                        execution_for("comparing", arguments.threads));
  report.write([&] {
    return compare_report(a.origin, a.distribution, b.origin, b.distribution, comparison);
  });
  print(arguments.format == Format::json  ? compare_json(comparison)
        : arguments.format == Format::csv ? compare_csv(comparison)
                                          : sides_text(a, b) + "\n" + compare_text(comparison));
  for (const std::string& remark : comparison.notes) {
    note(with_flags(remark));
  }
}

}  // namespace wasserfit::cli
