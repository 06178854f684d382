#pragma once

#include <algorithm>
#include <atomic>
#include <optional>
#include <string>

#include "numerics/parallel.hpp"
#include "observations/observations.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit::detail {

/// (1 + the draws that are as far apart as the data) / (1 + `draws`). `make_judge()` gives a
/// function that tells that of a draw by its number, with working memory of its own.
double share_as_far(std::uint64_t draws, const Execution& execution, const auto& make_judge) {
  constexpr std::uint64_t draws_per_task = 16;
  std::atomic<std::uint64_t> as_far = 0;
  const auto run = [&](std::size_t task, const Execution& inner) {
    auto is_as_far = make_judge();
    const std::uint64_t end = std::min(draws, (task + 1) * draws_per_task);
    for (std::uint64_t draw = task * draws_per_task; draw < end; ++draw) {
      checkpoint(inner, 0);
      as_far += is_as_far(draw) ? 1U : 0U;
    }
  };
  parallel_for((draws + draws_per_task - 1) / draws_per_task, execution, run);
  return static_cast<double>(1 + as_far) / static_cast<double>(1 + draws);
}

/// Why two samples are too large for a p-value, if they are.
std::optional<std::string> permutation_obstacle(const Observations& a, const Observations& b,
                                                std::uint64_t draws);

/// Of W2 itself, under relabellings of the pooled values. Neither sample may have `weights`.
double permutation_p_value(const Observations& a, const Observations& b,
                           const CompareOptions& options, const Execution& execution);

}  // namespace wasserfit::detail
