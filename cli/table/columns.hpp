#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "table/layout.hpp"
#include "table/number.hpp"
#include "table/options.hpp"

namespace wasserfit::cli::table {

/// The columns in use, from 0.
struct Columns {
  std::size_t value = 0;
  std::optional<std::size_t> weight = {};
  std::optional<std::size_t> group = {};
  /// One for each of `TableOptions::where`.
  std::vector<std::size_t> where = {};
  /// If `value` was chosen as the only column of numbers, those that were empty in the first rows.
  /// A number in one of them undoes the choice.
  std::vector<std::size_t> rivals = {};

  bool holds_labels(std::size_t column) const {
    return column == group || std::ranges::count(where, column) > 0;
  }
};

Columns choose_columns(const Layout& layout, const TableOptions& options, const std::string& file);

/// A reader for one column, which knows what the first rows show of the decimal mark.
NumberReader number_reader(const Layout& layout, std::size_t column, const TableOptions& options,
                           const std::string& file);

}  // namespace wasserfit::cli::table
