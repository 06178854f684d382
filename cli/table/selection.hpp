#pragma once

#include "table/column.hpp"

namespace wasserfit::cli::table {

struct Test : Condition {
  std::size_t index;

  bool holds(const Row& row) const { return (row.cell(index) == text) == equal; }
};

/// A layout and its columns in use, from 0.
struct Table : Layout {
  /// Consumes the lines above the data.
  Table(Input& input, const TableOptions& asked);
  Table(const Table&) = delete;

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
  void copy_labels(const Row& row, std::string_view* labels) const {
    std::ranges::transform(by, labels, [&](std::size_t i) { return row.cell(i); });
  }
  bool keeps(const Row& row) const {
    return std::ranges::any_of(keep, [&](const Test& test) { return test.holds(row); });
  }
};

}  // namespace wasserfit::cli::table
