#pragma once

#include <span>

namespace wasserfit::detail {

/// Whether values in order of time look like independent draws from one distribution.
struct OrderTests {
  /// Kendall's correlation with time, and the two-sided p-value of Mann and Kendall's test.
  double tau = 0;
  double trend_p = 1;
  /// The correlation of each rank with the next, less their trend, and its one-sided p-value.
  double lag_one = 0;
  double dependence_p = 1;

  /// Together the tests doubt this share of clean records. One that is dependent is in doubt
  /// already, so there the test of trend has the whole of it.
  static constexpr double level = 0.05;
  bool dependent() const { return dependence_p <= level / 2; }
  bool trending() const { return trend_p <= (dependent() ? level : level / 2); }
};

/// In O(n log n). It finds nothing in fewer than 10 values.
OrderTests test_order(std::span<const double> values);

}  // namespace wasserfit::detail
