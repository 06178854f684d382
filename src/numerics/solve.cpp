#include "numerics/solve.hpp"

#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <cstdint>
#include <utility>

namespace wasserfit::detail {

double find_root(const std::function<double(double)>& f, Point a, Point b, double absolute,
                 double relative) {
  if (a.y == 0 || b.y == 0 || a.x == b.x) {
    return a.y == 0 ? a.x : b.x;
  }
  if (b.x < a.x) {
    std::swap(a, b);
  }
  const auto narrow = [&](double low, double high) {
    return high - low <= absolute + relative * std::abs(low);
  };
  std::uintmax_t iterations = 300;
  const auto [low, high] =
      boost::math::tools::toms748_solve(std::cref(f), a.x, b.x, a.y, b.y, narrow, iterations);
  return low + (high - low) / 2;
}

Point find_minimum(const std::function<double(double)>& f, double lower, double upper, int bits) {
  std::uintmax_t iterations = 200;
  const auto [x, y] =
      boost::math::tools::brent_find_minima(std::cref(f), lower, upper, bits, iterations);
  return {x, y};
}

}  // namespace wasserfit::detail
