#pragma once

#include <array>
#include <cstdint>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>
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
  std::span<const std::string_view> cells;
  /// As written, without the line end.
  std::string_view text;
  std::uint64_t line = 0;
  std::uint64_t last_line = 0;
  /// A row with a fault ends with its first line.
  Fault fault = Fault::none;
  bool comment = false;
  bool ended = false;
  /// The cells that differ from their text, which has `""` or CR in it.
  std::forward_list<std::string> rewritten;

  std::string_view cell(std::size_t i) const { return i < cells.size() ? cells[i] : ""; }
};

/// Cuts text into rows, which end in LF, CRLF or CR, and rows into cells.
class Splitter {
 public:
  /// A space as the separator stands for any run of spaces and tabs.
  Splitter(std::string_view text, char separator, std::uint64_t lines_before)
      : text_(text), separator_(separator) {
    seek(0, lines_before);
  }

  /// Null at the end of the text. The row lasts until the next call.
  const Row* next();
  /// Where the next row starts.
  std::size_t offset() const { return offset_; }
  std::uint64_t lines() const { return row_.last_line; }
  void seek(std::size_t offset, std::uint64_t lines_before) {
    offset_ = offset;
    row_.last_line = lines_before;
  }

 private:
  static constexpr std::size_t window_bytes = 2048;
  /// The bits of 56 bytes.
  struct Specials {
    std::size_t first;
    std::uint64_t bits;
  };

  char byte(std::size_t at) const { return at < text_.size() ? text_[at] : '\n'; }
  bool ends_cell(char c) const {
    return c == '\n' || c == separator_ || c == '\r' || c == '\0' ||
           (c == '\t' && separator_ == ' ');
  }
  void mark_specials(std::size_t window);
  Specials specials_from(std::size_t at);
  std::size_t take_next(Specials& ahead);
  std::size_t after_padding(std::size_t at) const;
  std::size_t read_quoted_cell(std::size_t quote, std::string_view& cell);
  std::size_t add_cells(std::size_t at);

  std::string_view text_;
  char separator_;
  std::vector<std::string_view> cells_ = std::vector<std::string_view>(2);
  std::size_t offset_ = 0;
  // A bit for each byte in a window of the text: is it the separator, a quote, or at most CR?
  std::size_t window_ = ~std::size_t{0};
  std::array<char, window_bytes / 8 + 8> specials_ = {};
  Row row_;
};

}  // namespace wasserfit::cli::table
