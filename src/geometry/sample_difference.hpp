#pragma once

#include "observations/observations.hpp"

namespace wasserfit::detail {

/// A factor that keeps the squared differences of two samples from overflowing or underflowing.
double difference_factor(const Observations& a, const Observations& b);

/// W2 between two samples, in one pass.
double sample_distance(const Observations& a, const Observations& b, const Execution& execution);

/// Describes D = Q_a - Q_b. Each figure comes from D itself, so that close samples lose no digits.
struct SampleDifference {
  double mean = 0;
  double sd = 0;
  double mean_size = 0;
  /// The sd of a less that of b.
  double widening = 0;
};

SampleDifference sample_difference(const Observations& a, const Observations& b,
                                   const Execution& execution);

}  // namespace wasserfit::detail
