#pragma once

#include <cstdint>

#include "observations/summary_table.hpp"

namespace wasserfit::detail {

/// What a summary counts besides its buckets.
struct Tally {
  /// Leaves room for w d^2, with d up to 2^52.
  static constexpr double max_total_weight = 1e250;
  static constexpr std::uint64_t max_missing = 1'000'000'000'000'000'000;

  /// The values that had a positive count or weight.
  std::uint64_t rows = 0;
  std::uint64_t missing = 0;
  /// False for plain values and counts, and while there are no rows.
  bool weighted = false;
  double total = 0;
  /// With weights: the root of the sum of their squares.
  double norm = 0;

  /// Throws if the two do not mix, or pass a limit.
  Tally operator+(const Tally& other) const;
};

struct SummaryState {
  bool holds_logs = false;
  Tally tally = {};
  BucketTable table = {};
};

}  // namespace wasserfit::detail
