#pragma once

#include <set>

#include "table/columns.hpp"
#include "table/remarks.hpp"
#include "table/wording.hpp"

namespace wasserfit::cli::table {

/// The part of `Sieve` for rows that have a number and yet are no data: totals, statistics, and a
/// header of years.
class SummaryRows {
 public:
  SummaryRows(const Layout& layout, const Selection& selection, const TableOptions& options,
              Remarks& remarks);

  /// Whether anything in the row itself calls for `passes_over`. Any thread may call it.
  bool suspects(const Row& row) const {
    const auto worded = [&](const Labels& labels) {
      return wording_of(row.cell(labels.column)).has_value();
    };
    return (std::ranges::any_of(labels_, worded) && find_label(row, false)) || odd_cell(row);
  }
  /// True if the row is certainly a summary. Throws `Error` if it may be one.
  bool passes_over(const Row& row, bool after_blank);
  void finish() const;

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

  std::optional<Found> find_label(const Row& row, bool set_apart) const;
  std::optional<std::size_t> odd_cell(const Row& row) const;
  bool equals(const Row& row, Statistic statistic, std::uint64_t least_values) const;

  const Layout& layout_;
  const Selection& selection_;
  const TableOptions& options_;
  Remarks& remarks_;
  std::vector<Labels> labels_;
  Sum before_block_;  // The values above the last summary.
  bool after_summary_ = false;
  std::string last_doubt_;  // Thrown if no data follows.
};

}  // namespace wasserfit::cli::table
