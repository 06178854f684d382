#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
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

// The uniform fit of 1 to 20 runs from 0.525 to 20.475, and the least of 20 uniform values has the
// 0.025 quantile 1 - 0.975^(1/20).
TEST(Axes, SpanTheValuesAndTheirBandWithAMargin) {
  const Diagnostics pictures = pictures_of(one_to(20), "uniform");
  const double reach = 1.08 * 19.95 * (std::pow(0.975, 0.05) - 0.5);
  EXPECT_NEAR(pictures.qq.y_axis.low, 10.5 - reach, 1e-9);
  EXPECT_NEAR(pictures.qq.y_axis.high, 10.5 + reach, 1e-9);
  EXPECT_FALSE(pictures.qq.y_axis.log);
  EXPECT_TRUE(pictures.return_levels.x_axis.log);
  EXPECT_EQ(pictures.return_levels.x_axis.high, 1000);
  EXPECT_GT(pictures.histogram.y_axis.high, std::ranges::max(pictures.histogram.density));
}

TEST(Axes, KeepTheSurvivalCurveInViewBesideAStrayValue) {
  std::vector<double> values = one_to(20);
  values.back() = 1e6;
  const LifePlot life = pictures_of(values, "weibull2", {0, 0.05}).life;
  EXPECT_GT(life.value_axis.high, 19);
  EXPECT_LT(life.value_axis.high, 200);
  EXPECT_GT(life.papers.at(0).x_axis.high, 1e6);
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

TEST(Axes, HoldTheWholeBandOfTheReturnLevels) {
  const Sample sample(family("gev").distribution({{"xi", 0.2}, {"loc", 10}}).draw(30, 7));
  const Fit fitted = fit(sample, family("gev"));
  for (const Tail tail : {Tail::upper, Tail::lower}) {
    const ReturnLevels levels =
        diagnose(sample, fitted, {.draws = 199, .tail = tail}).return_levels;
    EXPECT_LT(levels.y_axis.low, std::ranges::min(levels.lower));
    EXPECT_GT(levels.y_axis.high, std::ranges::max(levels.upper));
  }
}

TEST(Axes, AreLogarithmicForLevelsThatSpanDecades) {
  const auto drawn = [](double s) { return family("lognormal").distribution({{"s", s}}).draw(50); };
  EXPECT_TRUE(pictures_of(drawn(1.5), "lognormal2").return_levels.y_axis.log);
  EXPECT_FALSE(pictures_of(drawn(0.3), "lognormal2").return_levels.y_axis.log);
}

TEST(Axes, MarkTheTrimmedEndInTheLowerTailToo) {
  const Sample sample(one_to(20));
  const Fit fitted = fit(sample, family("uniform"), {.trim = {0, 0.05}});
  const auto levels = diagnose(sample, fitted, {.draws = 0, .tail = Tail::lower}).return_levels;
  for (std::size_t i = 0; i < 20; ++i) {
    EXPECT_EQ(levels.trimmed[i], levels.observed[i] == 20);
  }
}

TEST(Chances, FollowHowTheValuesWereTaken) {
  EXPECT_NEAR(chance_of(100, {}, {}), 0.01, 1e-15);
  EXPECT_NEAR(chance_of(2, {.per_year = 12}, {}), 1 - std::pow(23.0 / 24, 12), 1e-15);
  EXPECT_NEAR(chance_of(2, {.per_year = 5, .threshold = 30}, {}), 1 - std::exp(-0.5), 1e-15);
  const Sample sample(one_to(20));
  const InferenceOptions monthly{.draws = 0, .per_year = 12};
  const auto levels = diagnose(sample, fit(sample, family("uniform")), monthly).return_levels;
  EXPECT_EQ(levels.chance, (std::vector{0.5, 0.1, 0.01, 0.001}));
  EXPECT_NEAR(levels.chance_period[1], 1 / (12 * (1 - std::pow(0.9, 1.0 / 12))), 1e-11);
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
