#include "wasserfit/quantize.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/support.hpp"
#include "wasserfit/summary.hpp"

namespace wasserfit::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;

double squares_about_mean(const Values& x, const Values& weights, std::size_t first,
                          std::size_t end) {
  double weight = 0;
  double sum = 0;
  for (std::size_t i = first; i < end; ++i) {
    weight += weights[i];
    sum += weights[i] * x[i];
  }
  double squares = 0;
  for (std::size_t i = first; i < end; ++i) {
    squares += weights[i] * std::pow(x[i] - sum / weight, 2);
  }
  return squares;
}

/// The least mean squared error for each number of cells, over every way to cut sorted values.
Values brute_force(const Values& x, const Values& weights) {
  Values least(x.size() + 1, inf);
  for (std::size_t cuts = 0; cuts < std::size_t{1} << (x.size() - 1); ++cuts) {
    double squares = 0;
    std::size_t cells = 0;
    for (std::size_t first = 0, end = 1; end <= x.size(); ++end) {
      if (end == x.size() || (cuts >> (end - 1)) % 2 == 1) {
        squares += squares_about_mean(x, weights, first, end);
        first = end;
        ++cells;
      }
    }
    least[cells] = std::min(least[cells], squares / std::reduce(weights.begin(), weights.end()));
  }
  return least;
}

TEST(Quantize, EqualsBruteForce) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    Values x = model(seed % 2 == 0 ? "normal(scale=3)" : "lognormal(s=2)").draw(11, seed);
    if (seed % 3 == 0) {  // Whole numbers make ties, and partitions that are equally good.
      std::ranges::transform(x, x.begin(), [](double value) { return std::round(value); });
    }
    std::ranges::sort(x);
    const Values weights = seed % 5 < 2 ? model("exponential").draw(11, 500 + seed) : Values(11, 1);
    const Values least = brute_force(x, weights);
    const Sample sample(x, {.weights = weights});
    for (std::size_t levels = 1; levels <= x.size(); ++levels) {
      const Quantizer best = quantize(sample, levels);
      EXPECT_NEAR(best.distance, std::sqrt(least[levels]), 1e-11) << seed << ", " << levels;
      EXPECT_NEAR(distance(sample, Sample(best.levels, {.weights = best.shares})), best.distance,
                  1e-6 * sample.sd());
    }
  }
}

// On a lattice many numbers of cells are the best under one penalty.
TEST(Quantize, CutsALatticeEvenly) {
  constexpr std::size_t n = 200;
  Values x(n);
  std::iota(x.begin(), x.end(), 0);
  const auto squares = [](std::size_t m) { return static_cast<double>(m * (m * m - 1)) / 12; };
  for (std::size_t k = 1; k <= n; ++k) {
    const Quantizer best = quantize(Sample(x), k);
    ASSERT_EQ(best.levels.size(), k);
    EXPECT_NEAR(n * std::pow(best.distance, 2),
                static_cast<double>(n % k) * squares(n / k + 1) +
                    static_cast<double>(k - n % k) * squares(n / k),
                1e-8);
  }
}

TEST(Quantize, MatchesMaxsTableForTheNormal) {
  const Quantizer four = quantize(model("normal"), 4);
  EXPECT_NEAR(std::pow(four.distance, 2), 0.1175, 5e-5);
  EXPECT_THAT(four.levels, Pointwise(DoubleNear(5e-4), {-1.510, -0.4528, 0.4528, 1.510}));
  EXPECT_THAT(four.edges, Pointwise(DoubleNear(5e-5), {-0.9816, 0.0, 0.9816}));
  EXPECT_NEAR(std::pow(quantize(model("normal"), 16).distance, 2), 0.0095, 5e-6);
}

