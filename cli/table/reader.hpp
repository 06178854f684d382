#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "table/input.hpp"
#include "table/options.hpp"
#include "table/report.hpp"

namespace wasserfit::cli {

/// Consecutive rows that have a value; never empty. The spans last only as long as the call that
/// receives them.
struct RowBatch {
  /// Finite.
  std::span<const double> values;
  /// The count or weight of each value, not negative; empty if neither was asked for.
  std::span<const double> weights;
  /// Each value's index into `TableContents::groups`; empty without `by`.
  std::span<const std::uint32_t> groups;
};

struct Group {
  std::string label;
  std::uint64_t missing = 0;
};

struct TableContents {
  TableReport report;
  /// In order of first appearance, including those whose values are all missing.
  std::vector<Group> groups;
};

/// Streams a table's values to `consume` in the file's order, on the calling thread. Apart from the
/// group labels, memory does not grow with the input.
///
/// Throws `Error` if the table is ambiguous or wrong, or holds no value. That may happen at its
/// last line, so nothing that was consumed counts until this returns.
TableContents read_table(Input& input, const TableOptions& options,
                         const std::function<void(const RowBatch&)>& consume);

}  // namespace wasserfit::cli
