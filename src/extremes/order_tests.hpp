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
};

/// Each test's level. Together they doubt one clean record in twenty.
inline constexpr double order_test_level = 0.025;

/// In O(n log n). It finds nothing in fewer than 10 values.
OrderTests test_order(std::span<const double> values);

}  // namespace wasserfit::detail
