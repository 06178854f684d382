#pragma once

#include <functional>
#include <numeric>

#include "calibration.hpp"
#include "misses.hpp"

/// The intervals of a regression's quantiles.
namespace wasserfit::validation {

struct RegressionSetting {
  const char* label;
  /// The member where the covariate has no effect.
  const char* model;
  RegressOptions options;
  std::vector<double> covariate;
  /// From a value of that member.
  std::function<double(double value, double covariate)> moved;
  double given;
  double probability;
  Limits limits = {};
};

inline void print_regression(const RegressionSetting& setting, std::uint64_t repetitions) {
  const Member member = parse_model(setting.model);
  const Distribution base = distribution_of(member);
  Misses misses;
  double refused = 0;
  for (std::uint64_t i = 0; i < repetitions; ++i) {
    std::vector<double> values = draw_values(base, setting.covariate.size(), i);
    std::ranges::transform(values, setting.covariate, values.begin(), setting.moved);
    Estimate found;
    try {
      const Regression fitted = regress(values, {.limits = setting.limits},
                                        {{"z", setting.covariate}}, member.model, setting.options);
      found = infer(fitted, {{{"z", setting.given}}}, {.quantiles = {setting.probability}})
                  .predictions[0]
                  .quantiles[0];
    } catch (const Error&) {
      ++refused;
    }
    misses.add(found, setting.moved(base.quantile(setting.probability), setting.given));
  }
  std::printf("| %s | %s", setting.label, setting.model);
  misses.print(0.92, 1);
  print_share("| ", refused / static_cast<double>(repetitions), 0, 1);
  std::puts(" |");
}

inline void regression(std::uint64_t repetitions) {
  std::puts("| figure | residuals | covered, % | no fit, % |\n| --- | --- | --- | --- |");
  std::vector<double> years(60);
  std::iota(years.begin(), years.end(), 1961);
  const auto rising = [](double value, double year) { return value + 0.03 * (year - 1961); };
  for (const char* model : {"gev(xi=-0.1)", "gev(xi=0.1)"}) {
    print_regression({"100-year level in the last of 60 years",
                      model,
                      {.loc = {"z"}},
                      years,
                      rising,
                      2020,
                      0.99},
                     repetitions);
  }
  std::vector<double> volts;
  for (const double level : {20, 25, 32}) {
    volts.insert(volts.end(), 20, level);
  }
  // The test ends at 1, by when about 30% fail at the lowest level, and nearly all at the highest.
  const auto stressed = [](double life, double at) { return life * std::pow(at / 23, -4); };
  for (const char* model : {"weibull2(c=2)", "lognormal2(s=0.7,scale=0.8)"}) {
    print_regression({"B10 at 12 V, from 20 units each at 20, 25 and 32 V",
                      model,
                      {.scale = {"log(z)"}},
                      volts,
                      stressed,
                      12,
                      0.1,
                      {.censor_above = 1}},
                     repetitions);
  }
}

}  // namespace wasserfit::validation
