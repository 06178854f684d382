#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wasserfit::cli::table {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
/// Past this, doubles skip integers.
inline constexpr double exact_integers = 0x1p53;

enum class Form : std::uint8_t {
  whole,     ///< 1234, 1e3, 1 234: no point or comma.
  decimal,   ///< 12,5 or 0,123: the mark can only be a decimal one.
  doubtful,  ///< 1,234: a decimal mark or thousands. The value takes it for a decimal mark.
  grouped,   ///< 1.234,5 or 1.234.567: the other mark groups thousands.
};

/// What one cell says on its own, with either decimal mark.
struct Spelling {
  /// May be infinite.
  double value;
  Form form;
  /// The decimal mark, written or implied.
  char mark;
};

/// NaN unless all the text is a number as programs write it, with this decimal mark.
double parse_exactly(std::string_view text, char mark);

/// Whether these are digits in groups of three, the first perhaps shorter: 1,234,567.
bool in_thousands(std::string_view digits, char grouper);

/// Empty if the cell is not a number in any spelling.
std::optional<Spelling> spell(std::string_view cell);

/// A cell without its sign of censoring. `side` is -1 for `<0.5`, 1 for `>=500` or `500+`, else 0.
struct Censored {
  std::string_view number;
  int side;
};
Censored split_censored(std::string_view cell);

/// Whether a cell says that its value is past a limit, but not which: `ND`, `BDL`, `<LOD`.
bool lacks_its_limit(std::string_view cell);

/// Whether a cell is a number with something attached: `<0.5`, `$12`, `5%`, `3 mm`.
bool resembles_number(std::string_view cell);

/// Whether a cell is empty, a usual mark of a missing value, or one of `marks`.
bool is_missing(std::string_view cell, std::span<const std::string> marks);

/// The column, from 0, for a name such as "2".
std::optional<std::size_t> position_of(std::string_view name, std::size_t width);

}  // namespace wasserfit::cli::table
