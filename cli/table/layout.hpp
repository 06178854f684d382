#pragma once

#include "table/head.hpp"

namespace wasserfit::cli::table {

/// A head whose header is found: `rows` are the first under it, and `width` is the header's. A
/// trailing separator may add one to `kinds`.
struct Layout : Head {
  bool has_byte_order_mark;
  std::uint64_t lines_above = 0;
  /// Empty if there is no header.
  std::vector<std::string> names = {};
  std::vector<std::string> notes = {};

  bool named(std::size_t column) const { return column < names.size() && !names[column].empty(); }
  /// The column's name, or "column 2" if it has none.
  std::string name(std::size_t column) const {
    return named(column) ? names[column] : "column " + std::to_string(column + 1);
  }
  bool holds_numbers_or_dates(std::size_t column) const {
    return column < kinds.size() && (kinds[column] == Kind::number || kinds[column] == Kind::code);
  }
  /// The text of a condition, as a shell takes it: 'site!=Total'.
  std::string condition(std::size_t column, const char* relation, std::string_view cell) const;
  /// The message on a cell that leaves it open whether its row is data.
  std::string doubt(std::uint64_t line, std::size_t column, std::string_view cell,
                    const char* why) const;
};

/// Consumes the lines above the data.
Layout read_layout(Input& input, const TableOptions& options);

}  // namespace wasserfit::cli::table
