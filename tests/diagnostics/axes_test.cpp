#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "wasserfit/diagnostics.hpp"

namespace wasserfit {
namespace {

Diagnostics pictures_of(const std::vector<double>& values, std::string_view name, Trim trim = {}) {
  const Sample sample(values);
  return diagnose(sample, fit(sample, family(name), {.trim = trim}), {.draws = 0});
}

std::vector<double> one_to(std::size_t last) {
  std::vector<double> values(last);
  std::iota(values.begin(), values.end(), 1.0);
  return values;
}

// The uniform fit of 1 to 20 runs from 0.525 to 20.475, so its quantiles lie among the values.
TEST(Axes, SpanTheValuesWithAMargin) {
  const Diagnostics pictures = pictures_of(one_to(20), "uniform");
  EXPECT_NEAR(pictures.qq.y_axis.low, 1 - 0.04 * 19, 1e-9);
  EXPECT_NEAR(pictures.qq.y_axis.high, 20 + 0.04 * 19, 1e-9);
  EXPECT_FALSE(pictures.qq.y_axis.log);
  EXPECT_TRUE(pictures.return_levels.x_axis.log);
  EXPECT_EQ(pictures.return_levels.x_axis.high, 1000);
  EXPECT_GT(pictures.histogram.y_axis.high, std::ranges::max(pictures.histogram.density));
}

TEST(Axes, LeaveOutAFarValueThatWasTrimmed) {
  std::vector<double> values = one_to(20);
  values.back() = 1e6;
  const Diagnostics pictures = pictures_of(values, "uniform", {0, 0.05});
  EXPECT_EQ(std::ranges::count(pictures.qq.trimmed, true), 1);
  EXPECT_TRUE(pictures.qq.trimmed.back());
  EXPECT_LT(pictures.qq.y_axis.high, 40);
  EXPECT_LT(pictures.return_levels.y_axis.high, 40);
}

TEST(Axes, OfAComparisonAreSharedAndLogarithmicForALongTail) {
  const Distribution wide = family("lognormal").distribution({{"s", 3}});
  const ComparisonDiagnostics both =
      diagnose_comparison(wide, family("exponential").distribution());
  EXPECT_TRUE(both.a.quantile_axis.log);
  EXPECT_DOUBLE_EQ(both.b.quantile_axis.high, 1.3 * wide.quantile(0.9975));
  EXPECT_FALSE(diagnose_comparison(wide, family("normal").distribution()).a.quantile_axis.log);
}

}  // namespace
}  // namespace wasserfit
