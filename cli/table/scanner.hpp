#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/columns.hpp"
#include "table/input.hpp"
#include "table/layout.hpp"
#include "table/lines.hpp"
#include "table/number.hpp"
#include "table/options.hpp"
#include "table/plain_rows.hpp"
#include "table/remarks.hpp"
#include "table/report.hpp"
#include "table/splitter.hpp"

namespace wasserfit::cli::table {

/// Walks the rows of data, and passes over or refuses all others.
class Scanner {
 public:
  /// Both must outlive the scanner.
  Scanner(Input& input, const TableOptions& options);

  /// Moves to the next row of data; false at the end.
  bool next();
  /// Appends the values of the rows ahead for as long as they are plain, which is faster than
  /// `next`. Call it only after a row of data. Takes none if there are weights, groups or
  /// conditions.
  void take_plain_rows(std::vector<double>& values);
  /// To be called at the end. Throws `Error` if a doubt is left or there was no value.
  TableReport finish();

  /// NaN if it is missing.
  double value() const { return value_; }
  /// Set only if there is a value and a column of counts or weights.
  double weight() const { return weight_; }
  std::string_view label() const { return cell(*columns_.group); }
  std::uint64_t line() const { return line_; }
  const Splitter& row() const { return splitter_; }

  const Layout& layout() const { return layout_; }
  const Columns& columns() const { return columns_; }
  char decimal_mark() const { return values_.mark(); }
  bool has_byte_order_mark() const { return lines_.has_byte_order_mark(); }

 private:
  std::string_view cell(std::size_t column) const {
    return column < splitter_.cells().size() ? splitter_.cells()[column] : std::string_view();
  }
  bool take_row();
  bool meets_conditions() const;
  bool passes_over_text();
  bool takes_as_missing();
  void check_row();
  void check_width();
  double read_weight();
  std::string bad_value() const;
  [[noreturn]] void refuse(const std::string& cause) const;

  const TableOptions& options_;
  Lines lines_;
  Layout layout_;
  Columns columns_;
  Splitter splitter_;
  NumberReader values_;
  NumberReader weights_;
  std::vector<double> missing_numbers_;
  std::span<const std::string_view> total_words_;
  PlainRows plain_rows_;

  std::uint64_t line_ = 0;
  double value_ = 0;
  double weight_ = 0;
  std::uint64_t unwanted_ = 0;  // Rows that fail a condition.
  Tally recent_blanks_;         // Since the last row of data.
  std::string footer_fault_;    // What is wrong with the footer if data follows it.
  Remarks remarks_;
};

}  // namespace wasserfit::cli::table
