#pragma once

#include <algorithm>
#include <cstdio>

#include "calibration.hpp"

/// Whether what `rank` advises is right: its interval across families, and its recommendation.
namespace wasserfit::validation {

inline bool holds(const Estimate& estimate, double truth) {
  return estimate.lower && *estimate.lower <= truth && truth <= estimate.upper;
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? NAN : values[values.size() / 2];
}

/// A sample that gets no interval counts as a miss.
inline void across_families(std::uint64_t repetitions, std::uint64_t draws) {
  std::puts(
      "| drawn from | n | no interval, % | covers q99, % | covers q05, % | width of q99 | "
      "the true family's |\n| --- | --- | --- | --- | --- | --- | --- |");
  const InferenceOptions options{.quantiles = {0.99, 0.05}, .draws = draws};
  // Those with two shapes take half the time, and join the pool only where no other passes.
  std::vector<Family> candidates = families();
  std::erase_if(candidates, [](const Family& each) {
    return each.parameters().size() > 3 || each.name() == "cauchy";
  });
  candidates.insert(candidates.end(), named_forms().begin(), named_forms().end());
  for (const std::size_t n : {30U, 100U}) {
    for (const char* parent : {"gev(xi=0.15,loc=100,scale=30)", "gev(xi=-0.15,loc=100,scale=30)",
                               "gumbel(loc=100,scale=30)", "glo(xi=0.25,loc=100,scale=20)",
                               "gamma2(a=3,scale=30)", "log_pearson3(skew=0.3,loc=4.6,scale=0.5)",
                               "weibull2(c=1.5,scale=100)", "lognormal(s=0.8,loc=20,scale=60)"}) {
      const Member member = parse_model(parent);
      const Distribution truth = distribution_of(member);
      std::vector<double> widths;
      std::vector<double> own_widths;
      double high = 0;
      double low = 0;
      for (std::uint64_t i = 0; i < repetitions; ++i) {
        const Ranking ranking = rank(draw_sample(truth, n, i), {candidates, {}, options}, {1});
        if (const auto& across = ranking.across_families) {
          high += holds(across->quantiles[0], truth.quantile(0.99)) ? 1 : 0;
          low += holds(across->quantiles[1], truth.quantile(0.05)) ? 1 : 0;
          widths.push_back(*across->quantiles[0].upper - *across->quantiles[0].lower);
        }
        for (const Candidate& each : ranking.fits) {
          if (each.inference && each.family.name() == member.model.name()) {
            const Estimate& own = each.inference->quantiles[0];
            own_widths.push_back(own.upper.value_or(INFINITY) - own.lower.value_or(0));
          }
        }
      }
      const double percent = 100 / static_cast<double>(repetitions);
      std::printf("| %s | %zu | %.1f | %.1f | %.1f | %.0f | %.0f |\n", parent, n,
                  100 - percent * static_cast<double>(widths.size()), percent * high, percent * low,
                  median(widths), median(own_widths));
    }
  }
}

struct Parent {
  const char* model;
  /// Its own family, and those that hold the same distribution with no more parameters.
  std::vector<std::string> equivalents;
};

inline void recommended_families(std::uint64_t repetitions, std::uint64_t draws) {
  std::puts("| drawn from | n = 1,000, % | 200,000, % |\n| --- | --- | --- |");
  const auto print = [&](const char* name, const Distribution& truth, auto is_right) {
    std::printf("| %s |", name);
    for (const std::size_t n : {1000U, 200'000U}) {
      const auto right = [&](const Sample& sample, std::uint64_t) {
        return is_right(rank(sample, {.inference = {.draws = draws}}, {1}).recommended);
      };
      std::printf(" %.0f |", 100 * frequency(truth, n, repetitions, right));
    }
    std::puts("");
  };
  for (const Parent& parent : {Parent{"normal", {"normal"}},
                               {"gumbel", {"gumbel"}},
                               {"exponential", {"exponential1", "exponential"}},
                               {"weibull(c=1.5)", {"weibull2", "weibull"}},
                               {"gamma(a=3)", {"gamma2", "gamma", "pearson3"}},
                               {"lognormal(s=0.8)", {"lognormal2", "lognormal", "gno"}},
                               {"student_t(df=4)", {"student_t"}},
                               {"gev(xi=0.2)", {"gev"}}}) {
    print(parent.model, distribution_of(parse_model(parent.model)),
          [&](const auto& name) { return std::ranges::count(parent.equivalents, name) > 0; });
  }
  const auto two_modes = [](double x) {
    return std::exp(-x * x / 2) + std::exp(-(x - 6) * (x - 6) / 2);
  };
  print("two normals 6 sd apart: none", Distribution::from_density(two_modes),
        [](const auto& name) { return !name; });
}

inline void zeros(std::uint64_t repetitions, std::uint64_t draws) {
  std::puts(
      "| above zero | zeros, % | n | covers the share, % | the median, % | q99, % |\n"
      "| --- | --- | --- | --- | --- | --- |");
  for (const auto& [parent, share, n] : {std::tuple("gamma2(a=1.5)", 0.2, 60U),
                                         {"log_pearson3(skew=-0.4)", 0.15, 80U},
                                         {"weibull2(c=0.8)", 0.4, 300U}}) {
    const Member member = parse_model(parent);
    const auto quantile = [above = distribution_of(member), z = share](double p) {
      return p > z ? above.quantile((p - z) / (1 - z)) : 0;
    };
    std::array<double, 3> held{};
    for (std::uint64_t i = 0; i < repetitions; ++i) {
      std::vector<double> values = family("uniform").distribution().draw(n, 2026, i);
      std::ranges::transform(values, values.begin(), quantile);
      const Sample sample(values);
      const Inference found = infer(sample, fit(sample, member.model, {.zeros = true}),
                                    {.quantiles = {0.5, 0.99}, .draws = draws, .seed = i}, {1});
      held[0] += holds(*found.zero_share, share) ? 1 : 0;
      held[1] += holds(found.quantiles[0], quantile(0.5)) ? 1 : 0;
      held[2] += holds(found.quantiles[1], quantile(0.99)) ? 1 : 0;
    }
    const double percent = 100 / static_cast<double>(repetitions);
    std::printf("| %s | %.0f | %u | %.1f | %.1f | %.1f |\n", parent, 100 * share, n,
                percent * held[0], percent * held[1], percent * held[2]);
  }
}

}  // namespace wasserfit::validation
