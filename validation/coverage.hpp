#pragma once

#include "batch_calibration.hpp"
#include "table.hpp"

/// The tables of the intervals' coverage and the test's size.
namespace wasserfit::validation {

inline void print_coverage_header() {
  std::puts(
      "| model | n | options | coverage, % | plain q99 low, % | corrected q99 low, % | rejected, % "
      "|\n| --- | --- | --- | --- | --- | --- | --- |");
}

inline void print_coverage(const Setting& setting, const Calibration& found) {
  const FitOptions& options = setting.options;
  std::printf("| %s | %zu | %s%s%s%s%s", setting.model.c_str(), setting.n,
              options.fixed.empty() ? "" : "loc fixed", options.trim.low > 0 ? "5% trimmed" : "",
              options.log ? "log" : "", options.method == Method::lmoments ? "L-moments" : "",
              setting.summarised ? "summary" : "");
  const bool rounded = setting.rounding > 0;
  if (rounded) {
    std::printf("rounded to %g", setting.rounding);
  }
  std::printf(" |");
  for (const auto& [name, share] : found.coverage) {
    print_share((name + " ").c_str(), share, 0.93, 0.97);
  }
  print_share("| ", found.plain_below, 0, 1);
  print_share("| ", found.corrected_below, 0.44, 0.56);
  print_share("| ", found.rejected, rounded ? 0 : 0.03, rounded ? 0.08 : 0.07);
  std::puts(" |");
}

inline void print_each(const std::vector<Setting>& settings, auto calibration_of) {
  print_coverage_header();
  for (Setting setting : settings) {
    setting.quantiles.insert(setting.quantiles.end() - 1, 0.05);
    print_coverage(setting, calibration_of(setting));
  }
}

inline void intervals(std::uint64_t repetitions) {
  const FitOptions from_zero{.fixed = {{"loc", 0}}};
  std::vector<Setting> settings;
  for (const char* model : {"normal", "gumbel", "exponential"}) {
    settings.insert(settings.end(), {{model, 10}, {model, 100}});
  }
  for (const char* model : {"gev(xi=-0.2)", "gev(xi=0.1)", "gev(xi=0.3)"}) {
    settings.insert(settings.end(), {{model, 30}, {model, 50}, {model, 100}});
  }
  settings.insert(settings.end(), {{"gev(xi=0.7)", 60},
                                   {"gpd(xi=0.1)", 50},
                                   {.model = "weibull(c=1.5)", .n = 50, .quantiles = {0.01, 0.99}},
                                   {"weibull(c=1.5)", 50, from_zero},
                                   {"gamma(a=2)", 50},
                                   {"gamma(a=2)", 50, from_zero},
                                   {"lognormal(s=0.5)", 50},
                                   {"lognormal(s=0.5)", 50, from_zero},
                                   {"lognormal(s=1.6)", 28, from_zero},
                                   {"gev(xi=0.1)", 100, {.trim = {0.05, 0.05}}},
                                   {"pearson3(skew=0.4)", 50, {.log = true}}});
  print_each(settings, [&](const Setting& each) { return calibrate_in_batch(each, repetitions); });
}

inline void singles(std::uint64_t repetitions) {
  print_each({{.model = "gev(xi=0.1)", .n = 30, .probability = true},
              {"gev(xi=0.1)", 30, {.method = Method::lmoments}},
              {.model = "normal", .n = 1000, .rounding = 0.25},
              {.model = "gev(xi=0.1)", .n = 100, .rounding = 0.5}},
             [&](const Setting& each) { return calibrate(each, repetitions); });
}

inline void large(std::uint64_t repetitions) {
  print_each(
      {{.model = "gev(xi=0.1)", .n = 200'000, .summarised = true}, {"gev(xi=0.1)", 1'000'000}},
      [&](const Setting& each) {
        return each.summarised ? calibrate(each, repetitions, 999) : calibrate(each, repetitions);
      });
}

inline void approximations(std::uint64_t repetitions) {
  print_each({{"beta(a=2,b=3)", 100}, {"beta(a=2,b=3)", 1000}, {"beta(a=1,b=30)", 100}},
             [&](const Setting& each) { return calibrate(each, repetitions / 2, 199); });
}

}  // namespace wasserfit::validation
