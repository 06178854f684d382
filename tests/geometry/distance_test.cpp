#include <algorithm>
#include <bit>
#include <numeric>

#include "geometry/support.hpp"
#include "observations/bucket_means.hpp"

namespace wasserfit::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

constexpr CompareOptions no_test{.draws = 0};

Values repeated(const Values& values, std::size_t times) {
  Values all;
  for (const double x : values) {
    all.insert(all.end(), times, x);
  }
  return all;
}

/// The least mean of |x - y|^power over all assignments.
double best_assignment(const Values& x, Values y, double power) {
  double best = inf;
  std::ranges::sort(y);
  do {
    double cost = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      cost += std::pow(std::abs(x[i] - y[i]), power);
    }
    best = std::min(best, cost / static_cast<double>(x.size()));
  } while (std::ranges::next_permutation(y).found);
  return best;
}

TEST(Distance, AgreesWithBruteForceAssignment) {
  std::uint64_t seed = 0;
  for (const std::size_t n : {1U, 2U, 3U, 6U}) {
    for (const std::size_t m : {1U, 2U, 3U, 6U}) {
      const Values x = model("normal").draw(n, ++seed);
      const Values y = model("exponential").draw(m, ++seed);
      const Comparison found = compare(Sample(x), Sample(y), no_test);
      EXPECT_NEAR(found.distance * found.distance,
                  best_assignment(repeated(x, 6 / n), repeated(y, 6 / m), 2), 1e-13);
      EXPECT_NEAR(*found.w1, best_assignment(repeated(x, 6 / n), repeated(y, 6 / m), 1), 1e-13);
    }
  }
}

TEST(Distance, IsAMetricWhosePartsAddUp) {
  const auto all = assortment();
  std::vector<Values> d(all.size(), Values(all.size()));
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (std::size_t j = 0; j < all.size(); ++j) {
      SCOPED_TRACE(::testing::Message() << i << " and " << j);
      const Comparison c = compare(all[i], all[j], no_test);
      d[i][j] = distance(all[i], all[j]);
      EXPECT_EQ(c.distance, d[i][j]);
      EXPECT_EQ(c.distance == 0, i == j);
      EXPECT_NEAR(c.location_squared + c.scale_squared + c.shape_squared, d[i][j] * d[i][j], 1e-12);
      EXPECT_NEAR(c.location_squared, std::pow(all[i].mean() - all[j].mean(), 2), 1e-11);
      EXPECT_NEAR(c.scale_squared, std::pow(all[i].sd() - all[j].sd(), 2), 1e-11);
      EXPECT_GE(c.shape_squared, 0);
    }
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (std::size_t j = 0; j < all.size(); ++j) {
      EXPECT_NEAR(d[i][j], d[j][i], 1e-12);
      for (std::size_t k = 0; k < all.size(); ++k) {
        EXPECT_LE(d[i][j], d[i][k] + d[k][j] + 1e-12);
      }
    }
  }
}

TEST(Distance, MatchesIntegralsDoneByHand) {
  using std::numbers::inv_sqrtpi;
  EXPECT_DOUBLE_EQ(distance(model("normal(loc=3)"), model("normal(scale=5)")), 5);
  // The integrals of u z(u) and of u ln(1 - u) are 1 / (2 sqrt(pi)) and -3/4.
  EXPECT_NEAR(distance(model("uniform"), model("normal")), std::sqrt(4.0 / 3 - inv_sqrtpi), 1e-13);
  EXPECT_NEAR(distance(model("uniform"), model("exponential")), std::sqrt(5.0 / 6), 1e-13);
  EXPECT_NEAR(
      distance(Distribution::from_quantile([](double u) { return u * u; }), model("uniform")),
      std::sqrt(1.0 / 30), 1e-13);
  EXPECT_NEAR(distance(Sample(Values{-1, 1}), model("normal")),
              std::sqrt(2 - 2 * std::numbers::sqrt2 * inv_sqrtpi), 1e-14);
  EXPECT_NEAR(distance(Sample(Values{2, 2}), model("normal")), std::sqrt(5.0), 1e-14);
  Values middles(1000);
  std::iota(middles.begin(), middles.end(), 0.5);
  EXPECT_NEAR(distance(Sample(middles), model("uniform(scale=1000)")), std::sqrt(1.0 / 12), 1e-9);
}

TEST(Distance, HoldsUpToTheEdgeOfFiniteVariance) {
  // For two GPDs, the integral of Q_a Q_b is (2 - a - b) / ((1 - a) (1 - b) (1 - a - b)).
  const auto product = [](long double a, long double b) {
    return (2 - a - b) / ((1 - a) * (1 - b) * (1 - a - b));
  };
  for (const auto& [a, b] :
       {std::pair{-0.5, 0.1}, {0.3, 0.31}, {0.42, 0.4}, {0.49, 0.48}, {0.499, 0.1}}) {
    const auto exact = static_cast<double>(product(a, a) + product(b, b) - 2 * product(a, b));
    const double found =
        distance(family("gpd").distribution({{"xi", a}}), family("gpd").distribution({{"xi", b}}));
    EXPECT_NEAR(found / std::sqrt(exact), 1, 1e-10) << a;
  }
}

