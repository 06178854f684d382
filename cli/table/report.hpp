#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wasserfit::cli {

/// What is known of a table once all of it is read.
struct TableReport {
  /// The value column's name as in the file, or "column 2" if there is no header.
  std::string column;
  /// Rows whose value is missing.
  std::uint64_t missing = 0;
  /// Whatever was skipped or assumed, for standard error. Each starts with the input's name and
  /// has no line end.
  std::vector<std::string> notes;
};

}  // namespace wasserfit::cli
