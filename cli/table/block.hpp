#pragma once

#include <future>

#include "table/sieve.hpp"

namespace wasserfit::cli::table {

/// Rows with their cells converted.
struct Converted {
  /// For each of `Selection::columns`. A missing value is NaN.
  std::vector<std::vector<double>> numbers;
  /// A row after the other, each with its cells in `Selection::by`.
  std::vector<std::string_view> labels;
  /// Whether each row meets the conditions; empty if there are none. If not, its value is NaN.
  std::vector<bool> wanted = {};
};

/// Whole lines of a table, in which a thread converts the plain rows ahead of the reader. That
/// decides nothing: the reader takes every other row on its own, with the row after it and
/// `tail_lines` before it.
struct Block {
  /// `marks` has the `safe_mark` of each column.
  void convert_plain_rows(const std::vector<char>& marks, const Selection& selection,
                          const Sieve& sieve);

  std::string text;
  std::optional<Splitter> splitter;
  /// These three have an entry for each row. They hold only from an end that the reader finds too,
  /// since `text` may start inside quotes. A plain row has a 1, and is one line.
  std::vector<std::uint32_t> ends;
  std::string plain;
  Converted rows;
  std::future<void> ready;  // Last, so that it is waited for before the rest is destroyed.
};

}  // namespace wasserfit::cli::table
