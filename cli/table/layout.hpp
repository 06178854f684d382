#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "table/head.hpp"
#include "table/lines.hpp"
#include "table/options.hpp"

namespace wasserfit::cli::table {

/// Where a table's header and data are.
struct Layout {
  char separator;
  /// Empty if there is no header.
  std::vector<std::string> names = {};
  /// The number of columns, and the usual number of cells, which a trailing separator adds to.
  std::size_t width = 0;
  std::size_t usual_cells = 0;
  /// The first rows of data.
  std::vector<HeadRow> rows = {};
  std::vector<std::string> notes = {};

  /// The column's name, or "column 2" if it has none.
  std::string name(std::size_t column) const;
};

/// Consumes the lines above the data.
Layout read_layout(Lines& lines, const TableOptions& options);

}  // namespace wasserfit::cli::table
