#include "wasserfit/gradient.hpp"

#include "geometry/support.hpp"
#include "wasserfit/fit.hpp"

namespace wasserfit::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

Values central_differences(const Values& x, const auto& distance_of) {
  constexpr double step = 1e-5;
  Values slopes;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto cost_at = [&](double shift) {
      Values shifted = x;
      shifted[i] += shift;
      return std::pow(distance_of(shifted), 2);
    };
    slopes.push_back((cost_at(step) - cost_at(-step)) / (2 * step));
  }
  return slopes;
}

TEST(Gradient, MatchesFiniteDifferencesAgainstAnyDistribution) {
  const Values x = model("logistic").draw(9, 7);
  for (const Values& weights : {Values(), model("uniform").draw(9, 8)}) {
    for (const Distribution& target : assortment()) {
      const Values expected = central_differences(
          x, [&](const Values& at) { return distance(Sample(at, {.weights = weights}), target); });
      EXPECT_THAT(cost_gradient(x, target, {.weights = weights}),
                  Pointwise(DoubleNear(1e-7), expected));
    }
  }
}

TEST(Gradient, MatchesFiniteDifferencesAgainstTheBestMember) {
  const Values x = model("gamma(a=3)").draw(15, 7);
  for (const char* name : {"normal", "gev", "gamma", "weibull2"}) {
    const Values expected = central_differences(
        x, [&](const Values& at) { return fit(Sample(at), family(name)).distance; });
    EXPECT_THAT(cost_gradient(x, family(name)), Pointwise(DoubleNear(1e-6), expected)) << name;
  }
  const Params held{{"scale", 1}};
  const Values expected = central_differences(x, [&](const Values& at) {
    return fit(Sample(at), family("normal"), {.fixed = held}).distance;
  });
  EXPECT_THAT(cost_gradient(x, family("normal"), held), Pointwise(DoubleNear(1e-7), expected));
}

TEST(Gradient, TiesShareTheirDerivative) {
  // The two zeros meet 1 and 3, in either order.
  EXPECT_THAT(cost_gradient(Values{0, 9, -0.0}, Sample(Values{1, 3, 6})),
              Pointwise(DoubleNear(1e-14), {-4.0 / 3, 2.0, -4.0 / 3}));
}

TEST(Gradient, EachSeriesHasItsOwnCost) {
  EXPECT_THAT(cost_gradient(Values{3, 1, 0, 5}, Sample(Values{0, 1}), {.series = 2}),
              Pointwise(DoubleNear(1e-14), {2.0, 1.0, 0.0, 4.0}));
}

TEST(Gradient, RefusesWhatHasNone) {
  const Distribution normal = model("normal");
  const Values x{1, 2, 3, inf};
  EXPECT_THAT([&] { cost_gradient(x, normal, {.series = 2}); }, refuses("in series 1"));
  EXPECT_THAT([&] { cost_gradient(x, normal, {.series = 3}); }, refuses("one length"));
  EXPECT_THAT([&] { cost_gradient(Values(), normal); }, refuses("no values"));
  EXPECT_THAT([&] { cost_gradient(x, model("student_t(df=2)")); }, refuses("infinite variance"));
  const Values zeros{0, 0};
  EXPECT_THAT([&] { cost_gradient(zeros, normal, {.weights = zeros}); }, refuses("add up to 0"));
}

}  // namespace
}  // namespace wasserfit::testing