TEST(Distance, OneLawGivenTwoWaysIsAtNoDistance) {
  const auto own = Distribution::from_quantile([](double u) { return -std::log1p(-u); });
  EXPECT_LT(distance(own, model("exponential")), 1e-12);
  EXPECT_LT(distance(model("gamma(a=1)"), model("weibull(c=1)")), 1e-12);
  const Values x = model("normal").draw(30, 1);
  EXPECT_EQ(distance(Sample(x), Sample(x, {.weights = Values(30, 0.1)})), 0);
  EXPECT_EQ(distance(Sample(repeated(x, 3)), Sample(x, {.counts = Values(30, 7)})), 0);
}

TEST(Distance, KeepsTheDigitsOfCloseSamples) {
  Values x = model("normal").draw(1000, 1);
  std::ranges::sort(x);
  Values y = x;
  long double squares = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    y[i] += 1e-9 * std::sin(static_cast<double>(i));
    squares += std::pow(static_cast<long double>(y[i]) - x[i], 2);
  }
  const double exact = std::sqrt(static_cast<double>(squares) / 1000);
  for (const Sample& other :
       {Sample(y), Sample(repeated(y, 3)), Sample(y, {.weights = Values(1000, 0.3)})}) {
    const Comparison c = compare(Sample(x), other, no_test);
    EXPECT_NEAR(c.distance / exact, 1, 1e-12);
    EXPECT_NEAR((c.location_squared + c.scale_squared + c.shape_squared) / (exact * exact), 1,
                1e-12);
  }
  const Comparison wider = compare(Sample(x), Sample(moved(x, 0, 1 + 1e-9)), no_test);
  EXPECT_NEAR(std::sqrt(wider.scale_squared) / Sample(x).sd(), 1e-9, 1e-15);
}

TEST(Distance, IsFreeOfUnitAndOffset) {
  const Values x{1, 2.5, 3, 7, 8.25};
  const Values y{0.5, 4, 4.75};
  const auto distances = [&](double loc, double scale) {
    const Sample a(moved(x, loc, scale));
    const Params place{{"loc", loc}, {"scale", scale}};
    const Distribution gumbel = family("gumbel").distribution(place);
    const Distribution normal = family("normal").distribution(place);
    return Values{distance(a, Sample(moved(y, loc, scale))), distance(a, gumbel),
                  distance(normal, gumbel), distance(geodesic(normal, gumbel, 0.3), a)};
  };
  const Values plain = distances(0, 1);
  for (const auto& [loc, scale] : {std::pair{0.0, 1e-200}, {0.0, 1e200}, {1e12, 1.0}}) {
    const Values found = distances(loc, scale);
    for (std::size_t i = 0; i < plain.size(); ++i) {
      EXPECT_NEAR(found[i] / scale, plain[i], 1e-12) << loc << " " << scale << " " << i;
    }
  }
  EXPECT_THAT(compare(Sample(Values{0}), Sample(Values{1e200})).notes, Contains(HasSubstr("unit")));
  EXPECT_THAT([] { distance(Sample(Values{-1e308}), Sample(Values{1e308})); }, refuses("unit"));
}

