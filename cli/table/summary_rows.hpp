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

  /// Whether anything in a full row calls for `passes_over`. Any thread may call it.
  bool suspects(const Row& row) const {
    const auto needs_a_look = [&](const Labels& labels) {
      const std::string_view cell = row.cells[labels.column];
      return cell.empty() ? labels.column == 0
                          : (labels.numeric && static_cast<unsigned char>(cell[0]) > '9') ||
                                wording_of(cell);
    };
    return std::ranges::any_of(labels_, needs_a_look) && (find_label(row, false) || odd_cell(row));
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
  std::string last_label_;
  std::string last_doubt_;  // Thrown if no data follows.
};

}  // namespace wasserfit::cli::table
