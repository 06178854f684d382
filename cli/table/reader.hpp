#pragma once

#include <functional>
#include <span>

#include "table/selection.hpp"

namespace wasserfit::cli {

/// Consecutive rows that have a value; never empty. The spans last only as long as the call that
/// receives them.
struct RowBatch {
  /// Finite: of a value that is not exact, the lower bound if there is one, and else the upper.
  std::span<const double> values;
  /// The bounds of each value, infinite at an open side. Without `TableOptions::upper` they are
  /// empty if every value in this batch is exact.
  std::span<const double> lower;
  std::span<const double> upper;
  /// The count or weight of each value, not negative; empty if neither was asked for.
  std::span<const double> weights;
  /// Each value's index into `TableContents::groups`; empty without `by`.
  std::span<const std::uint32_t> groups;
  /// A column for each of `TableOptions::others`, with NaN where a cell is missing.
  std::span<const std::vector<double>> others;
  /// For each of those, the cells if it is handed over as text, with "" for a missing one.
  std::span<const std::vector<std::string>> texts;
  std::span<const std::uint64_t> lines;
};

struct Group {
  /// Several columns' cells are joined as in a line of CSV.
  std::string label;
  std::uint64_t missing = 0;
};

struct UnreadColumn {
  std::string name;
  std::vector<std::string> first_cells = {};
};

struct TableReport {
  /// The value column's name as in the file, or "column 2" if there is no header.
  std::string column;
  /// Rows whose value is missing.
  std::uint64_t missing = 0;
  /// Whatever was skipped or assumed. Each starts with the input's name and has no line end.
  std::vector<std::string> notes;
  /// The named columns that no option uses.
  std::vector<UnreadColumn> unread = {};
};

struct TableContents {
  TableReport report;
  /// In order of first appearance, including those whose values are all missing.
  std::vector<Group> groups;
};

/// Is shown a row of data as it is written, and its value: NaN if that is missing.
using RowVisitor = std::function<void(const table::Table&, const table::Row&, double)>;

/// Streams a table's values to `consume` in the file's order, on the calling thread. Apart from the
/// groups, memory does not grow with the input. It is slower if `visit` is to see each row too.
///
/// Throws `Error` if the table is ambiguous or wrong, or holds no value. That may happen at its
/// last line, so nothing that was consumed counts until this returns.
TableContents read_table(Input& input, const TableOptions& options,
                         const std::function<void(const RowBatch&)>& consume,
                         const RowVisitor& visit = {});

}  // namespace wasserfit::cli
