// The cost of a fit of 1e7 values, as ratios to a one-thread copy and Highway sort of them.
#include <hwy/contrib/sort/vqsort.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <vector>

#include "numerics/buffer.hpp"
#include "timing.hpp"
#include "wasserfit/wasserfit.hpp"

namespace {

using namespace wasserfit;

constexpr std::size_t size = 10'000'000;
constexpr int rounds = 7;

struct Case {
  const char* name;
  std::function<void()> job;
  bench::Timing best = {};
};

double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

}  // namespace

int main() {
  const auto values = family("gev").distribution({{"xi", 0.1}, {"loc", 50}}).draw(size);
  const auto fitting = [&](const char* name, unsigned threads) {
    return [=, &values] {
      const Execution execution{.threads = threads};
      fit(Sample(values, {}, execution), family(name), {}, execution);
    };
  };
  const auto ranking = [&](unsigned threads) {
    return [=, &values] {
      const Execution execution{.threads = threads};
      rank(Sample(values, {}, execution), {.inference = {.draws = 0}}, execution);
    };
  };

  const double before = peak_bytes();
  fitting("normal", 2)();
  fitting("gev", 1)();
  const double memory = (peak_bytes() - before) / (size * sizeof(double));

  // The baseline sorts in the same kind of memory as a sample does: fresh, in huge pages.
  const auto copy_and_sort = [&] {
    detail::Buffer copy(size);
    std::ranges::copy(values, copy.span().begin());
    hwy::Sorter()(copy.span().data(), size, hwy::SortAscending());
  };
  std::vector<Case> cases{{"copy and sort, 1 thread", copy_and_sort},
                          {"fit normal, 1 thread", fitting("normal", 1)},
                          {"fit normal, 2 threads", fitting("normal", 2)},
                          {"fit gev, 1 thread", fitting("gev", 1)},
                          {"fit gamma, 1 thread", fitting("gamma", 1)},
                          {"fit student_t, 1 thread", fitting("student_t", 1)},
                          {"fit gennormal, 1 thread", fitting("gennormal", 1)},
                          {"rank all families, 1 thread", ranking(1)},
                          {"rank all families, 2 threads", ranking(2)}};
  // The cases take turns, so that a slow spell of the machine falls on all alike.
  for (int round = 0; round < rounds; ++round) {
    for (Case& each : cases) {
      each.best.keep_best(bench::time_once(each.job));
    }
  }

  std::printf("%zu values, best of %d\n%-28s %8s %8s %6s\n", size, rounds, "", "wall ms", "CPU ms",
              "ratio");
  for (const Case& each : cases) {
    std::printf("%-28s %8.1f %8.1f %6.2f\n", each.name, 1e3 * each.best.wall, 1e3 * each.best.cpu,
                each.best.wall / cases[0].best.wall);
  }
  std::printf("%-46s %6.2f\n", "peak memory of a fit, over the data's size", memory);
}
