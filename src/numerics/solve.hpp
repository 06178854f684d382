#pragma once

#include <functional>

namespace wasserfit::detail {

struct Point {
  double x = 0;
  double y = 0;
};

/// A root of f between two of its points, which must not have the same sign. Stops when the
/// bracket is at most `absolute` + `relative` * |x| wide.
double find_root(const std::function<double(double)>& f, Point a, Point b, double absolute,
                 double relative = 1e-15);

/// A local minimum of f on [lower, upper], with x good to about 2^-bits. At most 26 bits.
Point find_minimum(const std::function<double(double)>& f, double lower, double upper, int bits);

}  // namespace wasserfit::detail
