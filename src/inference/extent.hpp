#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "numerics/probability.hpp"
#include "wasserfit/diagnostics.hpp"

namespace wasserfit::detail {

inline constexpr double axis_margin = 0.04;
inline constexpr double highest_on_log_axis = 1e308;

/// The range of the finite values that it was shown.
struct Extent {
  double low = infinity;
  double high = -infinity;

  Extent& cover(const std::vector<double>& values) {
    for (const double value : values) {
      low = std::isfinite(value) ? std::min(low, value) : low;
      high = std::isfinite(value) ? std::max(high, value) : high;
    }
    return *this;
  }

  /// Covers the values, but grows by at most `share` of its length at each end.
  Extent& stretch(std::vector<double> values, double share) {
    const AxisRange most = linear(share);
    for (double& value : values) {
      value = std::min(std::max(value, most.low), most.high);
    }
    return cover(values);
  }

  std::vector<double> ends() const { return {low, high}; }

  /// Longer by `share` at each end.
  AxisRange linear(double share) const {
    constexpr double largest = std::numeric_limits<double>::max();
    const double margin = low < high ? share * high - share * low : 0;
    return {std::max(low - margin, -largest), std::min(high + margin, largest)};
  }

  AxisRange axis(bool log) const {
    return log ? AxisRange{low / 1.3, std::min(high * 1.3, highest_on_log_axis), true}
               : linear(axis_margin);
  }

  /// Whether an upper tail would press most of the sorted values against the other axis.
  bool long_tailed(const std::vector<double>& sorted) const {
    return low > 0 && high / 100 > sorted[sorted.size() / 2];
  }
};

}  // namespace wasserfit::detail
