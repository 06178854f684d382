#pragma once

#include <algorithm>
#include <cmath>

#include "calibration.hpp"
#include "table.hpp"

/// Dated records: how often `trend` and `dependence` fire, and intervals from clustered peaks.
namespace wasserfit::validation {

inline std::vector<double> spaced_times(std::size_t count, double step) {
  std::vector<double> times(count);
  for (std::size_t i = 0; i < count; ++i) {
    times[i] = step * static_cast<double>(i);
  }
  return times;
}

struct OrderSetting {
  const char* label;
  const char* model = label;
  double rounding = 0;
  /// The rise over the whole record, and the autoregression.
  double rise = 0;
  double memory = 0;
};

inline void order_warnings(std::uint64_t repetitions) {
  std::puts(
      "| record | `trend`, %: n = 15 | 50 | 500 | `dependence`, %: n = 15 | 50 | 500 |\n"
      "| --- | --- | --- | --- | --- | --- | --- |");
  for (const auto& [label, model, rounding, rise, memory] :
       {OrderSetting{"gev(xi=0.1)"},
        {"normal, rounded to its sd", "normal", 1},
        {"78% zeros", "exponential", 3},
        {"normal, rising by 2 sd", "normal", 0, 2},
        {"normal, autoregression 0.5", "normal", 0, 0, 0.5}}) {
    const Distribution truth = distribution_of(parse_model(model));
    std::printf("| %s", label);
    for (const std::string_view code : {"trend", "dependence"}) {
      for (const std::size_t n : {15U, 50U, 500U}) {
        const std::vector<double> times = spaced_times(n, parse_duration("1y"));
        double fired = 0;
        for (std::uint64_t i = 0; i < repetitions; ++i) {
          std::vector<double> values = draw_values(truth, n, i, rounding);
          for (std::size_t k = 1; k < n; ++k) {
            values[k] += memory * values[k - 1] + rise * times[k] / times.back();
          }
          fired += static_cast<double>(
              std::ranges::count(extremes(times, values).sampling.warnings, code, &Warning::code));
        }
        print_share("| ", fired / static_cast<double>(repetitions), 0,
                    rise == 0 && memory == 0 ? 0.06 : 1);
      }
    }
    std::puts(" |");
  }
}

/// Storms start on any quiet day with one chance. Each has a GPD peak over 10, and falls back
/// towards 10 for up to three more days.
inline double clustered_peaks_coverage(double xi, std::size_t years, std::uint64_t repetitions) {
  constexpr double chance = 0.0125;
  const double day = parse_duration("1d");
  const Distribution peak = family("gpd").distribution({{"xi", xi}, {"loc", 10}, {"scale", 5}});
  // A storm lasts 2.5 days on average, and a quiet day follows.
  const double per_year = parse_duration("1y") / day / (1 / chance + 2.5);
  const double truth = peak.quantile(1 - 1 / (100 * per_year));
  const std::vector<double> times = spaced_times(365 * years, day);
  double covered = 0;
  for (std::uint64_t i = 0; i < repetitions; ++i) {
    const std::vector<double> luck =
        draw_values(family("uniform").distribution(), times.size() + 4, i);
    std::vector<double> values(luck.size());
    for (std::size_t k = 0; k < times.size(); ++k) {
      if (luck[k] < chance) {
        double excess = peak.quantile(luck[k] / chance) - 10;
        for (const std::size_t end = k + 1 + static_cast<std::size_t>(4 * luck[k + 1]); k < end;
             ++k) {
          values[k] = 10 + excess;
          excess *= 0.6;
        }
      }
    }
    values.resize(times.size());
    const Sample sample = extremes(times, values, {.threshold = 10}).sample();
    const Estimate level = infer(sample, fit(sample, family("gpd")),
                                 {.return_periods = {100}, .draws = 399, .seed = i})
                               .quantiles[0];
    covered += level.lower <= truth && level.upper >= truth ? 1 : 0;
  }
  return covered / static_cast<double>(repetitions);
}

inline void dated(std::uint64_t repetitions) {
  order_warnings(repetitions);
  std::puts("\n| peaks | 100-year level covered, %: 15 years | 50 years |\n| --- | --- | --- |");
  for (const double xi : {-0.1, 0.15}) {
    std::printf("| gpd(xi=%g)", xi);
    for (const std::size_t years : {15U, 50U}) {
      print_share("| ", clustered_peaks_coverage(xi, years, repetitions / 2), 0.92, 0.97);
    }
    std::puts(" |");
  }
}

}  // namespace wasserfit::validation