TEST(Distance, LongSamplesAgreeOnEveryPathAndThreadCount) {
  const Values y = model("uniform(loc=0.1)").draw(70'001, 2);
  const Sample a(model("uniform").draw(270'000, 1));
  const double found = distance(a, Sample(y), {.threads = 1});
  EXPECT_EQ(distance(Sample(y), a, {.threads = 3}), found);
  EXPECT_NEAR(distance(a, Sample(y, {.counts = Values(y.size(), 2)})), found, 1e-13);
}

TEST(Distance, InfiniteVariances) {
  EXPECT_EQ(distance(model("student_t(df=2)"), model("normal")), inf);
  EXPECT_EQ(distance(Sample(Values{1, 2}), model("cauchy")), inf);
  EXPECT_EQ(distance(model("cauchy"), model("cauchy(scale=2)")), inf);
  EXPECT_EQ(compare(model("cauchy"), model("cauchy(loc=3)")).location_squared, 9);
  EXPECT_EQ(distance(model("cauchy"), model("cauchy(loc=3)")), 3);
  EXPECT_EQ(geodesic(model("gpd(xi=0.6)"), model("normal"), 0.5).sd(), inf);
  EXPECT_THAT(compare(model("gev(xi=0.5)"), model("normal")).notes,
              Contains(HasSubstr("infinite")));
  EXPECT_THAT([] { distance(model("gev(xi=0.6)"), model("gpd(xi=0.6)")); }, refuses("infinite"));
}

/// Four values a bucket.
Sample summary_of(const Sample& sample, bool logs = false) {
  const std::size_t size = sample.values().size() / 4;
  detail::Observations::Parts parts{.values = detail::Buffer(size),
                                    .weights = Values(size, 4),
                                    .weighting = detail::Weighting::counts};
  detail::Buckets buckets{Values(size), Values(size), logs};
  for (std::size_t i = 0; i < size; ++i) {
    const Sample bucket(sample.values().subspan(4 * i, 4));
    parts.values.span()[i] = bucket.mean();
    buckets.sd[i] = bucket.sd();
  }
  return Sample(std::make_shared<const detail::BucketMeans>(std::move(parts), buckets));
}

TEST(Compare, SummariesReportTheirBound) {
  const Sample values(model("gumbel").draw(400, 1));
  const Sample summary = summary_of(values);
  const Comparison with_values = compare(summary, values);
  EXPECT_NEAR(*with_values.summary_distance, with_values.distance, 1e-14);
  EXPECT_FALSE(with_values.p_value);
  EXPECT_THAT(with_values.notes, Contains(HasSubstr("summary")));
  for (const Distribution& other : assortment()) {
    const Comparison c = compare(other, summary);
    EXPECT_NEAR(c.distance, distance(other, values), *c.summary_distance);
  }
  const Sample logs = summary_of(values, true);
  EXPECT_THAT([&] { compare(summary, logs); }, refuses("logarithms"));
  EXPECT_THAT([&] { TransportMap(logs, values); }, refuses("logarithms"));
  EXPECT_THAT(compare(logs, model("normal")).notes, Contains(HasSubstr("logarithms")));
}

TEST(Compare, PValueAgreesWithEveryRelabelling) {
  const Values pooled{0, 1, 1, 2, 5, 1, 3, 6, 9};
  const auto apart = [&](unsigned chosen) {
    std::array<Values, 2> groups;
    for (std::size_t i = 0; i < pooled.size(); ++i) {
      groups[(chosen >> i) & 1].push_back(pooled[i]);
    }
    return distance(Sample(groups[0]), Sample(groups[1]));
  };
  double as_far = 0;
  for (unsigned chosen = 0; chosen < 512; ++chosen) {
    as_far += std::popcount(chosen) == 5 && apart(chosen) >= apart(31) - 1e-12 ? 1 : 0;
  }
  const Sample a(Values{0, 1, 1, 2, 5});
  const Sample b(Values{1, 3, 6, 9});
  const double p = *compare(a, b, {.draws = 40'000}).p_value;
  EXPECT_NEAR(p, as_far / 126, 0.007);
  const Sample counted(Values{0, 1, 2, 5}, {.counts = Values{1, 2, 1, 1}});
  EXPECT_EQ(compare(b, counted, {.draws = 40'000}, {.threads = 3}).p_value, p);
  EXPECT_NE(compare(a, b, {.draws = 40'000, .seed = 1}).p_value, p);
  EXPECT_EQ(compare(a, a).p_value, 1);
}

TEST(Compare, TestHasItsLevelAndPower) {
  const Distribution gumbel = model("gumbel");
  int rejected = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    const Comparison c = compare(Sample(gumbel.draw(20, seed, 0)), Sample(gumbel.draw(13, seed, 1)),
                                 {.draws = 39, .seed = seed}, {.threads = 1});
    rejected += *c.p_value <= 0.05 ? 1 : 0;
  }
  EXPECT_NEAR(rejected, 50, 20);
  EXPECT_EQ(compare(Sample(gumbel.draw(200, 1)), Sample(moved(gumbel.draw(200, 2), 0, 2))).p_value,
            0.001);
}

TEST(Compare, SaysWhyThereIsNoPValue) {
  const Values x{1, 2};
  const auto reasons = [&](const SampleOptions& options) {
    const Comparison c = compare(Sample(x), Sample(x, options));
    EXPECT_FALSE(c.p_value);
    return c.notes;
  };
  EXPECT_THAT(reasons({.weights = x}), Contains(HasSubstr("`weights`")));
  EXPECT_THAT(reasons({.counts = Values{1e6, 1}}), Contains(HasSubstr("`draws` to 499")));
  EXPECT_THAT(reasons({.counts = Values{1e14, 1}}), Contains(HasSubstr("at most")));
  EXPECT_THAT([&] { compare(Sample(x), Sample(x), {.draws = 1'000'000}); }, refuses("`draws`"));
}

TEST(SplitCost, IsPythagoreanAtEveryN) {
  // For two values and the normal, the fitted sd is the half gap times sqrt(2 / pi).
  const CostSplit two = split_cost(Sample(Values{-1, 1}), model("normal(loc=3, scale=2)"));
  EXPECT_NEAR(two.least_cost, 1 - 2 / std::numbers::pi, 1e-14);
  EXPECT_NEAR(two.location_squared, 9, 1e-14);
  EXPECT_NEAR(two.scale_squared, std::pow(2 - std::sqrt(2 / std::numbers::pi), 2), 1e-14);
  const Sample sample(model("gumbel").draw(7, 1));
  for (const Distribution& estimate : assortment()) {
    const CostSplit split = split_cost(sample, estimate);
    EXPECT_NEAR(split.cost, std::pow(distance(sample, estimate), 2), 1e-12);
    EXPECT_NEAR(split.cost, split.least_cost + split.location_squared + split.scale_squared, 1e-12);
  }
  EXPECT_THAT([&] { split_cost(sample, model("cauchy")); }, refuses("finite"));
}

}  // namespace
}  // namespace wasserfit::testing
