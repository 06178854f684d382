#include "wasserfit/quantize.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "commands/commands.hpp"
#include "io/added_column.hpp"
#include "io/rows.hpp"
#include "io/source.hpp"
#include "output/csv.hpp"
#include "output/fit_text.hpp"
#include "text/aligned.hpp"

namespace wasserfit::cli {
namespace {

/// A record for each level, with the two edges of its cell.
Record::List level_rows(const Record& quantizer) {
  constexpr double open = std::numeric_limits<double>::infinity();
  const Record::List& levels = quantizer["levels"].list();
  const Record::List& edges = quantizer["edges"].list();
  Record::List rows;
  rows.reserve(levels.size());
  for (std::size_t k = 0; k < levels.size(); ++k) {
    rows.push_back({Record::Fields{{"code", {std::uint64_t{k}}},
                                   {"level", levels[k]},
                                   {"share", quantizer["shares"].list()[k]},
                                   {"above", k > 0 ? edges[k - 1] : Record{-open}},
                                   {"up_to", k < edges.size() ? edges[k] : Record{open}},
                                   {"distance", quantizer["distance"]}}});
  }
  return rows;
}

std::string quantize_text(const Source::Contents& source, const Record& quantizer) {
  const Record::List rows = level_rows(quantizer);
  Aligned table(">>>>>");
  table.add({"code", "level", "share", "above", "up to"});
  double resolution = rows.size() > 1 ? source.distribution.sd() : 0;
  for (std::size_t k = 1; k < rows.size(); ++k) {
    resolution =
        std::min(resolution, (rows[k]["level"].number() - rows[k - 1]["level"].number()) / 10);
  }
  for (const Record& row : rows) {
    const auto shown = [&](const char* name) {
      return number_text(row[name].number(), resolution);
    };
    table.add({std::to_string(row["code"].whole()), shown("level"),
               percent_text(row["share"].number()), shown("above"), shown("up_to")});
  }
  Aligned figures("<>");
  figures.add({"distance", number_text(quantizer["distance"].number())},
              "W2: the root of the mean squared error");
  if (const Record& blur = quantizer["summary_distance"]; !blur.is_null()) {
    figures.add({"summary", number_text(blur.number())},
                "the most by which the values' own least distance can differ");
  }
  return fmt::format("{} for {}{}\n\n{}\n{}", counted(rows.size(), "level"),
                     printable(source.origin.title()),
                     source.n ? ": " + values_text(*source.n, source.origin.missing) : "",
                     table.take(), figures.take());
}

void write_quantized(Input& input, const Quantizer& quantizer, const Arguments& arguments,
                     OutputFile& output) {
  std::vector<std::uint16_t> codes;
  const auto transform = [&](std::span<double> run) {
    if (arguments.codes) {
      codes.resize(run.size());
      quantizer.encode(run, codes);
      std::ranges::copy(codes, run.begin());
    } else {
      quantizer.apply(run, run);
    }
  };
  write_with_column(input, arguments.table, arguments.codes ? "_code" : "_quantized", transform,
                    output);
}

}  // namespace

void run_quantize(const Arguments& arguments) {
  if (!arguments.has("--levels")) {
    throw UsageError("quantize needs --levels, the number of levels, as in --levels 16");
  }
  const bool writes = arguments.has("--output");
  if (!writes) {
    arguments.refuse({"--codes"}, "needs --output, the table that is to hold them");
  }
  if (arguments.output == "-" && arguments.format == Format::json) {
    throw UsageError("--output - and --format json both need standard output; name a file");
  }
  Source source(arguments.a, "--column", arguments);
  Inputs inputs(writes ? paths_of({&source, &source}) : paths_of({&source}));
  std::optional<OutputFile> output;
  source.open(inputs);
  if (!source.is_table()) {
    arguments.refuse({"--output"}, "copies a table, and " + arguments.a.text + " is not one");
    arguments.check_without_table("is for a table, and " + arguments.a.text + " is not one");
  } else if (writes) {
    output.emplace(arguments.output, inputs.paths());
  }

  const Source::Contents contents = source.read();
  const Quantizer quantizer = about(contents.origin.name, [&] {
    return quantize(contents.distribution, arguments.levels,
                    execution_for("quantising", arguments.threads));
  });
  if (output) {
    Input again = inputs.open(arguments.a.text);
    write_quantized(again, quantizer, arguments, *output);
  }
  const Record record = with_flags(record_of(quantizer));
  if (arguments.output != "-") {
    print_result(
        arguments, record, [&] { return quantize_text(contents, record); },
        [&] {
          return csv_table(csv_fields({"code", "level", "share", "above", "up_to", "distance"}),
                           level_rows(record));
        });
  }
  tell_warnings(record);
}

}  // namespace wasserfit::cli
