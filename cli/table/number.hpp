#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wasserfit::cli::table {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// What one cell says on its own, with either decimal mark.
struct Spelling {
  enum class Form : std::uint8_t {
    whole,     ///< 1234, 1e3, 1 234: no point or comma.
    decimal,   ///< 12,5 or 0,123: the mark can only be a decimal one.
    doubtful,  ///< 1,234: a decimal mark or thousands. `value` takes it for a decimal mark.
    grouped,   ///< 1.234,5 or 1.234.567: the other mark groups thousands.
  };
  /// May be infinite.
  double value;
  Form form;
  /// The decimal mark, written or implied.
  char mark;
};

/// NaN unless all the text is a number as programs write it, with this decimal mark.
double parse_exactly(std::string_view text, char mark);

/// Empty if the cell is not a number in any spelling.
std::optional<Spelling> spell(std::string_view cell);

/// A cell without its sign of censoring. `side` is -1 for `<0.5`, 1 for `>=500` or `500+`, else 0.
struct Censored {
  std::string_view number;
  int side;
};
Censored split_censored(std::string_view cell);

/// Whether a cell is a number with something attached: `<0.5`, `$12`, `5%`, `3 mm`.
bool resembles_number(std::string_view cell);

/// Whether a cell is empty, a usual mark of a missing value, or one of `marks`.
bool is_missing(std::string_view cell, std::span<const std::string> marks);

/// The column, from 0, for a name such as "2".
std::optional<std::size_t> position_of(std::string_view name, std::size_t width);

/// Reads the numbers of one column, and holds them all to one decimal mark. A doubtful spelling is
/// read as a decimal, on condition that some cell bears that out by the end and none denies it.
class NumberReader {
 public:
  /// `table_mark` is the decimal mark that the other columns show, if they agree on one.
  NumberReader(std::string file, std::optional<char> given, std::optional<char> table_mark,
               char separator)
      : file_(std::move(file)), given_(given), table_mark_(table_mark), separator_(separator) {}

  /// Learns from a cell that `read` will meet later.
  void foresee(std::string_view cell, std::uint64_t line);

  /// NaN if the cell is not a number. Throws `Error` if it contradicts an earlier cell.
  double read(std::string_view cell, std::uint64_t line);

  /// Throws `Error` if a doubt is left, and adds a note on any assumption that was made.
  void finish(std::vector<std::string>& notes) const;

  /// A mark with which whatever `parse_exactly` takes needs no further look: the decimal mark once
  /// it is settled, or a zero byte while there were only whole numbers.
  std::optional<char> safe_mark() const;

  /// The decimal mark, as far as it is known.
  char mark() const;

 private:
  struct Witness {
    std::string cell;
    std::uint64_t line;
    char mark;
  };

  [[noreturn]] void refuse_doubt(const Witness& doubt) const;

  std::string file_;
  std::optional<char> given_;
  std::optional<char> table_mark_;
  char separator_;
  std::optional<char> foreseen_;
  std::optional<Witness> proof_;        // The first cell that shows the decimal mark.
  std::optional<Witness> doubt_;        // The first doubtful cell that was read as a decimal.
  bool grouping_ = given_.has_value();  // Whether the other mark is known to group thousands.
  bool whole_seen_ = false;
};

}  // namespace wasserfit::cli::table
