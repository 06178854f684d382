#pragma once

#include <fmt/format.h>

#include "table/number.hpp"
#include "table/options.hpp"
#include "table/splitter.hpp"
#include "table/text.hpp"

namespace wasserfit::cli::table {

/// A code starts with a digit but is no number: a date, a time, 12b.
enum class Kind : std::uint8_t { missing, number, code, word };

enum class Statistic : std::uint8_t { sum, mean, other };

/// How a cell names a statistic.
struct Wording {
  Statistic statistic;
  /// Whether it says more than the name, as "North total" does.
  bool phrase;
};

std::optional<Wording> wording_of(std::string_view cell);

struct HeadRow {
  std::uint64_t line = 0;
  std::uint64_t last_line = 0;
  /// Empty if the row cannot be split.
  std::vector<std::string> cells = {};
  std::vector<Kind> kinds = {};
  /// The number of cells up to the last that is not empty.
  std::size_t filled = 0;

  bool has(Kind kind) const { return std::ranges::count(kinds, kind) > 0; }
  std::string_view cell(std::size_t i) const {
    return i < cells.size() ? std::string_view(cells[i]) : "";
  }
};

/// The first rows of a table, from which its layout is judged, as one separator would cut them.
struct Head {
  /// Consumes nothing of `input`. The options must outlive the head.
  Head(Input& input, std::uint64_t lines_before, char cut_at, const TableOptions& asked);

  std::string file;
  const TableOptions& options;
  char separator;
  /// Without blank rows and comments.
  std::vector<HeadRow> rows;
  /// The last comment above the first number, which may hold the names of the columns.
  std::optional<HeadRow> comment;
  /// The line of a row that has more cells than the limit.
  std::optional<std::uint64_t> too_wide;
  /// The usual number of cells in a row that has a number; 0 if no row has one.
  std::size_t width = 0;
  /// The usual kind of each of those cells.
  std::vector<Kind> kinds;
  /// The first row that is plainly data, or the number of rows.
  std::size_t first_data = 0;

  template <class... Parts>
  [[noreturn]] void fail(std::uint64_t line, fmt::format_string<Parts...> cause,
                         Parts&&... parts) const {
    table::fail(file, line, fmt::format(cause, std::forward<Parts>(parts)...));
  }
  bool is_missing(std::string_view cell) const { return table::is_missing(cell, options.missing); }
  Kind kind_of(std::string_view cell) const;
  /// Whether a row has text where the data has numbers, and cells enough to name the columns.
  bool could_be_header(const HeadRow& row) const;
  /// The nearest such row above the data.
  std::optional<std::size_t> row_above_data() const;
};

/// The head under the separator that suits the rows best.
Head choose_separator(Input& input, std::uint64_t lines_before, const TableOptions& options);

}  // namespace wasserfit::cli::table
