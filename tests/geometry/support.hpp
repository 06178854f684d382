#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "wasserfit/geometry.hpp"

namespace wasserfit::testing {

using Values = std::vector<double>;

inline constexpr double inf = std::numeric_limits<double>::infinity();

inline Distribution model(std::string_view expression) {
  return distribution_of(parse_model(expression));
}

inline Values moved(Values values, double loc, double scale) {
  for (double& x : values) {
    x = loc + scale * x;
  }
  return values;
}

/// One of each kind of distribution.
inline std::vector<Distribution> assortment() {
  const Sample plain(model("gumbel(loc=1)").draw(40, 1));
  const Values weights = model("uniform").draw(23, 2);
  return {plain,
          Sample(model("normal(scale=2)").draw(301, 3)),
          Sample(model("exponential").draw(23, 4), {.weights = weights}),
          Sample(Values{0, 1, 4}, {.counts = Values{5, 2, 1}}),
          model("normal(loc=1, scale=2)"),
          model("laplace"),
          model("gev(xi=0.2, scale=0.5)"),
          Distribution::from_quantile([](double u) { return 3 * u * u; }),
          Family("reference", plain).distribution({{"loc", 1}, {"scale", 2}}),
          geodesic(plain, model("logistic"), 0.4)};
}

inline auto refuses(const char* words) {
  return ::testing::ThrowsMessage<Error>(::testing::HasSubstr(words));
}

}  // namespace wasserfit::testing
