#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wasserfit/distribution.hpp"
#include "wasserfit/execution.hpp"

namespace wasserfit {

/// A code fits in 16 bits.
inline constexpr std::size_t max_levels = 65'536;

/// A distribution on a few points, and the rule that sends a value to the nearest.
struct Quantizer {
  /// Ascending. Each is the mean of its cell, which has that share of the probability.
  std::vector<double> levels = {};
  std::vector<double> shares = {};
  /// Halfway between neighbouring levels, so one fewer. A value on an edge has the lower level.
  std::vector<double> edges = {};
  /// W2 from what was quantised: the root of the mean squared error.
  double distance = 0;
  /// From a summary: the best levels of the values themselves have a `distance` within this much.
  std::optional<double> summary_distance = {};
  std::vector<std::string> notes = {};

  /// The index of each value's level. Throws for NaN, which has none.
  void encode(std::span<const double> values, std::span<std::uint16_t> codes) const;
  /// Each value's level; NaN gives NaN. `rounded` may be the same memory as `values`.
  void apply(std::span<const double> values, std::span<double> rounded) const;
};

/// The distribution on `levels` points that is nearest in W2: the optimal scalar quantiser, and for
/// a sample exact k-means. A sample with no more distinct values than that gives those values.
Quantizer quantize(const Distribution& distribution, std::size_t levels,
                   const Execution& execution = {});

}  // namespace wasserfit
