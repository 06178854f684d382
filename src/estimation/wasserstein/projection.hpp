#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "estimation/problem.hpp"
#include "observations/rule.hpp"

namespace wasserfit::detail {

/// The member loc + scale * Q0 that is nearest to the data.
struct Projection {
  /// The scale is 0 if a fixed loc lies on the wrong side of the data.
  LocScale placement = {0, 0};
  /// The cost over the data's variance; infinite if Q0's variance is.
  double unexplained = 0;
};

/// What the closed form needs to know of Q0 inside the window.
struct Overlap {
  double mean = 0;
  double sd = 0;
  /// With the data's quantile function: the paper's sigma over the data's sd.
  double correlation = 0;
};

Projection project(const Moments& data, const Overlap& base, const FixedLocScale& fixed);

/// The squared W2 distance inside the window, from the law as the sample could have seen it.
double cost_inside(const Observations& sample, Window window, const LawPointer& law,
                   const Execution& execution);

/// Correlates laws with one sample, and keeps the rule from one to the next.
class Correlator {
 public:
  Correlator(const Observations& sample, Window window, const Execution& execution)
      : sample_(sample), window_(window), execution_(execution) {}
  explicit Correlator(const Problem& problem)
      : Correlator(problem.sample, problem.window, problem.execution) {}

  Overlap exact(const LawPointer& law);
  /// Enough to choose where to search.
  Overlap rough(const LawPointer& law);

 private:
  const Rule& rule_of(const Law& law);
  Overlap measure(const Law& law, const Rule& rule) const;
  Overlap measure_short(const LawPointer& law) const;

  const Observations& sample_;
  Window window_;
  const Execution& execution_;
  std::vector<Probability> breakpoints_;
  std::shared_ptr<const Rule> rule_;
  std::optional<Rule> coarse_;
};

}  // namespace wasserfit::detail
