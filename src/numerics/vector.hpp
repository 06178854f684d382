#pragma once

#include <functional>
#include <numeric>
#include <span>
#include <vector>

namespace wasserfit::detail {

using Vector = std::vector<double>;
using Objective = std::function<double(std::span<const double>)>;

struct Interval {
  double lower = 0;
  double upper = 0;
};

inline double inner(std::span<const double> a, std::span<const double> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

}  // namespace wasserfit::detail
