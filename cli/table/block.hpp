#pragma once

#include <future>

#include "table/sieve.hpp"

namespace wasserfit::cli::table {

/// Rows with their cells converted.
struct Converted {
  /// Stands for the value of a row that does not meet the conditions.
  static constexpr double unwanted = HUGE_VAL;
  /// For each of `Table::columns`. A missing value is NaN.
  std::vector<std::vector<double>> numbers;
  /// A row after the other, each with its cells in `Table::by`.
  std::vector<std::string_view> labels;
};

/// Whole lines of a table, in which a thread converts the plain rows ahead of the reader. That
/// decides nothing: the reader takes every other row on its own, with the row after it and
/// `tail_lines` before it.
struct Block {
  /// `columns` is a copy of the table's, which go on learning meanwhile.
  void convert_plain_rows(const Table& table, const std::vector<Column>& columns,
                          const Sieve& sieve);

  std::string text;
  /// These three have an entry for each row, if `text` does not start inside quotes. A plain row
  /// has a 1, and is one line.
  std::vector<std::uint32_t> ends;
  std::string plain;
  Converted rows;
  std::future<void> ready;  // Last, so that it is waited for before the rest is destroyed.
};

}  // namespace wasserfit::cli::table
