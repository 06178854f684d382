#include "wasserfit/diagnostics.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "wasserfit/summary.hpp"

namespace wasserfit {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::IsNan;
using testing::Pointwise;
using Numbers = std::vector<double>;

Numbers drawn(std::string_view model, std::size_t n) {
  return distribution_of(parse_model(model)).draw(n, 7);
}

Diagnostics quick(const Sample& sample, std::string_view name, const FitOptions& options = {}) {
  return diagnose(sample, fit(sample, family(name), options), {.draws = 0});
}

double total_share(const Histogram& histogram) {
  double total = histogram.below + histogram.above;
  for (std::size_t i = 0; i < histogram.density.size(); ++i) {
    total += histogram.density[i] * (histogram.edges[i + 1] - histogram.edges[i]);
  }
  return total;
}

/// The chance that the i-th of n uniform values is at most u, as a binomial sum.
double order_cdf(double i, double n, double u) {
  double log_term = n * std::log1p(-u);
  double fewer = 0;
  for (int k = 0; k < i; ++k) {
    fewer += std::exp(log_term);
    log_term += std::log((n - k) / (k + 1) * u / (1 - u));
  }
  return 1 - fewer;
}

TEST(Histogram, HoldsTheValuesThatACountFinds) {
  const Numbers x = drawn("gumbel", 1000);
  const Histogram h = quick(Sample(x), "gumbel").histogram;
  ASSERT_EQ(h.edges.size(), h.density.size() + 1);
  for (std::size_t i = 0; i < h.density.size(); ++i) {
    const auto inside = [&](double v) { return v >= h.edges[i] && v < h.edges[i + 1]; };
    EXPECT_NEAR(1000 * h.density[i] * (h.edges[i + 1] - h.edges[i]),
                static_cast<double>(std::ranges::count_if(x, inside)), 1e-9);
  }
  EXPECT_EQ(h.below + h.above, 0);
}

TEST(Histogram, LeavesOutAndCountsAHeavyTail) {
  const Numbers x = drawn("cauchy", 5000);
  const Histogram h = quick(Sample(x), "cauchy", {.trim = {0.1, 0.1}}).histogram;
  EXPECT_LT(h.edges.back(), 15);
  const auto far = std::ranges::count_if(x, [&](double v) { return v >= h.edges.back(); });
  EXPECT_GT(far, 50);
  EXPECT_DOUBLE_EQ(h.above, static_cast<double>(far) / 5000);
  EXPECT_NEAR(total_share(h), 1, 1e-12);
}

TEST(Histogram, IsFlatForEvenlySpreadRoundedValues) {
  Numbers x;
  for (int i = 0; i < 60'000; ++i) {
    x.push_back(0.1 * (i % 60));
  }
  EXPECT_THAT(quick(Sample(x), "uniform").histogram.density, Each(DoubleNear(1.0 / 6, 1e-9)));
}

TEST(Histogram, HoldsEverythingAtAwkwardScalesAndTies) {
  const double next = std::nextafter(1.7e9, 2e9);
  for (const Numbers& x : {drawn("normal(scale=1e-150)", 200), drawn("normal(scale=1e150)", 200),
                           drawn("normal(loc=1.7e9,scale=1e-5)", 200), Numbers{1.7e9, next, next},
                           Numbers{0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, Numbers{5}, Numbers{0, 0}}) {
    const Sample sample(x);
    const Histogram h = diagnose_comparison(sample, sample).a.histogram;
    EXPECT_EQ(std::ranges::adjacent_find(h.edges, std::greater_equal<>()), h.edges.end());
    EXPECT_EQ(h.below + h.above, 0);
    EXPECT_NEAR(total_share(h), 1, 1e-12);
  }
}

TEST(DensityCurve, IsTheFittedDensity) {
  const Sample sample(drawn("normal(loc=3,scale=2)", 100));
  const Fit fitted = fit(sample, family("normal"));
  const auto [x, density] = diagnose(sample, fitted, {.draws = 0}).curve;
  ASSERT_FALSE(x.empty());
  EXPECT_LT(x.front(), sample.values().front());
  EXPECT_GT(x.back(), sample.values().back());
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double z = (x[i] - fitted.mean) / fitted.sd;
    EXPECT_NEAR(density[i], std::exp(-z * z / 2) / fitted.sd / std::sqrt(2 * std::numbers::pi),
                1e-14);
  }
}

TEST(DensityCurve, IsEmptyForAFamilyMadeFromASample) {
  const Sample sample(drawn("normal", 30));
  const Family steps("reference", Sample(drawn("logistic", 50)));
  const Diagnostics d = diagnose(sample, fit(sample, steps), {.draws = 0});
  EXPECT_TRUE(d.curve.x.empty());
  EXPECT_EQ(d.qq.model.size(), 30);
}

TEST(QuantilePlot, BandHasTheBinomialProbability) {
  const Sample sample(drawn("gumbel", 25));
  const Fit fitted = fit(sample, family("gumbel"));
  const QuantilePlot qq = diagnose(sample, fitted, {.level = 0.9, .draws = 0}).qq;
  ASSERT_TRUE(std::ranges::equal(qq.observed, sample.values()));
  for (std::size_t i = 0; i < 25; ++i) {
    const auto rank = static_cast<double>(i + 1);
    EXPECT_NEAR(order_cdf(rank, 25, fitted.distribution.cdf(qq.lower[i])), 0.05, 1e-9);
    EXPECT_NEAR(order_cdf(rank, 25, fitted.distribution.cdf(qq.upper[i])), 0.95, 1e-9);
    EXPECT_NEAR(order_cdf(rank, 25, fitted.distribution.cdf(qq.model[i])), 0.5, 0.02);
  }
}

TEST(QuantilePlot, BandStaysRightForHugeCounts) {
  const Numbers x{1, 2, 3, 5};
  for (const double each : {1e5, 1e8, 1e14}) {
    const Numbers counts(4, each);
    const Sample sample(x, {.counts = counts});
    const Fit fitted = fit(sample, family("normal"));
    const QuantilePlot qq = diagnose(sample, fitted, {.draws = 0}).qq;
    const double n = 4 * each;
    for (std::size_t i = 0; i < qq.model.size(); i += 7) {
      const double rank = std::round(qq.probability[i] * (n + 1.0 / 3) + 1.0 / 3);
      if (rank < 3e4) {
        EXPECT_NEAR(order_cdf(rank, n, fitted.distribution.cdf(qq.lower[i])), 0.025, 1e-5);
        EXPECT_NEAR(order_cdf(rank, n, fitted.distribution.cdf(qq.upper[i])), 0.975, 1e-5);
      }
      EXPECT_LT(qq.lower[i], qq.model[i]);
      EXPECT_LT(qq.model[i], qq.upper[i]);
    }
    EXPECT_NEAR(qq.upper.back() - fitted.mean, fitted.mean - qq.lower.front(), 1e-8);
  }
}

TEST(Diagnostics, AreBoundedAndKeepTheExtremes) {
  for (const std::size_t n : {2U, 3U, 399U, 400U, 401U, 402U, 50'001U}) {
    const Sample sample(drawn("normal", n));
    const Diagnostics d = quick(sample, "normal");
    EXPECT_EQ(d.qq.observed.size(), std::min<std::size_t>(n, 400 - (n > 400 ? n % 2 : 0)));
    EXPECT_LE(d.histogram.edges.size(), 500);
    EXPECT_LE(d.transport.edges.size(), 500);
    EXPECT_EQ(d.qq.observed[1], sample.values()[1]);
    EXPECT_EQ(d.qq.observed.back(), sample.values().back());
    EXPECT_TRUE(std::ranges::is_sorted(d.qq.probability));
    EXPECT_GE(d.return_levels.period.back(), d.return_levels.observed_period.back());
  }
}

TEST(Diagnostics, CountsAreRepeatedRows) {
  const Numbers x{1, 2, 4, 7};
  const Numbers counts{2, 3, 1, 1};
  const Diagnostics counted = quick(Sample(x, {.counts = counts}), "gumbel");
  const Diagnostics rows = quick(Sample(Numbers{1, 1, 2, 2, 2, 4, 7}), "gumbel");
  EXPECT_THAT(counted.qq.observed, ElementsAre(1, 1, 2, 2, 2, 4, 7));
  EXPECT_THAT(counted.transport.observed, ElementsAre(1, 1, 2, 2, 2, 4, 7));
  EXPECT_THAT(counted.qq.upper, Pointwise(DoubleNear(1e-12), rows.qq.upper));
  EXPECT_THAT(counted.histogram.density, Pointwise(DoubleNear(1e-12), rows.histogram.density));
}

TEST(Diagnostics, EqualWeightsChangeNothingAndOthersMoveTheRanks) {
  const Numbers x{1, 2, 4};
  const Numbers equal{0.3, 0.3, 0.3};
  EXPECT_THAT(quick(Sample(x, {.weights = equal}), "normal").qq.lower,
              Pointwise(DoubleNear(1e-9), quick(Sample(x), "normal").qq.lower));
  // n is 36/18 = 2, and the first rank 2 * (1/12) + 1/2.
  const Numbers unequal{1, 1, 4};
  EXPECT_NEAR(quick(Sample(x, {.weights = unequal}), "normal").qq.probability[0], 1.0 / 7, 1e-15);
}

TEST(Diagnostics, LogarithmsEverywhereButInTheReturnLevels) {
  const Numbers x = drawn("lognormal(s=1,scale=1000)", 60);
  Summary summary({.log = true});
  summary.update(x);
  const double top = std::ranges::max(x);
  for (const Sample& sample : {Sample(x), summary.sample()}) {
    const Diagnostics d = quick(sample, "normal", {.log = true});
    EXPECT_TRUE(d.log);
    EXPECT_NEAR(d.qq.observed.back(), std::log(top), 1e-12);
    EXPECT_NEAR(d.qq.model[30], std::log(1000), 0.5);
    EXPECT_NEAR(d.return_levels.observed.back(), top, 1e-8);
    EXPECT_GT(d.return_levels.estimate.back(), 10'000);
  }
}

TEST(Diagnostics, ReadAWeightedSummary) {
  const Numbers x = drawn("normal", 100'000);
  const Numbers weights(x.size(), 0.5);
  Summary summary;
  summary.update(x, {.weights = weights});
  const Diagnostics d = quick(summary.sample(), "normal");
  EXPECT_NEAR(d.qq.observed.back(), std::ranges::max(x), 0.01);
  EXPECT_THAT(d.transport.observed, Pointwise(DoubleNear(0.03), d.transport.model));
  EXPECT_NEAR(total_share(d.histogram), 1, 1e-12);
}

TEST(ReturnLevels, AgreeWithInferenceAndReachThePeriodAskedFor) {
  const Sample sample(drawn("gumbel(loc=10)", 40));
  const Fit fitted = fit(sample, family("gumbel"));
  const InferenceOptions options{.return_periods = {5000}, .draws = 199, .seed = 3};
  const ReturnLevels levels = diagnose(sample, fitted, options).return_levels;
  const QuantileEstimate asked = infer(sample, fitted, options).quantiles[0];
  EXPECT_EQ(levels.period.back(), 5000);
  EXPECT_EQ(levels.corrected.back(), asked.corrected);
  EXPECT_EQ(levels.lower.back(), asked.lower);
  EXPECT_EQ(levels.upper.back(), asked.upper);
  for (std::size_t i = 0; i < levels.period.size(); ++i) {
    const double reduced = -std::log(-std::log1p(-1 / levels.period[i]));
    EXPECT_NEAR(levels.estimate[i], fitted.params["loc"] + fitted.params["scale"] * reduced, 1e-9);
  }
  EXPECT_DOUBLE_EQ(levels.observed_period.back(), (40 + 1.0 / 3) / (2.0 / 3));
  EXPECT_THAT(quick(sample, "gumbel").return_levels.corrected, Each(IsNan()));
  EXPECT_THROW(diagnose(sample, fitted, {.level = 2}), Error);
}

TEST(TransportPlot, JoinsEachValueToItsCell) {
  const TransportPlot t =
      quick(Sample(Numbers{5, 1, 2}), "uniform", {.fixed = {{"loc", 0}, {"scale", 6}}}).transport;
  EXPECT_THAT(t.edges, Pointwise(DoubleNear(1e-14), Numbers{0, 2, 4, 6}));
  EXPECT_THAT(t.model, Pointwise(DoubleNear(1e-14), Numbers{1, 3, 5}));
  EXPECT_THAT(t.observed, ElementsAre(1, 2, 5));
}

TEST(ComparisonDiagnostics, GiveASampleAHistogramAndAModelACurve) {
  const auto [probability, a, b] =
      diagnose_comparison(Sample(Numbers{1, 2}), family("exponential").distribution());
  EXPECT_EQ(a.n, 2);
  EXPECT_TRUE(a.curve.x.empty());
  EXPECT_FALSE(b.n || b.curve.x.empty());
  EXPECT_TRUE(b.histogram.edges.empty());
  for (std::size_t i = 0; i < probability.size(); ++i) {
    EXPECT_EQ(a.quantile[i], probability[i] < 0.5 ? 1 : 2);
    EXPECT_NEAR(b.quantile[i], -std::log1p(-probability[i]), 1e-12);
  }
}

}  // namespace
}  // namespace wasserfit
