#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>
#include <limits>

namespace wasserfit::bench {

/// In seconds. `cpu` is summed over the threads.
struct Timing {
  double wall = std::numeric_limits<double>::infinity();
  double cpu = std::numeric_limits<double>::infinity();

  void keep_best(Timing other) {
    wall = std::min(wall, other.wall);
    cpu = std::min(cpu, other.cpu);
  }
};

Timing time_once(const auto& job) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t ticks = std::clock();
  job();
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC};
}

/// The least times of `repeats` runs, after one that warms the caches and the allocator.
Timing best_of(int repeats, const auto& job) {
  job();
  Timing best;
  for (int run = 0; run < repeats; ++run) {
    best.keep_best(time_once(job));
  }
  return best;
}

}  // namespace wasserfit::bench
