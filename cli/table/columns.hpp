#pragma once

#include "table/layout.hpp"
#include "table/number.hpp"

namespace wasserfit::cli::table {

struct Column {
  std::size_t index;
  std::string option;
  CellType type;
  NumberReader numbers;
  std::vector<double> missing_numbers = {};

  bool is_text() const { return type.holds == CellType::Holds::text; }
  /// Sets `result` to what a cell stands for, given what it is as a number, or to NaN if it is
  /// missing. False if the type refuses it. It leaves `numbers` alone, so any thread may call it.
  bool convert(std::string_view cell, double number, const TableOptions& options,
               double& result) const {
    if ((!std::isfinite(number) || !options.missing.empty()) &&
        (is_missing(cell, options.missing) || std::ranges::count(missing_numbers, number) > 0)) {
      result = not_a_number;
      return type.allows == nullptr || type.allows(result);
    }
    result = std::isnan(number) && type.from_text ? type.from_text(cell) : is_text() ? 0 : number;
    return std::isfinite(result) && (type.allows == nullptr || type.allows(result));
  }
  /// Why it refuses the cell, which may be `above_values`.
  std::string complaint(const Layout& layout, std::string_view cell, bool above_values) const;
};

struct Test : Condition {
  std::size_t index;

  bool holds(const Row& row) const { return (row.cell(index) == text) == equal; }
};

/// The columns in use, from 0.
struct Selection {
  /// Both must outlive the selection.
  Selection(const Layout& of, const TableOptions& asked);

  const Layout& layout;
  const TableOptions& options;
  /// The values, then `TableOptions::others`, then any counts or weights, then any upper bounds.
  std::vector<Column> columns;
  std::vector<std::size_t> by;
  std::vector<Test> where;
  std::vector<Test> keep;
  /// If the values were chosen as the only column of numbers, those that were empty in the first
  /// rows. A number in one of them undoes the choice.
  std::vector<std::size_t> rivals;

  std::size_t value() const { return columns.front().index; }
  bool reads(std::size_t i) const { return std::ranges::count(columns, i, &Column::index) > 0; }
  /// Whether it is read as nothing but numbers, and so cannot label a row.
  bool measures(std::size_t i) const {
    const auto column = std::ranges::find(columns, i, &Column::index);
    return column != columns.end() && column->type.holds == CellType::Holds::numbers;
  }
  bool reads_from(std::size_t i) const {
    return std::ranges::any_of(columns, [&](auto& column) { return column.index >= i; });
  }
  bool groups_by(std::size_t i) const { return std::ranges::count(by, i) > 0; }
  bool selects_by(std::size_t i) const {
    return std::ranges::any_of(where, [&](auto& test) { return test.equal && test.index == i; });
  }
  bool wants(const Row& row) const {
    return std::ranges::all_of(where, [&](const Test& test) { return test.holds(row); });
  }
  bool keeps(const Row& row) const {
    return std::ranges::any_of(keep, [&](const Test& test) { return test.holds(row); });
  }
};

}  // namespace wasserfit::cli::table
