#include <fmt/core.h>

#include <numeric>

#include "commands/commands.hpp"
#include "io/console.hpp"
#include "io/rows.hpp"
#include "output/fit_text.hpp"
#include "output/group_writer.hpp"
#include "output/text.hpp"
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
  BatchOptions options{.fit = arguments.fit,
                       .counts = weighted.counts,
                       .weights = weighted.weights,
                       .warning_messages = true};
  // Standard errors cost far more than the fits, and the text does not show them.
  if (arguments.format == Format::text && arguments.inference.draws == 0) {
    options.quantiles = arguments.inference.quantiles;
    options.return_periods = arguments.inference.return_periods;
  } else {
    options.inference = arguments.inference;
  }
  return fit_many(part(grouped.values), RaggedLayout{offsets}, model, options,
                  {.threads = arguments.threads, .progress = [&](double share) {
                     const auto done =
                         first + static_cast<std::size_t>(share * static_cast<double>(count));
                     show_progress(fmt::format("fitting: {} of {} groups", done, total));
                   }});
}

/// What the text needs of series i, from a batch without inference.
Inference plain_estimates(const Batch& batch, std::size_t i) {
  Inference plain{.mean = {batch.mean[i]}, .sd = {batch.sd[i]}};
  for (const auto& [name, values] : batch.params) {
    plain.params.set(name, {values[i]});
  }
  for (const std::vector<double>& values : batch.quantiles) {
    plain.quantiles.push_back({{values[i]}});
  }
  return plain;
}

/// Moves what the batch found for series i into the record.
void take_series(Batch& batch, std::size_t i, Record& record) {
  record.n = batch.n[i];
  if (batch.status[i] != SeriesStatus::fitted) {
    record.error = with_flags(batch.error(i));
    return;
  }
  record.distance = batch.distance[i];
  record.unexplained = batch.unexplained[i];
  record.excluded = batch.excluded[i];
  record.set_findings(
      batch.inference.empty() ? plain_estimates(batch, i) : std::move(batch.inference[i].value()),
      std::move(batch.warnings[i]));
}

}  // namespace

void fit_groups(Input& input, const Family& model, const Arguments& arguments) {
  const Grouped grouped = read_grouped(input, arguments.table);
  const auto& [report, groups] = grouped.contents;
  GroupWriter writer(
      model, arguments,
      fmt::format("{} fitted to {}: {}", fitted_name(arguments),
                  subject_text(origin_of(input, arguments.table, report), arguments.fit),
                  counted(groups.size(), "group")));
  for (std::size_t first = 0; first < groups.size(); first += groups_a_block) {
    const std::size_t count = std::min(groups_a_block, groups.size() - first);
    Batch batch = fit_block(grouped, first, count, model, arguments);
    for (std::size_t i = 0; i < count; ++i) {
      Record record{.group = groups[first + i].label,
                    .family = model.name(),
                    .options = arguments.fit,
                    .column = report.column,
                    .missing = groups[first + i].missing};
      take_series(batch, i, record);
      writer.add(record);
    }
    writer.flush();
  }
  writer.finish();
  if (writer.fitted() == 0) {
    throw Error(input.name() + ": no group could be fitted");
  }
}

}  // namespace wasserfit::cli
