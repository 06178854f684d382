#pragma once

#include <cstdint>
#include <forward_list>
#include <span>
#include <vector>

#include "table/input.hpp"

namespace wasserfit::cli::table {

/// The limit on a line, and on a row whose quoted cells span several lines.
inline constexpr std::size_t longest_row = std::size_t{4} << 20;
inline constexpr std::size_t most_columns = 100'000;
/// The separator of a table with one column.
inline constexpr char no_separator = '\0';

/// Peeks at the whole lines within about `bytes`, and at least one unless that is past the limit.
std::string_view peek_lines(Input& input, std::size_t bytes);

/// Whether a line starts with a `#` that is not part of a spreadsheet's `#N/A` or `#DIV/0!`, or is
/// a Markdown code fence.
bool is_comment(std::string_view line);

enum class Fault : std::uint8_t { none, open_quote, stray_quote, too_wide, too_long, zero_byte };
std::string describe(Fault fault);

struct Row {
  /// Without quotes and padding. Empty if the row cannot be split.
  std::span<const std::string_view> cells = {};
  /// As written, without the line end.
  std::string_view text = {};
  std::uint64_t line = 0;
  std::uint64_t last_line = 0;
  /// A row with a fault ends with its first line.
  Fault fault = Fault::none;
  bool comment = false;
  bool ended = false;
  /// The cells that differ from their text, which has `""` or a line end in it.
  std::forward_list<std::string> rewritten = {};

  std::string_view cell(std::size_t i) const { return i < cells.size() ? cells[i] : ""; }
};

/// Rows of one width, to be checked a column at a time in short loops.
struct Grid {
  std::span<const std::string_view> cells;
  std::size_t width;
  /// 1 for each row that has passed every check so far.
  std::span<char> passed;

  Row row(std::size_t i) const { return {cells.subspan(i * width, width)}; }
  /// `passes` is given a cell and the index of its row.
  void check(std::size_t column, auto passes) const {
    const std::string_view* first = &cells[column];
    for (std::size_t i = 0, rows = passed.size(), step = width; i < rows; ++i) {
      if (!passes(first[i * step], i)) [[unlikely]] {
        passed[i] = 0;
      }
    }
  }
};

/// Cuts text into rows, which end in LF, CRLF or CR, and rows into cells.
class Splitter {
 public:
  /// A space as the separator stands for any run of spaces and tabs. `text` must outlive this.
  Splitter(const std::string& text, char separator, std::uint64_t lines_before)
      : lines(lines_before), text_(text), separator_(separator) {}

  /// Null at the end of the text. The row lasts until the next call.
  const Row* next();
  /// Fills `cells` with rows while they have `width` cells as written and are one ended line that
  /// is no comment, of any length. Sets the offset after each, and returns their number.
  std::size_t next_simple_rows(std::span<std::string_view> cells, std::size_t width,
                               std::uint32_t* ends);

  /// Where the next row starts, and the number of lines above it.
  std::size_t offset = 0;
  std::uint64_t lines;

 private:
  std::string_view text_;
  char separator_;
  std::vector<std::string_view> cells_ = std::vector<std::string_view>(16);
  Row row_;
};

}  // namespace wasserfit::cli::table
