#pragma once

#include <future>

#include "table/sieve.hpp"

namespace wasserfit::cli::table {

/// Rows with their cells converted.
struct Converted {
  /// For each of `Selection::columns`. A missing value is NaN.
  std::vector<std::vector<double>> numbers;
  /// A row after the other, each with its cells in `Selection::by`.
  std::vector<std::string_view> labels = {};
  std::vector<std::uint64_t> lines = {};

  void resize(const Selection& selection, std::size_t rows) {
    numbers.resize(selection.columns.size());
    std::ranges::for_each(numbers, [&](auto& column) { column.resize(rows); });
    labels.resize(rows * selection.by.size());
    lines.resize(rows);
  }
  void place(std::size_t at, const Row& row, const Selection& selection) {
    for (std::size_t i = 0; i < selection.by.size(); ++i) {
      labels[at * selection.by.size() + i] = row.cell(selection.by[i]);
    }
    lines[at] = row.line;
  }
};

/// Whole lines of a table, in which a thread converts the plain rows ahead of the reader. That
/// decides nothing: the reader takes every other row, and the one on each side of it, on its own.
struct Block {
  /// A place between two rows.
  struct Place {
    std::size_t offset;
    std::uint64_t lines;
    std::size_t converted;
  };
  struct Run {
    Place begin;
    Place end;
  };

  /// `marks` has the `safe_mark` of each column.
  void convert_plain_rows(const std::vector<char>& marks, char separator,
                          const Selection& selection, const Sieve& sieve,
                          const TableOptions& options);

  std::string text;
  Converted rows;
  /// Each holds only if a row starts where it begins, since `text` may start inside quotes.
  std::vector<Run> runs;
  std::future<void> ready;  // Last, so that it is waited for before the rest is destroyed.
};

}  // namespace wasserfit::cli::table
