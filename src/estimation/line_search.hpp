#pragma once

#include <functional>

#include "numerics/minimise.hpp"
#include "numerics/solve.hpp"

namespace wasserfit::detail {

struct ScanOptions {
  /// The cells of the scan are at most this wide, and at least this many.
  double spacing = 0;
  int least_cells = 0;
};

/// The least value of `exact` on an interval, with x good to about 1e-5. `rough`, a cheaper form
/// of the same function, is scanned, and its three lowest dips are refined. A minimum at an end
/// has exactly that x.
Point global_minimum(const std::function<double(double)>& rough,
                     const std::function<double(double)>& exact, Interval interval,
                     const ScanOptions& options);

}  // namespace wasserfit::detail
