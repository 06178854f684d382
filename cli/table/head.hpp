#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "table/lines.hpp"
#include "table/options.hpp"

namespace wasserfit::cli::table {

enum class Kind : std::uint8_t {
  missing,
  number,
  code,  ///< Starts with a digit but is no number: a date, a time, 12b.
  word,
};

struct HeadRow {
  std::uint64_t line = 0;
  std::uint64_t last_line = 0;
  /// Empty if the row cannot be split.
  std::vector<std::string> cells = {};
  std::vector<Kind> kinds = {};

  std::size_t count(Kind kind) const;
  /// The number of cells up to the last that is not empty.
  std::size_t filled() const;
};

/// The first rows of a table, from which its layout is judged, as one separator would cut them.
struct Head {
  /// Consumes nothing of `lines`.
  Head(Lines& lines, char cut_at, const TableOptions& options);

  char separator;
  /// Without blank rows and comments.
  std::vector<HeadRow> rows;
  /// The last comment above the first number, which may hold the names of the columns.
  std::optional<HeadRow> comment;
  /// The usual number of cells in a row that has a number; 0 if no row has one.
  std::size_t width = 0;
  /// The usual kind of each of those cells.
  std::vector<Kind> kinds;
  /// The first row that is plainly data, or the number of rows.
  std::size_t first_data = 0;

  /// Whether a row has text where the data has numbers, and cells enough to name the columns.
  bool could_be_header(const HeadRow& row) const;
  /// The nearest such row above the data.
  std::optional<std::size_t> row_above_data() const;
};

}  // namespace wasserfit::cli::table
