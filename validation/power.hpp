#pragma once

#include "batch_calibration.hpp"
#include "table.hpp"

/// How often the test of fit rejects a wrong family.
namespace wasserfit::validation {

struct Misfit {
  const char* family;
  const char* label;
  Distribution truth = distribution_of(parse_model(label));
  FitOptions options = {};
};

inline double power_in_batch(const Misfit& misfit, std::size_t n, std::uint64_t repetitions) {
  const Batch batch = batch_of([&](std::size_t i) { return draw_values(misfit.truth, n, i); },
                               {repetitions, n}, family(misfit.family), misfit.options, {});
  const auto count = std::ranges::count_if(batch.p_value, [](double p) { return p <= 0.05; });
  return static_cast<double>(count) / static_cast<double>(repetitions);
}

inline double power_singly(const Misfit& misfit, std::size_t n, std::uint64_t repetitions,
                           Method intervals) {
  return frequency(misfit.truth, n, repetitions, [&](const Sample& sample, std::uint64_t seed) {
    const Fit fitted = fit(sample, family(misfit.family), misfit.options);
    const InferenceOptions options{.draws = 199, .seed = seed, .intervals = intervals};
    return infer(sample, fitted, options).p_value.value_or(1) <= 0.05;
  });
}

inline void power(std::uint64_t repetitions) {
  const auto hump = [](double x) { return std::exp(-x * x / 2); };
  const Distribution two_humps =
      Distribution::from_density([=](double x) { return hump(x - 1.75) + hump(x + 1.75); });
  std::puts(
      "| family | data | rejected, %: n = 50 | 100 | `intervals` wasserstein: n = 50 | 100 |\n"
      "| --- | --- | --- | --- | --- | --- |");
  for (const Misfit& misfit :
       {Misfit{.family = "weibull", .label = "lognormal(s=1)", .options = {.fixed = {{"loc", 0}}}},
        {"gpd", "gev(xi=0.1)"},
        {"exponential", "weibull(c=1.5)"},
        {"gev", "two normals, 3.5 sd apart", two_humps},
        {"normal", "student_t(df=4)"}}) {
    std::printf("| %s%s | %s", misfit.family, misfit.options.fixed.empty() ? "" : ", loc fixed",
                misfit.label);
    for (const std::size_t n : {50U, 100U}) {
      print_share("| ", power_in_batch(misfit, n, repetitions / 2), 0, 1);
    }
    for (const std::size_t n : {50U, 100U}) {
      print_share("| ", power_singly(misfit, n, repetitions / 4, Method::wasserstein), 0, 1);
    }
    std::puts(" |");
  }
  std::puts("\n| family | data | rejected, %: n = 100 | 1,000 |\n| --- | --- | --- | --- |");
  for (const Misfit& misfit : {Misfit{"beta", "student_t(df=4)"}, {"normal", "student_t(df=4)"}}) {
    std::printf("| %s | %s", misfit.family, misfit.label);
    for (const std::size_t n : {100U, 1000U}) {
      print_share("| ", power_singly(misfit, n, repetitions / 20, Method::efficient), 0, 1);
    }
    std::puts(" |");
  }
}

}  // namespace wasserfit::validation
