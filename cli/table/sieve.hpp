#pragma once

#include "table/summary_rows.hpp"

namespace wasserfit::cli::table {

/// Tells the rows of data from all others. What is certainly not data is passed over, with a note.
/// What is doubtful throws an `Error` that names the options which settle it.
class Sieve {
 public:
  /// Both must outlive the sieve. `remarks` must have seen the values above each row.
  Sieve(const Table& table, Remarks& remarks) : table_(table), remarks_(remarks) {}

  /// Whether the row is a record of the table, though perhaps not one that `NAME=TEXT` wants.
  bool is_data(const Row& row);
  /// To be called at the end, where a doubt may be left.
  void finish(std::vector<std::string>& notes) const;

  /// Checks that `is_data` would pass each row with a sound value without a remark, if the row
  /// above it was plain too. Any thread may call it.
  void check_plain(const Grid& grid) const;
  /// False once a short row has shown that all later rows need `is_data`.
  bool trusts_plain_rows() const {
    return fewest_cells_ >= table_.width || table_.separator != ',';
  }

 private:
  bool is_commented_out(const Row& row) const;
  bool repeats_header(const Row& row);
  bool is_footer(const Row& row);
  void check_width(const Row& row);
  void check_commas(const Row& row);

  const Table& table_;
  Remarks& remarks_;
  SummaryRows summaries_{table_, remarks_};
  std::uint64_t last_line_ = 0;  // Of the last row of data.
  Tally recent_blanks_;          // Since then.
  std::string footer_fault_;     // Thrown if data follows.
  std::string comma_doubt_;      // Thrown if some row has fewer than `doubted_cells_`.
  std::size_t doubted_cells_ = 0;
  std::size_t fewest_cells_ = most_columns;
};

}  // namespace wasserfit::cli::table
