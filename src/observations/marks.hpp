#pragma once

#include "numerics/random.hpp"
#include "observations/observations.hpp"

namespace wasserfit::detail {

struct Exposure;

/// Ascending values whose probabilities U have a known law: that of the order statistics of n
/// uniforms, at ranks that may be fractional, or that which an `Exposure` gives. There are at most
/// a few hundred, whatever n is.
struct Marks {
  /// For i <= j, the correlation of U_i and U_j is sqrt(T_i / T_j), where T sums the ticks.
  struct Scatter {
    /// The mean of U.
    Probability position;
    double sd = 0;
    double tick = 0;
    /// The share of the observations that it stands for. Its share of the probability would give
    /// the last few failures of a thinning fleet the test's whole weight.
    double width = 0;
  };

  Vector values = {};
  /// Empty with an exposure.
  Vector ranks = {};
  double n = 0;
  std::vector<Scatter> scatter = {};
  /// The steps in rank, the last up to n + 1; or the failures in each gap of the exposure.
  Vector steps = {};
  std::shared_ptr<const Exposure> exposure = {};
  Vector at_risk = {};

  /// The observations must not have `weights`, and their cells must not overlap.
  static Marks of(const Observations& sample, Window window);
  /// The same marks, with those at risk weighted by the model's hazard.
  Marks under(const Law& model) const;

  std::size_t size() const { return values.size(); }
  std::size_t distinct() const;
  Probability position(std::size_t j) const { return scatter[j].position; }
  /// The odds of the marks' probabilities in one simulated sample.
  void draw(RandomStream random, Vector& odds) const;
  /// If `censored`, the outer marks do not also stand for all that lies beyond them.
  void set_widths(bool censored);
};

/// Whether `count` equal values, above `below` others among n, are too many to stand as they are.
inline bool is_long_run(double below, double count, double n) {
  const double middle = below + (count + 1) / 2;
  return count > 3 && count * count * n > middle * (n + 1 - middle);
}

}  // namespace wasserfit::detail
