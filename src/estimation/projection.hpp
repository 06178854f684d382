#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "observations/rule.hpp"

namespace wasserfit::detail {

/// The member loc + scale * Q0 that is nearest to the data.
struct Projection {
  double loc = 0;
  /// 0 if a fixed loc lies on the wrong side of the data.
  double scale = 0;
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

Projection project(const Moments& data, const Overlap& base, std::optional<double> loc,
                   std::optional<double> scale);

/// The same as `OverlapGauge::exact`, for a short sample without weights or trimming. The thread
/// keeps the last law's L at the edges: a loop over series of one length then evaluates none.
/// Empty for any other sample, and for a law without a variance.
std::optional<Overlap> short_overlap(const SampleLaw& sample, Window window, const LawPointer& law);

/// Measures laws against one sample, and keeps the rule from one to the next.
class OverlapGauge {
 public:
  OverlapGauge(const SampleLaw& sample, Window window, const Execution& execution)
      : sample_(sample), window_(window), execution_(execution) {}

  Overlap exact(const Law& law);
  /// Enough to choose where to search.
  Overlap rough(const Law& law);

 private:
  const Rule& rule_of(const Law& law);
  Overlap measure(const Law& law, const Rule& rule) const;

  const SampleLaw& sample_;
  Window window_;
  const Execution& execution_;
  std::vector<Probability> breakpoints_;
  std::shared_ptr<const Rule> rule_;
  std::optional<Rule> coarse_;
};

}  // namespace wasserfit::detail
