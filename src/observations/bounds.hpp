#pragma once

#include "observations/rows.hpp"

namespace wasserfit::detail {

/// Values, and how often each occurs.
struct Counted {
  Vector values = {};
  Vector counts = {};

  void add(double value, double count) {
    values.push_back(value);
    counts.push_back(count);
  }
  /// Makes the values ascend, and joins equal ones.
  void sort();
  /// Of the negatives, ascending if this is.
  Counted mirrored() const;

  std::size_t size() const { return values.size(); }
  bool empty() const { return values.empty(); }
  double total() const { return std::reduce(counts.begin(), counts.end()); }
};

/// A record by the kinds of its rows. No estimate depends on which entry goes with which cell.
struct Bounds {
  Counted exact = {};
  /// The limits of values known only to lie under them, and over them.
  Counted below = {};
  Counted above = {};
  Cells between = {};
  /// Under its entry, or over the ceiling, a row would not have been seen.
  Counted entry = {};
  double ceiling = infinity;
  /// Rows that say nothing, such as a time of 0 hours on a log scale, are not counted.
  double n = 0;
  std::uint64_t missing = 0;
  bool from_logs = false;

  void add(const Row& row);
  /// Needed once after the last `add`.
  void sort();

  bool truncated() const { return !entry.empty() || ceiling < infinity; }
  bool complete() const {
    return below.empty() && above.empty() && between.empty() && !truncated();
  }
  /// The terms of the likelihood: the cells, and then the truncations.
  Cells cells(Detail detail) const;
  /// No exact value or upper bound may be 0 or less.
  Bounds logs() const;
};

}  // namespace wasserfit::detail
