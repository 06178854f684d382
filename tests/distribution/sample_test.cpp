#include "wasserfit/sample.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "errors.hpp"
#include "numerics/random.hpp"
#include "observations/rule.hpp"
#include "wasserfit/model.hpp"

namespace wasserfit::detail {
namespace {

using Values = std::vector<double>;

Values drawn(std::string_view model, std::size_t n, std::uint64_t seed = 1) {
  return distribution_of(parse_model(model)).draw(n, seed);
}

Values rounded(Values values, double step) {
  for (double& x : values) {
    x = step * std::round(x / step);
  }
  return values;
}

TEST(SampleInput, RefusesBadValues) {
  EXPECT_ERROR(Sample(Values{}), "no values");
  EXPECT_ERROR(Sample(Values{1, NAN}), "index 1 is NaN");
  EXPECT_ERROR(Sample(Values{-infinity, 1}), "index 0 is infinite");
  EXPECT_ERROR(Sample(Values{NAN}, {.nan_policy = NanPolicy::omit}), "all are missing");
  EXPECT_ERROR(Sample(Values{-1e308, 1e308}), "larger unit");
}

TEST(SampleInput, RefusesBadCountsAndWeights) {
  const Values x{1, 2};
  EXPECT_ERROR(Sample(x, {.weights = Values{1, -1}}), "weight at index 1 is -1");
  EXPECT_ERROR(Sample(x, {.weights = Values{NAN, 1}}), "weight at index 0");
  EXPECT_ERROR(Sample(x, {.weights = Values{1, infinity}}), "must be finite");
  EXPECT_ERROR(Sample(x, {.weights = Values{0, 0}}), "at least one must be positive");
  EXPECT_ERROR(Sample(x, {.weights = Values{1e308, 1e308}}), "rescale");
  EXPECT_ERROR(Sample(x, {.weights = Values{1}}), "2 values but 1 `weights`");
  EXPECT_ERROR(Sample(x, {.counts = Values{1, 1.5}}), "use `weights`");
  EXPECT_ERROR(Sample(x, {.counts = Values{1, 1e16}}), "the limit is 1e15");
  EXPECT_ERROR(Sample(x, {.counts = x, .weights = x}), "not both");
  EXPECT_ERROR(Sample(Values{1, infinity}, {.counts = x}), "index 1 is infinite");
}

TEST(SampleLaws, AreStepFunctions) {
  const Sample sample(Values{4, NAN, 1, 1, 10}, {.nan_policy = NanPolicy::omit});
  EXPECT_EQ(sample.n(), 4);
  EXPECT_EQ(sample.missing(), 1);
  EXPECT_EQ(sample.quantile(0), 1);
  EXPECT_EQ(sample.quantile(0.5), 1);
  EXPECT_EQ(sample.quantile(0.51), 4);
  EXPECT_EQ(sample.quantile(1), 10);
  EXPECT_EQ(sample.cdf(4), 0.75);
  EXPECT_EQ(sample.upper_cdf(0), 1);
  EXPECT_EQ(sample.mean(), 4);
  EXPECT_DOUBLE_EQ(sample.sd(), std::sqrt(13.5));
  EXPECT_DOUBLE_EQ(sample.skewness(), 40.5 / std::pow(13.5, 1.5));
  EXPECT_DOUBLE_EQ(sample.kurtosis(), 2);
  EXPECT_DOUBLE_EQ(sample.quantile_integral(0.3), -0.9);
  EXPECT_DOUBLE_EQ(sample.upper_quantile_integral(0.1), -0.6);
  EXPECT_ERROR(sample.density(1), "no density");
  EXPECT_EQ(Sample(Values{3}).sd(), 0);
}

TEST(SampleLaws, TakeADecimalProbabilityAsWritten) {
  Values ranks(1000);
  std::iota(ranks.begin(), ranks.end(), 1);
  const Sample sample(ranks);
  for (const double rank : ranks) {
    ASSERT_EQ(sample.quantile(rank / 1000), rank);
    ASSERT_EQ(sample.upper_quantile((1000 - rank) / 1000), rank);
  }
}

TEST(SampleLaws, CountsEqualRepeatedRows) {
  const Sample counted(Values{5, -2, 7, 1, 5}, {.counts = Values{2, 1, 0, 3, 1}});
  const Sample repeated(Values{5, 5, -2, 1, 1, 1, 5});
  EXPECT_EQ(counted.n(), 7);
  EXPECT_EQ(counted.effective_n(), 7);
  EXPECT_DOUBLE_EQ(counted.mean(), repeated.mean());
  EXPECT_DOUBLE_EQ(counted.sd(), repeated.sd());
  EXPECT_EQ(counted.breakpoints(), repeated.breakpoints());
  for (const double p : {0.0, 1.0 / 7, 0.3, 4.0 / 7, 0.9, 1.0}) {
    EXPECT_EQ(counted.quantile(p), repeated.quantile(p));
    EXPECT_NEAR(counted.quantile_integral(p), repeated.quantile_integral(p), 1e-15);
  }
  EXPECT_DOUBLE_EQ(Sample(Values{1, 2}, {.weights = Values{0.1, 0.3}}).effective_n(), 1.6);
}

TEST(SampleLaws, KeepTheirDigitsInAnyUnitAndAtAnyOffset) {
  for (const double unit : {0x1p-1000, 1.0, 0x1p+900}) {
    Values values;
    for (int i = 0; i <= 1000; ++i) {
      values.push_back((1e15 + i) * unit);
    }
    const Sample sample(values);
    EXPECT_EQ(sample.mean() / unit, 1e15 + 500);
    EXPECT_NEAR(sample.sd() / unit, std::sqrt(1000.0 * 1002 / 12), 1e-12);
  }
}

TEST(SampleLaws, CountWhatLogarithmsCannotTake) {
  const Sample sample(Values{-1, 0, 2}, {.counts = Values{1, 5, 1}});
  EXPECT_ERROR(sample.data().logs({}), "5 zeros and 1 negative value");
}

class EveryTarget : public testing::TestWithParam<std::int64_t> {
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(EveryTarget, SortsAwkwardLengths) {
  for (const std::size_t n : {1U, 2U, 7U, 8U, 9U, 41U, 127U, 128U, 129U, 1025U}) {
    Values values = rounded(drawn("normal", n, n), 0.01);
    values[n / 2] = -std::numeric_limits<double>::max() / 2;
    values[0] = 5e-324;
    const Sample plain(values);
    const Sample weighted(values, {.weights = Values(n, 0.5)});
    std::ranges::sort(values);
    EXPECT_TRUE(std::ranges::equal(plain.values(), values)) << n;
    EXPECT_TRUE(std::ranges::equal(weighted.values(), values)) << n;
  }
}

// Highway's sort crashes or missorts on NaN, and turns an infinity into the largest double.
TEST_P(EveryTarget, KeepsWhatIsNotFiniteFromTheSort) {
  for (const std::size_t place : {0U, 77U, 202U}) {
    Values values = drawn("normal", 203);
    values[place] = not_a_number;
    EXPECT_ERROR(Sample(values), "is NaN");
    const Sample rest(values, {.nan_policy = NanPolicy::omit});
    EXPECT_EQ(rest.missing(), 1);
    EXPECT_TRUE(std::ranges::is_sorted(rest.values()));
    for (const double bad : {infinity, -infinity}) {
      values[place] = bad;
      EXPECT_ERROR(Sample(values, {.nan_policy = NanPolicy::omit}), "is infinite");
    }
  }
}

/// The sum of g_i h(u_i) over the window, one gap at a time.
double plain_sum(const Sample& sample, Window window, const auto& h) {
  const auto x = sample.values();
  const auto weights = sample.counts().empty() ? sample.weights() : sample.counts();
  const auto weight = [&](std::size_t i) -> long double {
    return weights.empty() ? 1 : weights[i];
  };
  std::vector<long double> above(x.size() + 1);
  for (std::size_t i = x.size(); i-- > 0;) {
    above[i] = above[i + 1] + weight(i);
  }
  long double below = 0;
  long double sum = 0;
  for (std::size_t i = 1; i < x.size(); ++i) {
    below += weight(i - 1);
    const Probability p{static_cast<double>(below / above[0]),
                        static_cast<double>(above[i] / above[0])};
    sum += x[i] > x[i - 1] && window.holds(p) ? (x[i] - x[i - 1]) * h(p) : 0;
  }
  return static_cast<double>(sum);
}

void expect_plain_sum(const Sample& sample, Window window, const Distribution& shape) {
  const Restriction seen = shape.law()->restricted(window);
  const auto rule = rule_for(sample.data(), window, shape.law()->breakpoints(), {});
  const double expected =
      plain_sum(sample, window, seen.integral) / sample.data().moments(window).sd;
  EXPECT_NEAR(rule->apply(seen.integral) / expected, 1, 1e-12);
  EXPECT_LT(rule->nodes().size(), 3000);
}

TEST_P(EveryTarget, PanelRuleMatchesThePlainSum) {
  constexpr std::size_t n = 2501;
  const Values skewed = drawn("lognormal(s=1,loc=1e6)", n);
  Values bimodal = drawn("normal", n);
  for (std::size_t i = 0; i < n; i += 3) {
    bimodal[i] += 1000;
  }
  const Values uneven = drawn("lognormal(s=4)", n, 2);
  const Values counts = rounded(drawn("exponential(scale=3)", n, 3), 1);
  const std::vector<Sample> samples{Sample(skewed),
                                    Sample(bimodal),
                                    Sample(rounded(skewed, 0.1)),
                                    Sample(drawn("normal", 60)),
                                    Sample(drawn("normal", 65)),
                                    Sample(skewed, {.weights = uneven}),
                                    Sample(rounded(bimodal, 0.01), {.counts = counts})};
  std::vector<Distribution> shapes{Sample(drawn("gumbel", 37))};
  for (const char* model : {"normal", "laplace", "gev(xi=0.45)", "gennormal(beta=0.3)"}) {
    shapes.push_back(distribution_of(parse_model(model)));
  }
  for (std::size_t i = 0; i < samples.size(); ++i) {
    for (std::size_t j = 0; j < shapes.size(); ++j) {
      for (const Window window : {Window{}, Window::trimmed(0.0317, 0.2)}) {
        SCOPED_TRACE(testing::Message() << "sample " << i << ", shape " << j);
        expect_plain_sum(samples[i], window, shapes[j]);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Simd, EveryTarget, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

// A gap alone in a sample leaves no other to average its interpolation error away.
TEST(PanelRule, HoldsForOneGapAnywhereInEveryFamily) {
  constexpr std::size_t n = 100'000;
  Values counts(n / 100, 100);
  for (const char* model :
       {"gev(xi=0.49)", "gev(xi=-10)", "gpd(xi=-10)", "weibull(c=0.1)", "gamma(a=0.01)",
        "lognormal(s=5)", "student_t(df=2.1)", "gennormal(beta=0.1)", "gennormal(beta=100)",
        "beta(a=0.1,b=0.1)", "beta(a=0.1,b=1000)", "beta(a=0.01,b=0.02)", "loglogistic(c=2.1)"}) {
    const Distribution shape = distribution_of(parse_model(model));
    for (std::size_t below = 3; below < counts.size(); below += 31) {
      Values step(counts.size(), 1);
      std::fill_n(step.begin(), below, 0);
      const Sample sample(step, {.counts = counts});
      const double u = static_cast<double>(below) / static_cast<double>(counts.size());
      const auto rule = rule_for(sample.data(), {}, shape.law()->breakpoints(), {});
      const auto integral = [&](Probability p) { return shape.law()->integral(p); };
      EXPECT_NEAR(rule->apply(integral) * sample.sd() / shape.sd(),
                  shape.quantile_integral(u) / shape.sd(), 1e-12)
          << model << " at " << u;
    }
  }
}

TEST(PanelRule, HoldsAcrossTheKinksOfAUsersFunction) {
  const Sample sample(drawn("gumbel", 20'000));
  const auto bent = Distribution::from_quantile([](double u) { return std::max(u, 3 * u - 0.62); });
  const auto peaked =
      Distribution::from_density([](double x) { return std::exp(std::min(x, -2 * x)); });
  const auto split =
      Distribution::from_density([](double x) { return x < 1 || x > 1.7 ? 1 : 0; }, 0, 3);
  for (const Distribution& shape : {bent, peaked, split}) {
    expect_plain_sum(sample, {}, shape);
    expect_plain_sum(sample, Window::trimmed(0.1, 0.013), shape);
  }
}

TEST(PanelRule, HoldsAcrossBlocksAndThreads) {
  const Values values = drawn("lognormal(s=1)", 2'200'003);
  const Sample one(values, {}, {.threads = 1});
  const Sample three(values, {}, {.threads = 3});
  EXPECT_EQ(one.data().moments({}, {.threads = 1}).sd, three.data().moments({}, {.threads = 3}).sd);
  const auto integral = [](Probability p) { return -std::sqrt(p.lower * p.upper); };
  const auto rule = one.data().rule({}, {.threads = 1});
  const double sum = rule->apply(integral);
  EXPECT_EQ(three.data().rule({}, {.threads = 3})->apply(integral), sum);
  EXPECT_NEAR(sum * one.sd() / plain_sum(one, {}, integral), 1, 1e-12);
  EXPECT_NEAR(rule->coarse().apply(integral) / sum, 1, 1e-7);
}

TEST(ParallelSort, MatchesTheSerialOne) {
  constexpr std::size_t n = 400'003;
  const Values random = drawn("logistic", n);
  Values descending(n);
  std::iota(descending.rbegin(), descending.rend(), 0);
  Values holed = random;
  for (std::size_t i = 0; i < n; i += 2) {
    holed[i] = not_a_number;
  }
  for (const Values& values : {random, rounded(random, 4), Values(n, 3), descending, holed}) {
    const SampleOptions omit{.nan_policy = NanPolicy::omit};
    const Sample serial(values, omit, {.threads = 1});
    EXPECT_TRUE(std::ranges::is_sorted(serial.values()));
    for (const unsigned threads : {2U, 5U}) {
      EXPECT_TRUE(
          std::ranges::equal(Sample(values, omit, {.threads = threads}).values(), serial.values()));
    }
  }
  holed.back() = infinity;
  EXPECT_ERROR(Sample(holed, {.nan_policy = NanPolicy::omit}, {.threads = 2}), "is infinite");
}

}  // namespace
}  // namespace wasserfit::detail
