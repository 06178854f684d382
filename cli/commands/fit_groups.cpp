#include <fmt/core.h>

#include <numeric>

#include "commands/commands.hpp"
#include "io/rows.hpp"
#include "output/fit_text.hpp"
#include "output/group_writer.hpp"
#include "wasserfit/batch.hpp"

namespace wasserfit::cli {
namespace {

/// Only so many results are held at a time.
constexpr std::size_t groups_a_block = 2048;

/// A table with the rows of each group side by side.
struct Grouped {
  TableContents contents;
  std::vector<std::size_t> offsets;
  std::vector<double> values;
  std::vector<double> weights;
};

Grouped read_grouped(Input& input, const TableOptions& options) {
  Rows rows;
  Grouped grouped;
  grouped.contents = read_aloud(input, options, [&](const RowBatch& batch) { rows.append(batch); });
  const auto labels = rows.groups.span();
  grouped.offsets.resize(grouped.contents.groups.size() + 1);
  for (const std::uint32_t label : labels) {
    ++grouped.offsets[label + 1];
  }
  std::partial_sum(grouped.offsets.begin(), grouped.offsets.end(), grouped.offsets.begin());
  const auto gathered = [&](std::span<const double> column) {
    std::vector<std::size_t> next = grouped.offsets;
    std::vector<double> result(column.size());
    for (std::size_t i = 0; i < column.size(); ++i) {
      result[next[labels[i]]++] = column[i];
    }
    return result;
  };
  grouped.values = gathered(rows.values.span());
  grouped.weights = gathered(rows.weights.span());
  return grouped;
}

BatchOptions batch_options(const Arguments& arguments) {
  BatchOptions options{.fit = arguments.fit,
                       .warning_messages = true,
                       .distributions = arguments.format == Format::json};
  // Standard errors cost far more than the fits, and the text does not show them.
  if (arguments.format == Format::text && arguments.inference.draws == 0 &&
      arguments.inference.at.empty()) {
    options.quantiles = arguments.inference.quantiles;
    options.return_periods = arguments.inference.return_periods;
    options.tail = arguments.inference.tail;
    options.per_year = arguments.inference.per_year;
  } else {
    options.inference = arguments.inference;
  }
  return options;
}

Batch fit_block(const Grouped& grouped, std::size_t first, std::size_t count, const Family& model,
                const Arguments& arguments) {
  const std::size_t start = grouped.offsets[first];
  std::vector<std::size_t> offsets(count + 1);
  for (std::size_t i = 0; i <= count; ++i) {
    offsets[i] = grouped.offsets[first + i] - start;
  }
  const auto part = [&](std::span<const double> column) {
    return column.empty() ? column : column.subspan(start, offsets.back());
  };
  const SampleOptions weighted = weighting(part(grouped.weights), arguments.table);
  const std::size_t total = grouped.contents.groups.size();
  BatchOptions options = batch_options(arguments);
  options.counts = weighted.counts;
  options.weights = weighted.weights;
  return fit_many(part(grouped.values), RaggedLayout{offsets}, model, options,
                  {.threads = arguments.threads, .progress = [&](double share) {
                     const auto done =
                         first + static_cast<std::size_t>(share * static_cast<double>(count));
                     show_progress(fmt::format("fitting: {} of {} groups", done, total));
                   }});
}

}  // namespace

void fit_groups(Input& input, const Family& model, const Arguments& arguments) {
  const Grouped grouped = read_grouped(input, arguments.table);
  const auto& [report, groups] = grouped.contents;
  const Origin origin = origin_of(input, arguments.table, report);
  GroupWriter writer(
      model, arguments,
      fmt::format("{} fitted to {}: {}", fitted_name(arguments),
                  subject_text(origin, arguments.fit), counted(groups.size(), "group")));
  const BatchOptions options = batch_options(arguments);
  Provenance provenance = origin.provenance();
  for (std::size_t first = 0; first < groups.size(); first += groups_a_block) {
    const std::size_t count = std::min(groups_a_block, groups.size() - first);
    const Batch batch = fit_block(grouped, first, count, model, arguments);
    for (std::size_t i = 0; i < count; ++i) {
      provenance.group = groups[first + i].label;
      provenance.missing = groups[first + i].missing;
      writer.add(with_flags(record_of(batch, i, model, options, provenance)));
    }
    writer.flush();
  }
  writer.finish();
  if (writer.fitted() == 0) {
    throw Error(input.name() + ": no group could be fitted");
  }
}

}  // namespace wasserfit::cli
