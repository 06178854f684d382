#include "estimation/line_search.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/minimise.hpp"
#include "numerics/probability.hpp"

namespace wasserfit::detail {
namespace {

constexpr std::size_t dips_refined = 3;
constexpr double resolution = 1e-5;

std::vector<std::size_t> lowest_dips(std::span<const Point> scan) {
  std::vector<std::size_t> dips;
  for (std::size_t i = 0; i < scan.size(); ++i) {
    if ((i == 0 || scan[i].y < scan[i - 1].y) &&
        (i + 1 == scan.size() || scan[i].y <= scan[i + 1].y)) {
      dips.push_back(i);
    }
  }
  std::ranges::stable_sort(dips, {}, [&](std::size_t i) { return scan[i].y; });
  dips.resize(std::min(dips.size(), dips_refined));
  return dips;
}

Point refine_dip(const std::function<double(double)>& f, std::span<const Point> scan,
                 std::size_t dip) {
  const double x = scan[dip].x;
  const double lower = scan[dip == 0 ? 0 : dip - 1].x;
  const double upper = scan[std::min(dip + 1, scan.size() - 1)].x;
  const Point scanned{x, f(x)};
  const bool at_end = x == lower || x == upper;
  if (at_end) {
    // Near a limiting family the slope vanishes, so it is also tried further in.
    const double inwards = x == lower ? upper - x : lower - x;
    if (f(x + inwards * 1e-4) >= scanned.y && f(x + inwards * 0.1) >= scanned.y) {
      return scanned;
    }
  }
  // Centred on 0, where Brent's tolerance is an absolute one.
  const Point found = find_minimum([&](double move) { return f(x + move); }, lower - x, upper - x,
                                   -std::ilogb(resolution));
  return found.y < scanned.y - (at_end ? 8 * epsilon : 0) ? Point{x + found.x, found.y} : scanned;
}

Vector search_one_shape(const Objective& rough, const Objective& exact, Interval interval) {
  return {global_minimum([&](double t) { return rough({&t, 1}); },
                         [&](double t) { return exact({&t, 1}); }, interval, one_shape_scan)
              .x};
}

// The valley is narrow and curved, so a grid would straddle it. Each value of one shape gets its
// own search for the rest instead. Returns the least cost, and leaves its place in `t`.
double search_nested(const Objective& rough, std::span<const Interval> box, Vector& t,
                     std::size_t j) {
  const auto floor = [&](double value) {
    t[j] = value;
    return j + 1 == t.size() ? rough(t) : search_nested(rough, box, t, j + 1);
  };
  const Point best = global_minimum(floor, floor, box[j], {.spacing = 1.5, .least_cells = 6});
  t[j] = best.x;
  return j + 1 == t.size() ? best.y : floor(best.x);
}

}  // namespace

Vector scan_points(Interval interval, const ScanOptions& options) {
  const auto [lower, upper] = interval;
  const int cells =
      std::max(options.least_cells, static_cast<int>(std::ceil((upper - lower) / options.spacing)));
  Vector points;
  const auto add = [&](double cell) { points.push_back(std::lerp(lower, upper, cell / cells)); };
  for (const double cell : {0.0, 0.25, 0.5}) {
    add(cell);
  }
  for (int cell = 1; cell < cells; ++cell) {
    add(cell);
  }
  for (const double cell : {0.5, 0.25, 0.0}) {
    add(cells - cell);
  }
  return points;
}

Point global_minimum(const std::function<double(double)>& rough,
                     const std::function<double(double)>& exact, Interval interval,
                     const ScanOptions& options) {
  // Brent's parabolas need finite values.
  const auto capped = [](double y) { return y < 1e100 ? y : 1e100; };
  std::vector<Point> scan;
  for (const double x : scan_points(interval, options)) {
    scan.push_back({x, capped(rough(x))});
  }
  Point best{interval.lower, infinity};
  for (const std::size_t dip : lowest_dips(scan)) {
    const Point found = refine_dip([&](double x) { return capped(exact(x)); }, scan, dip);
    best = found.y < best.y ? found : best;
  }
  return best;
}

Vector best_coordinates(const Objective& rough, const Objective& exact,
                        std::span<const Interval> box) {
  if (box.empty()) {
    return {};
  }
  Vector start(box.size());
  if (box.size() == 1) {
    start = search_one_shape(rough, exact, box[0]);
  } else {
    search_nested(rough, box, start, 0);
  }
  return polish(exact, {start, exact(start)}, box, [](std::size_t, double) { return 4e-5; }).x;
}

}  // namespace wasserfit::detail
