#include <algorithm>

#include "geometry/support.hpp"
#include "wasserfit/fit.hpp"

namespace wasserfit::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;

TEST(Map, PushesOneSampleOntoAnother) {
  Values x = model("normal").draw(40'000, 1);
  const Sample target(model("exponential").draw(40'000, 2));
  const TransportMap map(Sample(x), target);
  const double first = map(x[0]);
  map.apply(x, x);
  EXPECT_EQ(x[0], first);
  EXPECT_TRUE(std::ranges::equal(Sample(x).values(), target.values()));
  EXPECT_THAT([&] { map.apply(x, std::span(x).first(2)); }, refuses("room"));
}

TEST(Map, PushesAModelOntoAnyDistribution) {
  for (const Distribution& from : {model("gamma(a=2)"), model("normal(loc=5)")}) {
    for (const Distribution& to : assortment()) {
      const TransportMap map(from, to);
      for (const double p : {1e-6, 0.013, 0.41, 0.777, 0.99999}) {
        EXPECT_NEAR(map(from.quantile(p)), to.quantile(p), 1e-9);
      }
    }
  }
  EXPECT_NEAR(TransportMap(model("exponential"), model("logistic"))(500), 500, 1e-10);
  EXPECT_EQ(TransportMap(model("normal"), model("normal(loc=1, scale=2)"))(100), 201);
}

TEST(Map, NeverFalls) {
  Values grid;
  for (int i = -60; i <= 120; ++i) {
    grid.push_back(i / 10.0);
  }
  Values mapped(grid.size());
  for (const Distribution& from : assortment()) {
    for (const Distribution& to : {model("gumbel"), Distribution(Sample(Values{1, 2, 2, 9}))}) {
      TransportMap(from, to).apply(grid, mapped);
      EXPECT_TRUE(std::ranges::is_sorted(mapped));
      EXPECT_LT(mapped.front(), mapped.back());
    }
  }
}

TEST(Map, TiesGapsAndEnds) {
  const TransportMap map(Sample(Values{0, 2, 2, 2, 6}), model("uniform(scale=10)"));
  EXPECT_DOUBLE_EQ(map(2), 5);
  EXPECT_DOUBLE_EQ(map(3), 6);
  EXPECT_DOUBLE_EQ(map(-inf), 1);
  EXPECT_DOUBLE_EQ(map(7), 9);
  EXPECT_TRUE(std::isnan(map(std::nan(""))));
  EXPECT_TRUE(map.covers(0) && map.covers(6));
  EXPECT_FALSE(map.covers(6.1) || map.covers(-1) || map.covers(std::nan("")));
  EXPECT_EQ(TransportMap(Sample(Values{3}), Sample(Values{1, 2, 4, 9}))(0), 3);
  EXPECT_EQ(TransportMap(model("uniform"), model("uniform(loc=4)"))(2), 5);
  EXPECT_EQ(TransportMap(model("exponential"), model("normal"))(-1), -inf);
}

TEST(Plan, SplitsAndJoinsMass) {
  EXPECT_THAT(transport_plan(Sample(Values{1, 1, 1, 2}), Sample(Values{7, 5})),
              ElementsAre(FieldsAre(1, 5, 0.5), FieldsAre(1, 7, 0.25), FieldsAre(2, 7, 0.25)));
  const Sample a(model("normal").draw(17, 1), {.weights = model("uniform").draw(17, 2)});
  const Sample b(model("gumbel").draw(29, 3));
  double cost = 0;
  Values received(29);
  for (const Move& move : transport_plan(a, b)) {
    cost += move.mass * std::pow(move.to - move.from, 2);
    received[static_cast<std::size_t>(std::lround(b.cdf(move.to) * 29)) - 1] += move.mass;
  }
  EXPECT_NEAR(std::sqrt(cost), distance(a, b), 1e-14);
  EXPECT_THAT(received, ::testing::Each(::testing::DoubleNear(1.0 / 29, 1e-15)));
}

TEST(Geodesic, HasConstantSpeed) {
  const auto all = assortment();
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      SCOPED_TRACE(::testing::Message() << i << " and " << j);
      const double whole = distance(all[i], all[j]);
      const Distribution early = geodesic(all[i], all[j], 0.2);
      const Distribution late = geodesic(all[i], all[j], 0.7);
      EXPECT_NEAR(distance(all[i], early), 0.2 * whole, 1e-11);
      EXPECT_NEAR(distance(early, late), 0.5 * whole, 1e-11);
      EXPECT_EQ(distance(geodesic(all[i], all[j], 1), all[j]), 0);
      EXPECT_NEAR(late.quantile(0.31), 0.3 * all[i].quantile(0.31) + 0.7 * all[j].quantile(0.31),
                  1e-13);
    }
  }
  EXPECT_THAT([&] { geodesic(all[0], all[1], 1.5); }, refuses("t = 1"));
}

TEST(Geodesic, StaysInALocationScaleFamily) {
  const Distribution end = model("gev(xi=0.1, loc=9, scale=5)");
  const auto member = member_of(geodesic(model("gev(xi=0.1, loc=1)"), end, 0.25));
  ASSERT_TRUE(member);
  EXPECT_EQ(member->model.name(), "gev");
  EXPECT_THAT(std::vector(member->params.begin(), member->params.end()),
              ElementsAre(FieldsAre("xi", 0.1), FieldsAre("loc", 3), FieldsAre("scale", 2)));
  EXPECT_FALSE(member_of(geodesic(model("gev(xi=0.2)"), end, 0.25)));

  // Also when the two ends are not known to share a family.
  const Distribution between = geodesic(model("gumbel"), model("gev(xi=0, loc=2, scale=3)"), 0.5);
  const Distribution expected = model("gumbel(loc=1, scale=2)");
  EXPECT_LT(distance(between, expected), 1e-13);
  EXPECT_NEAR(between.cdf(2), expected.cdf(2), 1e-13);
  EXPECT_NEAR(between.density(2), expected.density(2), 1e-13);
  EXPECT_NEAR(between.skewness(), expected.skewness(), 1e-10);
}

TEST(Geodesic, FromASampleToAModelHasGaps) {
  // Uniform on (0, 1/4) and on (5/4, 3/2).
  const Distribution between = geodesic(Sample(Values{0, 2}), model("uniform"), 0.5);
  EXPECT_NEAR(between.cdf(0.7), 0.5, 1e-14);
  EXPECT_NEAR(between.density(0.1), 2, 1e-13);
  EXPECT_EQ(between.density(0.7), 0);
  EXPECT_EQ(between.density(1.6), 0);
  EXPECT_NEAR(between.sd(), std::sqrt(0.625 * 0.625 + 1.0 / 192), 1e-14);
}

TEST(Barycenter, OfSamplesIsASample) {
  const Sample a(Values{0, 4});
  const Sample even = as_sample(barycenter({a, Sample(Values{8, 20})}, Values{3, 1}));
  EXPECT_THAT(even.values(), ElementsAre(2, 8));
  EXPECT_TRUE(even.weights().empty());
  const Sample uneven = as_sample(barycenter({a, Sample(Values{2, 4, 6, 8})}));
  EXPECT_THAT(uneven.values(), ElementsAre(1, 2, 5, 6));
  EXPECT_THAT(uneven.weights(), ::testing::Each(0.25));
}

TEST(Barycenter, MinimisesTheWeightedSquares) {
  const auto all = assortment();
  const Values weights{1, 2, 0, 1, 3, 1, 2, 1, 1, 4};
  const Distribution centre = barycenter(all, weights);
  const auto total = [&](const Distribution& from) {
    double sum = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
      sum += weights[i] / 16 * std::pow(distance(from, all[i]), 2);
    }
    return sum;
  };
  const Distribution other = model("gumbel(loc=1)");
  EXPECT_NEAR(total(other), total(centre) + std::pow(distance(other, centre), 2), 1e-11);
}

