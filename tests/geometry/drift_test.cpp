#include <algorithm>

#include "geometry/support.hpp"
#include "wasserfit/fit.hpp"
#include "wasserfit/gradient.hpp"
#include "wasserfit/quantize.hpp"

namespace wasserfit::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

/// The chance of at least `least` marked among `taken`, out of `all`.
double hypergeometric_tail(int all, int marked, int taken, int least) {
  const auto log_choose = [](int n, int k) {
    double sum = 0;
    for (int i = 1; i <= k; ++i) {
      sum += std::log(static_cast<double>(n - k + i) / i);
    }
    return sum;
  };
  double tail = 0;
  for (int k = least; k <= std::min(marked, taken); ++k) {
    tail += std::exp(log_choose(marked, k) + log_choose(all - marked, taken - k) -
                     log_choose(all, taken));
  }
  return tail;
}

TEST(RankTest, SeesAShiftInSkewedData) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Sample before(model("lognormal(s=1.2)").draw(2000, 2 * seed));
    const Sample after(model("lognormal(s=1.2, scale=1.22)").draw(2000, 2 * seed + 1));
    EXPECT_LE(compare(before, after, {.draws = 99}).rank_p_value.value(), 0.05);
  }
}

TEST(RankTest, HoldsItsLevelWithAndWithoutTies) {
  for (const double grain : {1e-9, 1.0}) {
    int rejected = 0;
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
      Values x = model("lognormal(s=1.2)").draw(200, seed);
      std::ranges::transform(x, x.begin(), [=](double each) { return std::round(each / grain); });
      const Comparison result =
          compare(Sample(std::span(x).first(70)), Sample(std::span(x).subspan(70)), {19, seed});
      rejected += result.rank_p_value.value() <= 0.05 ? 1 : 0;
    }
    EXPECT_NEAR(rejected, 50, 20);
  }
}

// With two values and sides of one size, it is Fisher's exact test.
TEST(RankTest, MatchesTheExactTestOfTwoValues) {
  const Values both{0, 1};
  for (const auto& [n, ones_a, ones_b] : {std::array{12, 7, 3}, std::array{3000, 1050, 980}}) {
    const auto side = [&, size = n](double ones) {
      return Sample(both, {.counts = Values{size - ones, ones}});
    };
    EXPECT_NEAR(compare(side(ones_a), side(ones_b), {.draws = 100'000}).rank_p_value.value(),
                2 * hypergeometric_tail(2 * n, ones_a + ones_b, n, ones_a), 0.004);
  }
}

TEST(RankTest, KnowsOnlyTheOrderAndTakesAnySize) {
  const Sample a(model("lognormal(s=1)").draw(60, 1));
  const Sample b(model("lognormal(s=1)").draw(45, 2));
  EXPECT_EQ(compare(a, b).rank_p_value, compare(b, a, {.log = true}, {.threads = 1}).rank_p_value);

  const Values values{1, 2, 3};
  const Sample many(values, {.counts = Values{1e12, 1e12, 1e12}});
  const Comparison huge = compare(many, Sample(values, {.counts = Values{1e12, 1e12, 1.0001e12}}));
  EXPECT_EQ(huge.rank_p_value, 0.001);
  EXPECT_FALSE(huge.p_value);
  EXPECT_EQ(compare(many, many).rank_p_value, 1);
}

TEST(CompareLogs, TurnsAFactorIntoAShift) {
  const Values x = model("lognormal(s=1)").draw(100, 1);
  const Comparison result =
      compare(Sample(x), Sample(moved(x, 0, 3)), {.log = true, .quantiles = {0.5}});
  EXPECT_NEAR(result.distance, std::log(3), 1e-14);
  EXPECT_NEAR(result.quantile_differences.at(0).ratio.value().estimate, 3, 1e-14);
  EXPECT_NEAR(compare(model("lognormal(s=1)"), model("lognormal(s=3)"), {.log = true}).distance, 2,
              1e-9);
  EXPECT_THAT([&] { compare(Sample(x), Sample(Values{0, 1}), {.log = true}); },
              refuses("50% of these"));
}

TEST(QuantileDifferences, CoverTheTruth) {
  const Distribution a = model("lognormal(s=1.2)");
  const Distribution b = model("lognormal(s=1.2, scale=1.22)");
  int covered = 0;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    const QuantileDifference difference =
        compare(Sample(a.draw(400, 2 * seed)), Sample(b.draw(300, 2 * seed + 1)),
                {.draws = 0, .quantiles = {0.9}})
            .quantile_differences.at(0);
    const double truth = b.quantile(0.9) - a.quantile(0.9);
    covered += difference.lower.value() <= truth && truth <= difference.upper.value() ? 1 : 0;
  }
  EXPECT_NEAR(covered / 500.0, 0.96, 0.025);
}

TEST(QuantileDifferences, DoNotReachBeyondASample) {
  const Comparison result =
      compare(model("uniform"), Sample(Values{1, 2, 3}), {.quantiles = {0.5, 0.99}});
  EXPECT_DOUBLE_EQ(result.quantile_differences.at(0).estimate, 1.5);
  EXPECT_EQ(result.quantile_differences.at(0).upper, inf);
  EXPECT_TRUE(std::isnan(result.quantile_differences.at(1).estimate));
  EXPECT_THAT(result.notes, Contains(HasSubstr("too small")));
}

TEST(Geometry, RefusesCensoredSamples) {
  const Values x{1, 2, 3, 4};
  const Sample whole(x);
  const Sample censored(x, {.censored = Values{0, 1, 0, 0}});
  const std::vector<std::function<void()>> jobs{[&] { distance(whole, censored); },
                                                [&] { distance(censored, model("normal")); },
                                                [&] { compare(censored, whole, {.log = true}); },
                                                [&] { TransportMap(censored, whole); },
                                                [&] { TransportMap(model("normal"), censored); },
                                                [&] { transport_plan(whole, censored); },
                                                [&] { barycenter({whole, censored}); },
                                                [&] { geodesic(censored, model("normal"), 0.5); },
                                                [&] { split_cost(censored, model("normal")); },
                                                [&] { cost(whole, censored); },
                                                [&] { quantize(censored, 2); },
                                                [&] { cost_gradient(x, censored); }};
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    EXPECT_THAT(jobs[i], refuses("censored or truncated")) << i;
  }
}

}  // namespace
}  // namespace wasserfit::testing
