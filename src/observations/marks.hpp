#pragma once

#include "numerics/vector.hpp"
#include "observations/observations.hpp"

namespace wasserfit::detail {

/// Ascending values whose probabilities have a known law: that of the order statistics of n
/// uniforms, at ranks that may be fractional. There are at most a few hundred, whatever n is.
struct Marks {
  Vector values;
  Vector ranks;
  double n = 0;

  /// The observations must not have `weights`.
  static Marks of(const Observations& sample, Window window);

  std::size_t size() const { return values.size(); }
  /// The mean of mark j's probability.
  Probability position(std::size_t j) const {
    return {ranks[j] / (n + 1), (n + 1 - ranks[j]) / (n + 1)};
  }
  /// The step in rank up to mark j; that up to n + 1 for j = `size()`.
  double step(std::size_t j) const {
    return (j < size() ? ranks[j] : n + 1) - (j > 0 ? ranks[j - 1] : 0);
  }
  std::size_t distinct() const;
};

/// Whether `count` equal values, above `below` others among n, are too many to stand as they are.
inline bool is_long_run(double below, double count, double n) {
  const double middle = below + (count + 1) / 2;
  return count > 3 && count * count * n > middle * (n + 1 - middle);
}

}  // namespace wasserfit::detail
