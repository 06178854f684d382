#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/lines.hpp"

struct csv_parser;  // NOLINT(readability-identifier-naming): libcsv names it.

namespace wasserfit::cli::table {

inline constexpr std::size_t most_columns = 100'000;

/// The separator of a table with one column: a byte that `Lines` never lets through.
inline constexpr char no_separator = '\0';

/// Whether a line starts with a `#` that is not part of a spreadsheet's `#N/A` or `#DIV/0!`, or is
/// a Markdown code fence.
bool is_comment(std::string_view line);

/// Cuts rows into cells, without their quotes and padding.
class Splitter {
 public:
  enum class Outcome : std::uint8_t { done, unclosed_quote, stray_quote, too_wide };

  explicit Splitter(char separator);

  /// Splits the row that starts with `line`, taking more of `lines` while a quote is open.
  Outcome split(std::string_view line, Lines& lines) {
    text_ = line;
    const bool done = separator_ == ' ' ? split_at_spaces(line) : split_plain(line);
    const Outcome outcome = done ? Outcome::done : split_quoted(line, lines);
    return cells_.size() > most_columns ? Outcome::too_wide : outcome;
  }
  static std::string describe(Outcome outcome);

  /// Both last until the next `split`, or the next use of the lines.
  std::span<const std::string_view> cells() const { return cells_; }
  std::string_view text() const { return text_; }

 private:
  struct ParserDeleter {
    void operator()(csv_parser* parser) const;
  };

  // Each cuts a row in place, or returns false if the row needs more than it can do. Only
  // `split_quoted`, which uses libcsv, takes every row.
  bool split_plain(std::string_view line);
  bool split_at_spaces(std::string_view line);
  Outcome split_quoted(std::string_view line, Lines& lines);
  void add_unquoted(const char* cell, std::size_t size);

  char separator_;
  std::vector<std::string_view> cells_;
  std::string_view text_;
  std::unique_ptr<csv_parser, ParserDeleter> parser_;
  std::string quoted_text_;
  std::vector<char> unquoted_;
  std::size_t unquoted_size_ = 0;
  std::vector<std::size_t> cell_ends_;
  bool row_ended_ = false;
};

}  // namespace wasserfit::cli::table
