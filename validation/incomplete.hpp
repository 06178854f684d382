#pragma once

#include <array>
#include <functional>
#include <limits>

#include "calibration.hpp"
#include "misses.hpp"

/// Intervals and the test on censored and binned records, beside the profile likelihood's.
namespace wasserfit::validation {

inline constexpr double open_side = std::numeric_limits<double>::infinity();

struct Scheme {
  const char* label;
  std::size_t n;
  /// What is known of row i's value x, given a uniform variate of its own.
  std::function<std::array<double, 2>(const Distribution& truth, std::size_t i, double x,
                                      double luck)>
      known;
};

inline std::array<double, 2> seen_until(double end, double x) {
  return x <= end ? std::array{x, x} : std::array{end, open_side};
}

inline std::array<double, 2> seen_above(double limit, double x) {
  return x >= limit ? std::array{x, x} : std::array{-open_side, limit};
}

/// Units leave at a hazard in proportion to that of failing.
inline Scheme random_censoring(const char* label, std::size_t n, double failing) {
  return {label, n, [failing](const Distribution& truth, std::size_t, double x, double luck) {
            return seen_until(truth.quantile(1 - std::pow(luck, failing / (1 - failing))), x);
          }};
}

inline std::vector<Scheme> life_schemes() {
  return {{"a fixed end, at which 5% fail", 200,
           [](auto& truth, auto, double x, double) { return seen_until(truth.quantile(0.05), x); }},
          random_censoring("random, 17% fail", 70, 0.17),
          random_censoring("random, 50% fail", 40, 0.5),
          {"four staggered fleets", 120,
           [](auto& truth, std::size_t i, double x, double) {
             return seen_until(truth.quantile(std::array{0.02, 0.08, 0.15, 0.3}.at(i % 4)), x);
           }},
          {"three detection limits", 60,
           [](auto& truth, std::size_t i, double x, double) {
             return seen_above(truth.quantile(std::array{0.15, 0.3, 0.5}.at(i % 3)), x);
           }},
          {"eight bins", 150, [](auto& truth, auto, double x, double) {
             const double width = truth.quantile(0.85) / 7;
             const double bin = std::min(std::floor(x / width), 7.0);
             return std::array{bin * width, bin < 7 ? (bin + 1) * width : open_side};
           }}};
}

inline Sample observe(const Distribution& truth, const Scheme& scheme, std::uint64_t repetition) {
  const std::vector<double> luck =
      draw_values(family("uniform").distribution(), 2 * scheme.n, repetition);
  std::vector<double> lower;
  std::vector<double> upper;
  for (std::size_t i = 0; i < scheme.n; ++i) {
    const auto [low, high] = scheme.known(truth, i, truth.quantile(luck[i]), luck[scheme.n + i]);
    lower.push_back(low);
    upper.push_back(high);
  }
  return Sample::from_bounds(lower, upper);
}

inline void print_scheme(const char* model, const Scheme& scheme,
                         const std::vector<double>& quantiles, std::uint64_t repetitions) {
  const Member member = parse_model(model);
  const Distribution truth = distribution_of(member);
  std::array<Misses, 4> misses;
  double rejected = 0;
  for (std::uint64_t i = 0; i < repetitions; ++i) {
    const Sample sample = observe(truth, scheme, i);
    for (const std::size_t place : {0U, 2U}) {
      Inference found{.quantiles = {{}, {}}};
      try {
        const FitOptions options{.method = place == 0 ? FitOptions().method : Method::mle};
        found = infer(sample, fit(sample, member.model, options),
                      {.quantiles = quantiles, .draws = 999, .seed = i});
      } catch (const Error&) {
        found.p_value = 1;  // Too few failures.
      }
      rejected += found.p_value.value_or(1) <= 0.05 ? 1 : 0;
      for (const std::size_t k : {0U, 1U}) {
        misses.at(place + k).add(found.quantiles[k], truth.quantile(quantiles[k]));
      }
    }
  }
  std::printf("| %s | %s | %zu", member.model.name().c_str(), scheme.label, scheme.n);
  misses[0].print(0.93, 0.04);
  misses[1].print(0.93, 0.04);
  print_share("| ", rejected / static_cast<double>(repetitions), 0, 0.08);
  misses[2].print(0.93, 0.04);
  misses[3].print(0.93, 0.04);
  std::puts(" |");
}

inline void incomplete(std::uint64_t repetitions) {
  std::puts(
      "| family | censoring | n | B10 | median | rejected | profile: B10 | median |\n"
      "| --- | --- | --- | --- | --- | --- | --- | --- |");
  for (const char* model : {"weibull2(c=1.5)", "lognormal2(s=0.8)"}) {
    for (const Scheme& scheme : life_schemes()) {
      print_scheme(model, scheme, {0.1, 0.5}, repetitions);
    }
  }
  const Scheme history{"50 gauged years, and 100 seen only over the 0.97 quantile", 150,
                       [](auto& truth, std::size_t i, double x, double) {
                         return seen_above(i < 50 ? -open_side : truth.quantile(0.97), x);
                       }};
  print_scheme("gev(xi=0.1,loc=10)", history, {0.99, 0.5}, repetitions);
}

}  // namespace wasserfit::validation
