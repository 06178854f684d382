#pragma once

#include <set>

#include "table/remarks.hpp"

namespace wasserfit::cli::table {

/// Statistics under a table take at most this many lines.
inline constexpr std::size_t tail_lines = 12;

/// The part of `Sieve` for rows that have a number and yet are no data: totals, statistics, and a
/// header of years.
class SummaryRows {
 public:
  SummaryRows(const Table& table, Remarks& remarks);

  /// Checks that nothing in a row calls for `passes_over`. Any thread may call it.
  void check_plain(const Grid& grid) const;
  /// True if the row is certainly a summary. Throws `Error` if it may be one.
  bool passes_over(const Row& row, bool after_blank);
  /// Throws `Error` if the table ends, on `last_line`, in rows that may be summaries.
  void finish(std::uint64_t last_line, std::vector<std::string>& notes) const;

 private:
  struct Labels {
    std::size_t column;
    bool numeric;
    /// So frequent in the first rows that they are labels of data, whatever they say.
    std::set<std::string_view> ordinary = {};
    /// Whether it has codes of one letter, and of two.
    std::array<bool, 3> has_codes = {};
  };
  struct Found {
    std::size_t column;
    Wording wording;
    bool code;
  };
  struct Value : Spelling {
    /// How far it may be from what was rounded to it.
    double slack;
  };
  /// Holds if the table ends within `tail_lines`, and before `rows_` passes `last_row`.
  struct Doubt {
    std::uint64_t line;
    std::uint64_t last_row;
    std::string message;
    /// If so, it is only worth a note.
    bool may_be_chance = false;
  };

  std::optional<Found> find_label(const Row& row, bool set_apart) const;
  std::optional<std::size_t> odd_cell(const Row& row) const;
  static std::optional<Value> value_of(std::string_view cell);
  bool equals(const Value& value, Statistic statistic, std::uint64_t least_values) const;
  void doubt_unknown_label(const Row& row, const Value& value, bool set_apart);

  const Table& table_;
  Remarks& remarks_;
  std::vector<Labels> labels_;
  Sum before_block_;  // The values above the last summary.
  bool after_summary_ = false;
  std::string last_label_;
  std::uint64_t rows_ = 0;  // Those with a number that were seen here, but for summaries.
  std::vector<Doubt> doubts_;
};

}  // namespace wasserfit::cli::table
