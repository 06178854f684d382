#include "observations/rule.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/chebyshev.hpp"
#include "numerics/kernels.hpp"
#include "numerics/parallel.hpp"

namespace wasserfit::detail {
namespace {

using chebyshev::order;

/// The gaps at the edges from `first` to `last`, both included. Gap i lies below value i.
using Panel = Ranks;

/// Where the panel that starts at p ends: the eighths, and then halving towards 0 and 1.
Probability panel_end(Probability p) {
  if (p.lower < p.upper) {
    return Probability::from_lower(p.lower < 0.25    ? std::ldexp(2.0, std::ilogb(p.lower))
                                   : p.lower < 0.375 ? 0.375
                                                     : 0.5);
  }
  return Probability::from_upper(p.upper > 0.375  ? 0.375
                                 : p.upper > 0.25 ? 0.25
                                                  : std::ldexp(1.0, std::ilogb(p.upper * 0.99)));
}

std::vector<Panel> panels(const Observations& sample, Window window,
                          std::span<const Probability> breakpoints) {
  const Ranks kept = sample.ranks(window);
  std::vector<Panel> result;
  auto breakpoint = breakpoints.begin();
  for (std::size_t first = kept.first + 1; first <= kept.last;) {
    const Probability start = sample.edge(first);
    while (breakpoint != breakpoints.end() && !(start < *breakpoint)) {
      ++breakpoint;
    }
    Probability end = panel_end(start);
    if (breakpoint != breakpoints.end()) {
      end = std::min(end, *breakpoint);
    }
    const std::size_t last = std::clamp(sample.first_edge_above(end) - 1, first, kept.last);
    result.push_back({first, last});
    first = last + 1;
  }
  return result;
}

void add_exactly(const Observations& sample, Panel panel, double factor,
                 std::vector<Rule::Node>& nodes) {
  const auto x = sample.values();
  for (std::size_t i = panel.first; i <= panel.last; ++i) {
    if (x[i] > x[i - 1]) {
      nodes.push_back({sample.edge(i), (x[i] - x[i - 1]) * factor});
    }
  }
}

void add_interpolated(const Observations& sample, Panel panel, double factor,
                      const Execution& execution, std::vector<Rule::Node>& nodes) {
  const auto x = sample.values();
  const Probability from = sample.edge(panel.first);
  const Probability to = sample.edge(panel.last);
  if (!(to - from > 1e-290)) {  // Weights so small that they do not move u.
    nodes.push_back({from, (x[panel.last] - x[panel.first - 1]) * factor});
    return;
  }
  const bool upper = !(from.lower < from.upper);
  const auto edges = sample.edges(upper);
  const std::size_t gaps = panel.last - panel.first + 1;
  const double slope =
      2 / (edges.empty() ? static_cast<double>(gaps - 1) : edges[panel.last] - edges[panel.first]);
  std::vector<chebyshev::Values> blocks(block_count(gaps));
  for_each_block(gaps, execution, [&](std::size_t block, std::size_t first, std::size_t end) {
    const auto values = x.subspan(panel.first - 1 + first, end - first + 1);
    blocks[block] =
        edges.empty()
            ? kernels::gap_moments(values, {}, -static_cast<double>(first), slope, factor)
            : kernels::gap_moments(values, edges.subspan(panel.first + first, end - first),
                                   edges[panel.first], slope, factor);
  });
  chebyshev::Values moments{};
  for (const chebyshev::Values& block : blocks) {
    std::ranges::transform(moments, block, moments.begin(), std::plus());
  }
  const auto weights = chebyshev::weights(moments);
  for (std::size_t j = 0; j < order; ++j) {
    nodes.push_back({Window{from, to}.at((1 + chebyshev::nodes()[j]) / 2), weights[j]});
  }
}

}  // namespace

Rule::Rule(const Observations& sample, Window window, std::span<const Probability> breakpoints,
           const Execution& execution) {
  const double factor = 1 / sample.moments(window, execution).sd;
  if (sample.size() <= 4 * order) {
    const Ranks kept = sample.ranks(window);
    nodes_.reserve(sample.size());
    add_exactly(sample, {kept.first + 1, kept.last}, factor, nodes_);
    return;
  }
  for (const Panel panel : panels(sample, window, breakpoints)) {
    if (panel.last - panel.first < order) {
      add_exactly(sample, panel, factor, nodes_);
    } else if (sample.values()[panel.last] > sample.values()[panel.first - 1]) {
      add_interpolated(sample, panel, factor, execution, nodes_);
    }
  }
}

// The same idea in logit(u), where a few wide panels are enough.
Rule Rule::coarse() const {
  Rule result;
  auto first = nodes_.begin();
  for (const double edge : {-24.0, -12.0, -3.5, 0.0, 3.5, 12.0, 24.0, infinity}) {
    const auto end = std::partition_point(first, nodes_.end(),
                                          [&](const Node& node) { return node.p.logit() <= edge; });
    const std::span<const Node> panel(first, end);
    first = end;
    const double from = panel.empty() ? 0 : panel.front().p.logit();
    const double width = panel.empty() ? 0 : panel.back().p.logit() - from;
    if (panel.size() <= order || !(width > 0 && width < 13)) {
      result.nodes_.insert(result.nodes_.end(), panel.begin(), panel.end());
      continue;
    }
    chebyshev::Values moments{};
    for (const Node& node : panel) {
      chebyshev::add_moments(moments, 2 * (node.p.logit() - from) / width - 1, node.weight);
    }
    const auto weights = chebyshev::weights(moments);
    for (std::size_t j = 0; j < order; ++j) {
      const double z = from + width * (1 + chebyshev::nodes()[j]) / 2;
      result.nodes_.push_back({Probability::from_logit(z), weights[j]});
    }
  }
  return result;
}

std::shared_ptr<const Rule> rule_for(const Observations& sample, Window window,
                                     std::span<const Probability> breakpoints,
                                     const Execution& execution) {
  return breakpoints.empty() ? sample.rule(window, execution)
                             : std::make_shared<const Rule>(sample, window, breakpoints, execution);
}

}  // namespace wasserfit::detail
