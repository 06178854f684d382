#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace wasserfit::detail {

struct Point {
  double x = 0;
  double y = 0;
};

/// A root of f between two of its points, which must not have the same sign. Stops when the
/// bracket is at most `absolute` + `relative` * |x| wide.
double find_root(const std::function<double(double)>& f, Point a, Point b, double absolute,
                 double relative = 1e-15);

/// A root, to 1e-7, of a cheap f that is nearly straight from `lower` to `upper`; their middle if f
/// has one sign at both.
double root_of_chords(auto f, double lower, double upper) {
  Point near{lower, f(lower)};
  Point far{upper, f(upper)};
  if (!(near.y * far.y <= 0)) {
    return (lower + upper) / 2;
  }
  for (int chord = 0; chord < 12 && std::abs(far.x - near.x) > 1e-7 && far.y != near.y; ++chord) {
    const double x = std::clamp(far.x - far.y * (far.x - near.x) / (far.y - near.y), lower, upper);
    near = std::exchange(far, {x, f(x)});
  }
  return far.x;
}

/// A local minimum of f on [lower, upper], with x good to about 2^-bits. At most 26 bits.
Point find_minimum(const std::function<double(double)>& f, double lower, double upper, int bits);

}  // namespace wasserfit::detail
