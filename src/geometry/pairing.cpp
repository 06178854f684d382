#include "geometry/pairing.hpp"

#include <cmath>

#include "numerics/text.hpp"

namespace wasserfit::detail {

// The widest possible difference becomes 2^400, which leaves room for far smaller ones below it.
double difference_factor(const Observations& a, const Observations& b) {
  const double range = std::max(a.values().back(), b.values().back()) -
                       std::min(a.values().front(), b.values().front());
  if (std::isinf(range)) {
    fail("the two samples span more than a double can hold; use a larger unit");
  }
  return std::min(normalising_factor(range), 0x1p+600) * 0x1p+400;
}

double sample_distance(const Observations& a, const Observations& b, const Execution& execution) {
  const double factor = difference_factor(a, b);
  const auto [squares] = integrate_pair<1>(a, b, execution, [factor](double x, double y) {
    return std::array{square((x - y) * factor)};
  });
  return std::sqrt(squares) / factor;
}

// var(a) - var(b) is the covariance of a - b and a + b.
SampleDifference sample_difference(const Observations& a, const Observations& b,
                                   const Execution& execution) {
  const double factor = difference_factor(a, b);
  const Moments of_a = a.moments({}, execution);
  const Moments of_b = b.moments({}, execution);
  const auto first = integrate_pair<2>(a, b, execution, [factor](double x, double y) {
    const double difference = (x - y) * factor;
    return std::array{difference, std::abs(difference)};
  });
  const double rough_mean = first[0];
  const auto [rest, squares, products] =
      integrate_pair<3>(a, b, execution, [=](double x, double y) {
        const double deviation = (x - y) * factor - rough_mean;
        const double sum = -of_a.mean_less(x) * factor - of_b.mean_less(y) * factor;
        return std::array{deviation, square(deviation), deviation * sum};
      });
  const double both = of_a.sd * factor + of_b.sd * factor;
  return {.mean = (rough_mean + rest) / factor,
          .sd = both > 0 ? std::sqrt(std::max(squares - square(rest), 0.0)) / factor : 0,
          .mean_size = first[1] / factor,
          .widening = both > 0 ? products / both / factor : 0};
}

}  // namespace wasserfit::detail
