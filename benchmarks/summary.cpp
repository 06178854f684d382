// Summarising against sorting, on one thread, and the width of the bounds.
// Usage: bench_summary [VALUES], by default 1e8. Exits with 1 if the bounds miss the exact sd.

#include "wasserfit/summary.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include "numerics/sort.hpp"
#include "timing.hpp"
#include "wasserfit/fit.hpp"

namespace {

using namespace wasserfit;

struct Stream {
  const char* name;
  const char* family;
  double (*from_normal)(double);
};

constexpr std::array streams{
    Stream{"normal", "normal", [](double z) { return z; }},
    Stream{"lognormal", "lognormal", [](double z) { return std::exp(z); }},
    Stream{"1e9 + normal", "normal", [](double z) { return 1e9 + z; }},
};

std::vector<double> draw(const Stream& stream, std::size_t n) {
  std::mt19937_64 engine(1);
  std::normal_distribution<double> normal;
  std::vector<double> values(n);
  std::ranges::generate(values, [&] { return stream.from_normal(normal(engine)); });
  return values;
}

void compare_with_sort(const Stream& stream, std::size_t n) {
  const std::vector<double> values = draw(stream, n);
  const double summarising =
      bench::best_of(3, [&] { Summary().update(values, {}, {.threads = 1}); }).cpu;
  bench::Timing sorting;
  std::vector<double> copy;
  for (int run = 0; run < 2; ++run) {
    copy = values;
    sorting.keep_best(bench::time_once([&] { detail::sort_finite(copy); }));
  }
  const double ratio = summarising / sorting.cpu;
  std::printf("| %s | %.3f s | %.2f | %.3f s | %.3f |\n", stream.name, summarising,
              1e9 * summarising / static_cast<double>(n), sorting.cpu, ratio);
}

bool measure_bounds(const Stream& stream, std::size_t n) {
  const std::vector<double> values = draw(stream, n);
  Summary summary;
  summary.update(values);
  const auto [low, high] = *fit(summary.sample(), family(stream.family)).sd_bounds;
  const double exact = fit(Sample(values), family(stream.family)).sd;
  const bool inside = low <= exact && exact <= high;
  std::printf("| %s | %s | %zu | %.1e | %s |\n", stream.name, stream.family,
              summary.serialize().size(), (high - low) / low, inside ? "yes" : "NO");
  return inside;
}

}  // namespace

int main(int argc, char** argv) {
  const double asked = argc > 1 ? std::strtod(argv[1], nullptr) : 1e8;
  if (!(asked >= 100 && asked <= 1e10)) {
    std::fputs("usage: bench_summary [VALUES], from 100 to 1e10\n", stderr);
    return 2;
  }
  const auto n = static_cast<std::size_t>(asked);
  bool held = true;
  std::printf("%zu values, CPU time on one thread\n\n", n);
  std::puts("| data | summary | ns a value | sort | ratio |\n| --- | --- | --- | --- | --- |");
  for (const Stream& stream : streams) {
    compare_with_sort(stream, n);
  }
  const std::size_t fitted = std::min<std::size_t>(n, 10'000'000);
  std::printf("\n%zu values\n\n", fitted);
  std::puts("| data | family | bytes | width of sd_bounds | exact sd inside |");
  std::puts("| --- | --- | --- | --- | --- |");
  for (const Stream& stream : streams) {
    held &= measure_bounds(stream, fitted);
  }
  return held ? 0 : 1;
}
