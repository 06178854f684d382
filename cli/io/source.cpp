#include "io/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/dataset.hpp"
#include "io/file_status.hpp"
#include "io/rows.hpp"
#include "io/summaries.hpp"
#include "text/console.hpp"

namespace wasserfit::cli {
namespace {

Data data_of(const Summary& summary, Origin origin) {
  Sample sample = about(origin.name, [&] { return summary.sample(); });
  origin.missing = summary.missing();
  return {std::move(origin), std::move(sample), summary.holds_logs()};
}

Data read_whole(Input& input, const TableOptions& options, unsigned threads) {
  Rows rows;
  const TableReport report =
      read_aloud(input, options, [&](const RowBatch& batch) { rows.append(batch); }).report;
  return {origin_of(input, options, report), about(input.name(), [&] {
            return Sample(rows.values.span(), weighting(rows.weights.span(), options),
                          {.threads = threads});
          })};
}

TableOptions table_of(const Operand& operand, const Arguments& arguments) {
  TableOptions options = arguments.table;
  options.column_option = operand.column_option;
  if (!operand.column.empty()) {
    options.column = operand.column;
  }
  return options;
}

/// A file that exists comes first. Of the rest, a name with a folder or an extension is a file.
bool names_model(const std::string& text) {
  if (text == "-" || status_of(text) || text.find('/') < text.find('(')) {
    return false;
  }
  const std::size_t dot = text.rfind('.');
  const std::size_t open = text.find('(');
  return dot == std::string::npos || (open < dot && text.find(").", open) == std::string::npos);
}

std::string first_marks(Input& input) {
  constexpr std::string_view blank_or_byte_order_mark = " \t\r\n\xEF\xBB\xBF";
  std::string marks(input.peek(256));
  std::erase_if(marks,
                [&](char byte) { return std::ranges::count(blank_or_byte_order_mark, byte) > 0; });
  return marks;
}

/// Whether it starts as a JSON object, or a list of them. A column may be called "[ms]" or "{x}".
bool holds_json(Input& input) {
  const std::string marks = first_marks(input);
  return marks.starts_with("{\"") || marks.starts_with("[{\"");
}

Record read_json(Input& input) {
  constexpr std::size_t max_bytes = 50'000'000;
  const std::string_view json = input.peek(max_bytes + 1);
  if (json.size() > max_bytes) {
    throw Error("this JSON is over 50 MB; save one fit, or those of fewer groups");
  }
  return parse_json(json);
}

Distribution read_saved_fit(Input& input) {
  const SavedFit saved = read_fit(read_json(input));
  note(fmt::format("{} stands for its fitted {} at the plain estimates{}", input.name(),
                   saved.fit.model.name(),
                   saved.fit.options.log ? ", in the data's own unit" : ""));
  return saved.fit.distribution;
}

std::vector<Source::Part> read_saved_groups(Input& input) {
  const Record fits = read_json(input);
  std::vector<Source::Part> parts;
  for (const Record& fit : fits.list()) {
    if (fit["group"].kind() != Record::Kind::text) {
      throw Error("a fit in this list has no group; save them with fit --by");
    }
    if (fit["error"].is_null()) {
      parts.push_back({fit["group"].text(),
                       {.origin = {input.name()},
                        .distribution = read_fit(fit).fit.distribution,
                        .saved_fit = true}});
    }
  }
  note(input.name() + " stands for each group's fit at the plain estimates");
  return parts;
}

}  // namespace

Data read_data(Input& input, const Arguments& arguments) {
  if (!arguments.has("--skip") && holds_json(input)) {
    throw Error(input.name() +
                " is JSON, not a table; save values as CSV, or give a saved fit as a side of "
                "compare or map");
  }
  if (holds_summary(input)) {
    arguments.refuse_row_options(not_a_table(input.name(), "summary"));
    const Summary summary = read_summary(input);
    if (arguments.fit.log && !summary.holds_logs()) {
      throw Error(input.name() + ": --log needs a summary that was made by summarize --log");
    }
    return data_of(summary, {input.name()});
  }
  if (arguments.stream) {
    Summary summary({.log = arguments.fit.log});
    const TableReport report = add_table(summary, input, arguments.table, arguments.threads);
    return data_of(summary, origin_of(input, arguments.table, report));
  }
  const Dataset dataset(input, arguments);
  return about(input.name(), [&]() -> Data {
    const Origin origin = dataset.origin_of_group(0);
    return {origin, dataset.sample(0, origin, arguments.threads)};
  });
}

void require_table(Input& input, const Arguments& arguments, const std::string& command) {
  const bool summary = holds_summary(input);
  if (summary || (!arguments.has("--skip") && holds_json(input))) {
    throw Error(command + " " + not_a_table(input.name(), summary ? "summary" : "JSON file"));
  }
}

Data read_operand(Input& input, const Operand& operand, const Arguments& arguments) {
  if (holds_summary(input)) {
    arguments.ignore({operand.column_option}, not_a_table(input.name(), "summary"));
    return data_of(read_summary(input), {input.name()});
  }
  TableOptions options = table_of(operand, arguments);
  options.by.clear();
  return read_whole(input, options, arguments.threads);
}

std::string not_a_table(const std::string& name, const std::string& kind) {
  return "is for a table, and " + name + " is a " + kind;
}

Source::Source(Operand operand, std::string column_option, const Arguments& arguments)
    : operand_(std::move(operand)), arguments_(arguments) {
  operand_.column_option = std::move(column_option);
  const std::string& text = operand_.text;
  if (names_model(text)) {
    model_ = as_usage([&] { return distribution_of(parse_model(text)); },
                      "'" + text + "' is neither a file nor a model: ");
    arguments.ignore({operand_.column_option}, not_a_table(text, "model"));
  }
}

std::optional<std::string> Source::path() const {
  return model_ ? std::nullopt : std::optional(operand_.text);
}

void Source::open(Inputs& inputs) {
  if (!model_) {
    input_ = inputs.open(operand_.text);
    saved_fit_ = holds_json(*input_);
    saved_groups_ = saved_fit_ && first_marks(*input_).starts_with('[');
    table_ = !saved_fit_ && !holds_summary(*input_);
  }
}

Source::Contents Source::read() {
  if (model_) {
    return {{operand_.text}, *model_};
  }
  if (saved_fit_) {
    const std::string& name = input_->name();
    arguments_.ignore({operand_.column_option}, not_a_table(name, "saved fit"));
    return {.origin = {name},
            .distribution = about(name, [&] { return read_saved_fit(*input_); }),
            .saved_fit = true};
  }
  const Data data = read_operand(*input_, operand_, arguments_);
  input_.reset();
  return {data.origin, data.sample, data.sample.n(), data.logs};
}

std::vector<Source::Part> Source::read_groups() {
  if (saved_groups_) {
    return about(input_->name(), [&] { return read_saved_groups(*input_); });
  }
  const TableOptions options = table_of(operand_, arguments_);
  struct Members {
    std::vector<double> values;
    std::vector<double> weights;
  };
  std::map<std::uint32_t, Members> groups;
  const TableContents table = read_aloud(*input_, options, [&](const RowBatch& batch) {
    for (std::size_t i = 0; i < batch.values.size(); ++i) {
      if (batch.weights.empty()) {
        groups[batch.groups[i]].values.push_back(batch.values[i]);
      } else if (batch.weights[i] > 0) {
        groups[batch.groups[i]].values.push_back(batch.values[i]);
        groups[batch.groups[i]].weights.push_back(batch.weights[i]);
      }
    }
  });
  std::vector<Part> parts;
  for (const auto& group : groups) {
    const Members& members = group.second;
    const auto& [label, missing] = table.groups[group.first];
    Origin origin = origin_of(*input_, options, table.report);
    origin.where +=
        fmt::format(" {} {}={}", origin.where.empty() ? "where" : "and", options.by, label);
    origin.missing = missing;
    const Sample sample = about(origin.name + origin.where, [&] {
      return Sample(members.values, weighting(members.weights, options),
                    {.threads = arguments_.threads});
    });
    parts.push_back({label, {std::move(origin), sample, sample.n()}});
  }
  input_.reset();
  return parts;
}

std::vector<std::string> paths_of(std::initializer_list<const Source*> sources,
                                  std::vector<std::string> first) {
  for (const Source* source : sources) {
    if (const auto path = source->path()) {
      first.push_back(*path);
    }
  }
  return first;
}

}  // namespace wasserfit::cli
