#pragma once

#include "table/reader.hpp"

namespace wasserfit::cli {

struct AddedColumn {
  /// Gives the new column's name from the value column's, which is known only once the header is
  /// read. A name that is taken gets a number, and one that would be a formula an apostrophe.
  std::function<std::string(const std::string& value_column)> name;
  /// Replaces the values of a run of rows with their new cells; NaN leaves one empty.
  std::function<void(std::span<double>)> transform;
};

/// Streams the header and the rows of a table to `write`, in large pieces, with one more column.
/// The other cells, the separator and the decimal mark are kept; a missing value gives a missing
/// cell. Titles, comments and rows that are not data are left out.
///
/// Throws as `read_table` does, perhaps after some of the table was written.
TableReport copy_table(Input& input, const TableOptions& options, const AddedColumn& added,
                       const std::function<void(std::string_view)>& write);

}  // namespace wasserfit::cli