TEST(Barycenter, RefusesBadWeights) {
  const std::vector two{model("normal"), model("gumbel")};
  EXPECT_THAT([] { barycenter({}); }, refuses("at least one"));
  EXPECT_THAT([&] { barycenter(two, Values{1}); }, refuses("2 distributions"));
  EXPECT_THAT([&] { barycenter(two, Values{1, -1}); }, refuses("negative"));
  EXPECT_THAT([&] { barycenter(two, Values{1, std::nan("")}); }, refuses("finite"));
  EXPECT_THAT([&] { barycenter(two, Values{0, 0}); }, refuses("positive"));
  EXPECT_DOUBLE_EQ(barycenter(two, Values{1e308, 1e308}).mean(), std::numbers::egamma / 2);
}

TEST(AsSample, LetsABarycenterBeFitted) {
  // The estimator is linear in the quantile function, so a barycenter's fit is the mean of the
  // fits.
  const Sample a(model("gumbel").draw(30, 1));
  const Sample b(model("gumbel(scale=3)").draw(47, 2));
  const auto scale_of = [](const Distribution& d) {
    return fit(as_sample(d), family("gumbel")).params["scale"];
  };
  EXPECT_NEAR(scale_of(geodesic(a, b, 0.25)), 0.75 * scale_of(a) + 0.25 * scale_of(b), 1e-12);
  EXPECT_NEAR(scale_of(geodesic(a, model("gumbel(scale=2)"), 0.5)), scale_of(a) / 2 + 1, 1e-6);
  EXPECT_NEAR(fit(as_sample(model("exponential")), family("gamma")).params["a"], 1, 1e-5);
}

TEST(AsSample, IsCloseToTheDistribution) {
  for (const char* name : {"uniform", "normal(loc=1e6)", "weibull(c=0.7)", "gev(xi=0.2)"}) {
    const Distribution exact = model(name);
    const Sample sample = as_sample(exact);
    EXPECT_NEAR(sample.mean(), exact.mean(), 1e-9) << name;
    EXPECT_NEAR(sample.sd() / exact.sd(), 1, 1e-6) << name;
    EXPECT_LT(distance(sample, exact), 1e-3 * exact.sd()) << name;
  }
  EXPECT_THAT([] { as_sample(model("student_t(df=2)")); }, refuses("infinite variance"));
  EXPECT_THAT([] { as_sample(model("normal"), 1); }, refuses("`cells`"));
}

}  // namespace
}  // namespace wasserfit::testing