TEST(Quantize, MatchesClosedFormsOfModels) {
  const Quantizer even = quantize(model("uniform(loc=1e9, scale=8)"), 4);
  EXPECT_THAT(moved(even.levels, -1e9, 1), Pointwise(DoubleNear(1e-6), {1.0, 3.0, 5.0, 7.0}));
  EXPECT_NEAR(even.distance, 2 / std::sqrt(12), 1e-10);
  EXPECT_NEAR(quantize(model("normal"), 2).levels[1], std::sqrt(2 / std::numbers::pi), 1e-10);
  EXPECT_NEAR(quantize(model("gamma(a=4)"), 1).distance, 2, 1e-12);
}

TEST(Quantize, GivesItsOwnDistanceForAnyDistribution) {
  for (const Distribution& each : assortment()) {
    const Quantizer best = quantize(each, 3);
    EXPECT_NEAR(distance(each, Sample(best.levels, {.weights = best.shares})), best.distance, 1e-6);
  }
}

TEST(Quantize, HoldsInAnyUnitAndBesideAWildValue) {
  Values x = model("gumbel").draw(300, 1);
  const Quantizer plain = quantize(Sample(x), 7);
  for (const double unit : {1e-200, 1e200}) {
    EXPECT_NEAR(quantize(Sample(moved(x, 0, unit)), 7).distance / unit, plain.distance, 1e-13);
  }
  EXPECT_NEAR(quantize(Sample(moved(x, 1e9, 1)), 7).distance, plain.distance, 1e-7);
  x.push_back(-9.97e36);
  const Quantizer beside = quantize(Sample(x), 8);
  EXPECT_THAT(std::span(beside.levels).subspan(1), Pointwise(DoubleNear(1e-12), plain.levels));
  x.back() = -1e308;
  EXPECT_THAT([&] { quantize(Sample(x), 8); }, refuses("fill value"));
}

TEST(Quantize, CountsAreRepeatedRows) {
  const Quantizer counted = quantize(Sample(Values{0, 1, 4, 9}, {.counts = Values{3, 1, 1, 1}}), 2);
  EXPECT_THAT(counted.levels, Pointwise(DoubleNear(1e-15), {1.0, 9.0}));
  EXPECT_THAT(counted.shares, Pointwise(DoubleNear(1e-15), {5.0 / 6, 1.0 / 6}));
}

TEST(Quantize, BoundsTheErrorOfASummary) {
  const Values x = model("lognormal(s=1)").draw(50'000, 1);
  Summary summary;
  summary.update(x);
  const Quantizer brief = quantize(summary.sample(), 8);
  EXPECT_NEAR(brief.distance, quantize(Sample(x), 8).distance, brief.summary_distance.value());
}

TEST(Quantize, EncodesToTheNearestLevel) {
  const Quantizer best = quantize(Sample(Values{0, 2, 10, 20}), 3);
  Values x{-inf, 5.5, 5.6, 16, inf};
  std::vector<std::uint16_t> codes(x.size());
  best.encode(x, codes);
  EXPECT_THAT(codes, ElementsAre(0, 0, 1, 2, 2));
  x[0] = std::nan("");
  EXPECT_THAT([&] { best.encode(x, codes); }, refuses("index 0 is NaN"));
  best.apply(x, x);
  EXPECT_THAT(x, ElementsAre(::testing::IsNan(), 1, 10, 20, 20));
}

TEST(Quantize, AnswersWhatIsPastItsLimits) {
  const Sample few(Values{3, 1, 3});
  const Quantizer all = quantize(few, 5);
  EXPECT_THAT(all.levels, ElementsAre(1, 3));
  EXPECT_EQ(all.distance, 0);
  EXPECT_THAT(all.notes, ElementsAre(HasSubstr("only 2 distinct values")));
  EXPECT_THAT([&] { quantize(few, 0); }, refuses("between 1 and 65536"));
  EXPECT_THAT([&] { quantize(few, max_levels + 1); }, refuses("between 1 and 65536"));
  EXPECT_THAT([] { quantize(model("student_t(df=2)"), 4); }, refuses("variance is infinite"));
}

}  // namespace
}  // namespace wasserfit::testing
