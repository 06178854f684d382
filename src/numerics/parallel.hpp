#pragma once

#include <cstddef>
#include <functional>
#include <numeric>
#include <vector>

#include "numerics/sum.hpp"
#include "wasserfit/execution.hpp"

namespace wasserfit::detail {

unsigned thread_count(const Execution& execution);

/// Reports progress, and throws if the job is to stop.
void checkpoint(const Execution& execution, double share_done);

/// Runs `task(i, inner)` for each i below `count`. `inner` has one thread, and stops when the loop
/// does. Of several exceptions, that of the lowest i is thrown, so that threads change nothing.
/// No thread outlives the call: a process may fork afterwards.
void parallel_for(std::size_t count, const Execution& execution,
                  const std::function<void(std::size_t, const Execution&)>& task);

/// Calls `task(block, first, end)` for consecutive blocks of [0, size). Their number and edges
/// depend on `size` alone, so sums over them are the same on any number of threads.
inline constexpr std::size_t block_size = std::size_t{1} << 15;
constexpr std::size_t block_count(std::size_t size) { return (size + block_size - 1) / block_size; }
void for_each_block(std::size_t size, const Execution& execution,
                    const std::function<void(std::size_t, std::size_t, std::size_t)>& task);

/// The sum of `term(i)` for i below `size`, in such blocks.
double sum_over(std::size_t size, const Execution& execution, const auto& term) {
  std::vector<double> blocks(block_count(size));
  checkpoint(execution, 0);
  for_each_block(size, execution, [&](std::size_t block, std::size_t first, std::size_t end) {
    CompensatedSum sum;
    for (std::size_t i = first; i < end; ++i) {
      sum += term(i);
    }
    blocks[block] = sum.value();
  });
  return std::accumulate(blocks.begin(), blocks.end(), 0.0);
}

}  // namespace wasserfit::detail
