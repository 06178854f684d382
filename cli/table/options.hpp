#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wasserfit::cli {

/// Holds for a row whose cell in `column` is `text`, or is not if `equal` is false.
struct Condition {
  std::string column;
  std::string text;
  bool equal = true;
};

/// What the cells of a column may hold. Each becomes a double. The functions run on any thread.
struct CellType {
  /// With `either`, a column is one of numbers if most of its first cells are, and else of text.
  enum class Holds : std::uint8_t { numbers, text, either };

  /// For the message "the NOUN in 'n' is '-1'; it must be RULE".
  std::string noun = {};
  std::string rule = {};
  /// Is asked about a finite number, or about NaN for a missing cell. Null allows all.
  bool (*allows)(double) = nullptr;
  /// Reads a cell that is not missing, unless it is a number in a column of numbers; NaN if it
  /// cannot. Without it, a column of text is handed over as it is written.
  std::function<double(std::string_view cell)> from_text = {};
  Holds holds = Holds::numbers;
};

/// 1 or 0, true or false, yes or no, or their first letters, in any case. None may be missing.
CellType flag_type();

struct TypedColumn {
  std::string name;
  /// The option that messages name as the way to set it.
  std::string option;
  CellType type;
};

/// What to read from a table. A column is given by its name in the header (exactly, or else in any
/// letter case) or by its position from 1. Whatever is left empty is not used, or is detected.
struct TableOptions {
  /// May be left empty if only one column holds numbers.
  std::string column = {};
  std::string column_option = "--column";
  /// Whether a value may be written as `<0.5`, `>=500` or `500+`.
  bool censored_cells = false;
  /// A column of upper bounds, which makes the values lower ones. A missing cell, or an infinity of
  /// the right sign, is an open side; a row with two is missing.
  std::string upper = {};
  /// At most one of `counts` and `weights`.
  std::string counts = {};
  std::string weights = {};
  /// Further columns to read beside each value.
  std::vector<TypedColumn> others = {};
  /// A column of group labels, or several with commas between them.
  std::string by = {};
  /// Only the rows that meet all of these are read.
  std::vector<Condition> where = {};
  /// A row that meets one of these is data as it stands, whatever else it looks like.
  std::vector<Condition> keep = {};
  /// Further marks of a missing value. One that is a number matches however it is written.
  std::vector<std::string> missing = {};
  /// A space stands for any run of spaces and tabs.
  std::optional<char> separator = {};
  std::optional<char> decimal = {};
  /// Lines to pass over at the top. If given, even as 0, no further line is taken for a title.
  std::optional<std::uint64_t> skip = {};
  /// The most threads that work at a time. The result does not depend on it.
  unsigned threads = 1;
  /// If false, no row takes the short cut for plain ones. The result is the same.
  bool convert_ahead = true;
};

}  // namespace wasserfit::cli
