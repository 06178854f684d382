#include <map>

#include "commands/commands.hpp"
#include "io/added_column.hpp"
#include "io/rows.hpp"
#include "io/source.hpp"
#include "io/summaries.hpp"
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

/// Sets one end of each group's map. A source without groups serves them all.
void set_ends(std::vector<MapGroup>& groups, std::optional<Distribution> MapGroup::* end,
              Source& source) {
  std::map<std::string, Distribution> by_label;
  std::optional<Distribution> for_all;
  if (source.has_groups()) {
    for (const auto& [label, contents] : source.read_groups()) {
      by_label.emplace(label, contents.distribution);
    }
  } else {
    for_all = end_of_map(source);
  }
  for (MapGroup& group : groups) {
    const auto found = by_label.find(group.label);
    group.*end = found != by_label.end() ? found->second : for_all;
  }
}

/// One run of the command, with its ends open.
struct Mapping {
  const Arguments& arguments;
  MapOptions options;
  Source& from;
  Source& to;
  OutputFile& output;
  Execution execution = {.threads = arguments.threads};

  TransportMap single_map() const {
    const Distribution source = end_of_map(from);
    return {source, end_of_map(to), options, execution};
  }

  void write(Input& input, const std::function<void(std::span<double>)>& transform) const {
    write_with_column(input, arguments.table, "_mapped", transform, output);
  }

  MapTally stream(Input& input) const {
    const TransportMap transport = single_map();
    MapTally tally;
    write(input, [&](std::span<double> run) { tally += transport.apply(run, run, execution); });
    return tally;
  }

  /// Maps all the values of `input`, and then writes them beside the rows of `again`.
  MapTally in_two_passes(Input& input, Input& again) const {
    Rows rows;
    const TableContents contents = read_aloud(input, without_weights(arguments.table),
                                              [&](const RowBatch& batch) { rows.append(batch); });
    const auto values = rows.values.span();
    std::vector<double> images(values.size());
    MapTally tally;
    if (arguments.has("--by")) {
      std::vector<MapGroup> groups;
      groups.reserve(contents.groups.size());
      for (const Group& group : contents.groups) {
        groups.push_back({group.label});
      }
      set_ends(groups, &MapGroup::from, from);
      set_ends(groups, &MapGroup::to, to);
      const std::vector<std::size_t> places(rows.groups.span().begin(), rows.groups.span().end());
      tally = map_groups(values, places, groups, images, options, execution);
    } else {
      tally = single_map().apply(values, images, execution);
    }
    std::size_t next = 0;
    write(again, [&](std::span<double> run) {
      for (double& value : run) {
        if (next == values.size() || value != values[next]) {
          throw Error(again.name() + " changed while it was read");
        }
        value = images[next++];
      }
    });
    return tally;
  }
};

}  // namespace

void run_map(const Arguments& arguments) {
  if (!arguments.has("--from") || !arguments.has("--to")) {
    throw UsageError("map needs --from and --to, each a file or a model such as 'normal(loc=5)'");
  }
  MapOptions options = arguments.map;
  options.seed = arguments.inference.seed;
  if (!options.split_ties) {
    arguments.ignore({"--seed"}, "changes nothing without --split-ties");
  }
  if (options.delta) {
    arguments.ignore({"--extrapolate"}, "changes nothing with --delta, which clamps no value");
  }
  Source from(arguments.a, "--from-column", arguments);
  Source to(arguments.b, "--to-column", arguments);
  const std::string& file = arguments.files.at(0);
  const bool streams = !options.needs_whole_series() && !arguments.has("--by");
  Inputs inputs(paths_of({&from, &to}, std::vector(streams ? 1 : 2, file)));
  OutputFile output(arguments.output.empty() ? "-" : arguments.output, inputs.paths());
  Input input = inputs.open(file);
  if (holds_summary(input)) {
    throw Error(input.name() + " is a summary, which has no rows to map");
  }
  from.open(inputs);
  to.open(inputs);
  if (!from.is_table() && !to.is_table()) {
    arguments.refuse({"--counts", "--weights"}, "is for --from and --to, and neither is a table");
  }
  if (options.needs_whole_series()) {
    arguments.ignore({"--counts", "--weights"},
                     "is for --from and --to; each row to map counts once");
  }

  const Mapping mapping{arguments, options, from, to, output};
  MapTally tally;
  if (streams) {
    tally = mapping.stream(input);
  } else {
    Input again = inputs.open(file);
    tally = mapping.in_two_passes(input, again);
  }
  for (const auto& [code, message] : tally.warnings()) {
    tell("warning (" + code + ")", with_flags(message));
  }
}

}  // namespace wasserfit::cli
