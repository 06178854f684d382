#include <fmt/core.h>

#include "commands/commands.hpp"
#include "io/output_file.hpp"
#include "io/rows.hpp"
#include "io/source.hpp"
#include "io/summaries.hpp"
#include "table/copy.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit::cli {
namespace {

Distribution end_of_map(Source& source) {
  const Source::Contents contents = source.read();
  if (contents.logs) {
    throw Error(contents.origin.name + " holds logarithms; map needs a summary made without --log");
  }
  return contents.distribution;
}

void write_mapped(Input& input, const TransportMap& transport, const Arguments& arguments,
                  OutputFile& output) {
  // Counts and weights describe the two distributions; each row is moved whatever its weight.
  TableOptions options = arguments.table;
  options.counts.clear();
  options.weights.clear();
  std::uint64_t values = 0;
  std::uint64_t outside = 0;
  const AddedColumn added{[](const std::string& column) { return column + "_mapped"; },
                          [&](std::span<double> run) {
                            values += run.size();
                            for (const double value : run) {
                              outside += transport.covers(value) ? 0 : 1;
                            }
                            transport.apply(run, run, {.threads = arguments.threads});
                          }};
  const TableReport report = copy_table(input, options, added, [&](std::string_view piece) {
    output.write(piece);
    show_reading(input, values);
  });
  output.commit();
  for (const std::string& remark : report.notes) {
    note(remark);
  }
  if (outside > 0) {
    tell("warning", fmt::format("{} of {} lay outside the range of {}, and went where its nearer "
                                "end goes",
                                outside, counted(values, "value"), arguments.a.text));
  }
}

}  // namespace

void run_map(const Arguments& arguments) {
  if (!arguments.has("--from") || !arguments.has("--to")) {
    throw UsageError("map needs --from and --to, each a file or a model such as 'normal(loc=5)'");
  }
  Source from(arguments.a, "--from-column", arguments);
  Source to(arguments.b, "--to-column", arguments);
  Inputs inputs(paths_of({&from, &to}, arguments.files));
  OutputFile output(arguments.output.empty() ? "-" : arguments.output, inputs.paths());
  Input input = inputs.open(arguments.files.at(0));
  if (holds_summary(input)) {
    throw Error(input.name() + " is a summary, which has no rows to map");
  }
  from.open(inputs);
  to.open(inputs);
  if (!from.is_table() && !to.is_table()) {
    arguments.refuse({"--counts", "--weights"}, "is for --from and --to, and neither is a table");
  }

  const Distribution source = end_of_map(from);
  const TransportMap transport(source, end_of_map(to), {.threads = arguments.threads});
  try {
    write_mapped(input, transport, arguments, output);
  } catch (const Error& error) {
    throw Error(std::string(error.what()) +
                (output.exposed() ? " (the table written so far is incomplete)" : ""));
  }
}

}  // namespace wasserfit::cli
