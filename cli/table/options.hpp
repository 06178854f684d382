#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wasserfit::cli {

/// Holds for a row whose cell in `column` is `text`.
struct Condition {
  std::string column;
  std::string text;
};

/// What to read from a table. A column is given by its name in the header (exactly, or else in any
/// letter case) or by its position from 1. Whatever is left empty is not used, or is detected.
struct TableOptions {
  /// May be left empty if only one column holds numbers.
  std::string column = {};
  /// The option that messages name as the way to set `column`.
  std::string column_option = "--column";
  /// At most one of `counts` and `weights`.
  std::string counts = {};
  std::string weights = {};
  /// A column of group labels, read as text.
  std::string by = {};
  /// Only the rows that meet all of these are read.
  std::vector<Condition> where = {};
  /// Further marks of a missing value. One that is a number matches however it is written.
  std::vector<std::string> missing = {};
  /// A space stands for any run of spaces and tabs.
  std::optional<char> separator = {};
  std::optional<char> decimal = {};
  /// Lines to pass over at the top. If given, even as 0, no further line is taken for a title.
  std::optional<std::uint64_t> skip = {};
  /// Whether a second thread may help with a large table.
  bool two_threads = true;
};

/// The text of `--separator`: a punctuation mark, `\t`, or one of the words comma, semicolon, tab,
/// bar and space. Throws `Error` for anything else.
char parse_separator(std::string_view text);

/// The text of `--where`: NAME=TEXT, cut at its first `=`. Throws `Error` for anything else.
Condition parse_condition(std::string_view text);

/// The text of `--decimal`: `.`, `,`, point or comma. Throws `Error` for anything else.
char parse_decimal(std::string_view text);

}  // namespace wasserfit::cli
