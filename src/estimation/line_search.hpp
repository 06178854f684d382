#pragma once

#include <functional>

#include "numerics/solve.hpp"
#include "numerics/vector.hpp"

namespace wasserfit::detail {

struct ScanOptions {
  /// The cells of the scan are at most this wide, and at least this many.
  double spacing = 0;
  int least_cells = 0;
};

inline constexpr ScanOptions one_shape_scan{.spacing = 0.2, .least_cells = 16};

/// Ascending, both ends included. The cell at each end is cut finer: towards a limiting family the
/// cost may turn more than once.
Vector scan_points(Interval interval, const ScanOptions& options);

/// The least value of `exact` on an interval, with x good to about 1e-5. `rough`, a cheaper form
/// of the same function, is scanned, and its three lowest dips are refined. A minimum at an end
/// has exactly that x.
Point global_minimum(const std::function<double(double)>& rough,
                     const std::function<double(double)>& exact, Interval interval,
                     const ScanOptions& options);

/// Where a cost is least over the coordinates of the shapes, polished to nearly full digits.
Vector best_coordinates(const Objective& rough, const Objective& exact,
                        std::span<const Interval> box);

}  // namespace wasserfit::detail
