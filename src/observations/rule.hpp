#pragma once

#include <span>
#include <vector>

#include "observations/observations.hpp"

namespace wasserfit::detail {

/// A few hundred nodes and weights that stand for all the gaps g_i of a sample:
///
///     sum of g_i h(u_i) / sd  ~  sum of weight_j h(p_j)
///
/// over the u_i inside a window, for any h that is smooth between the breakpoints and the ends of
/// (0, 1). Here sd is the sample's inside the window. Panels halve towards each end, and on each h
/// is replaced by its Chebyshev interpolant; a panel with few gaps keeps them as they are.
class Rule {
 public:
  struct Node {
    Probability p;
    double weight = 0;
  };

  /// The sample must not be constant inside the window.
  Rule(const Observations& sample, Window window, std::span<const Probability> breakpoints,
       const Execution& execution);

  /// Ascending.
  std::span<const Node> nodes() const { return nodes_; }

  double apply(const auto& h) const {
    double sum = 0;
    for (const Node& node : nodes_) {
      sum += node.weight * h(node.p);
    }
    return sum;
  }

  /// At most about 100 nodes, good to about 1e-7 for a quantile integral: enough for a scan.
  Rule coarse() const;

 private:
  Rule() = default;

  std::vector<Node> nodes_;
};

/// The sample's own rule, or a new one if there are breakpoints.
std::shared_ptr<const Rule> rule_for(const Observations& sample, Window window,
                                     std::span<const Probability> breakpoints,
                                     const Execution& execution);

}  // namespace wasserfit::detail
