#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace wasserfit::cli::table {

/// The short cut for large, clean tables. It takes, in one pass, rows that `Scanner` would accept
/// without a remark, and stops at any other, so it decides nothing.
class PlainRows {
 public:
  struct Run {
    std::size_t bytes = 0;
    /// The length of the last value's cell.
    std::size_t last_length = 0;
  };

  /// `total_words` are those that start a row of totals.
  PlainRows(char separator, std::size_t width, std::size_t column,
            std::span<const std::string_view> total_words);

  /// Appends the values of the rows at the start of `text`, which must be empty or end in LF.
  Run take(std::string_view text, char mark, std::vector<double>& values) const;
  /// The same on two threads, once a long text has proved plain to its end.
  Run take_in_halves(std::string_view text, char mark, std::vector<double>& values);

 private:
  const char* cell_end(const char* at, const char* last) const;

  char separator_;
  std::size_t width_;
  std::size_t column_;
  std::span<const std::string_view> total_words_;
  std::array<bool, 256> stops_ = {};
  bool all_plain_ = false;
  std::vector<double> second_half_;
};

}  // namespace wasserfit::cli::table
