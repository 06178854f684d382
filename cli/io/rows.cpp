#include "io/rows.hpp"

#include <fmt/format.h>

#include "text/console.hpp"

namespace wasserfit::cli {

void Rows::append(const RowBatch& batch) {
  values.append(batch.values);
  weights.append(batch.weights);
  groups.append(batch.groups);
}

void Rows::clear() {
  values.clear();
  weights.clear();
  groups.clear();
}

SampleOptions weighting(std::span<const double> weights, const TableOptions& table) {
  return table.counts.empty() ? SampleOptions{.weights = weights}
                              : SampleOptions{.counts = weights};
}

Origin origin_of(const Input& input, const TableOptions& options, const TableReport& report) {
  std::string where;
  for (const auto& [column, text, equal] : options.where) {
    where += fmt::format(" {} {}{}{}", where.empty() ? "where" : "and", column,
                         equal ? "=" : "!=", text);
  }
  return {input.name(), report.column, report.missing, where};
}

void show_reading(const Input& input, std::uint64_t rows) {
  std::string line = fmt::format("reading: {} values, {} MB", rows, input.bytes_read() / 1'000'000);
  if (const auto size = input.size()) {
    line += fmt::format(" of {} MB", *size / 1'000'000);
  }
  show_progress(line);
}

TableContents read_aloud(Input& input, const TableOptions& options,
                         const std::function<void(const RowBatch&)>& consume) {
  std::uint64_t rows = 0;
  TableContents contents = read_table(input, options, [&](const RowBatch& batch) {
    consume(batch);
    show_reading(input, rows += batch.values.size());
  });
  for (const std::string& remark : contents.report.notes) {
    note(remark);
  }
  return contents;
}

}  // namespace wasserfit::cli
