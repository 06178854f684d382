#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "errors.hpp"
#include "life_test.hpp"
#include "samples.hpp"

namespace wasserfit {
namespace {

using Column = std::vector<double>;

constexpr double unbounded = std::numeric_limits<double>::infinity();

Fit likeliest(const Sample& sample, const char* name, const Params& fixed = {}) {
  return fit(sample, family(name), {.fixed = fixed, .method = Method::mle});
}

Sample life_sample(double unit = 1) {
  Column hours = life_test::hours;
  Column running = life_test::running;
  if (unit != 1) {
    std::ranges::transform(hours, hours.begin(), [&](double x) { return x * unit; });
    std::ranges::reverse(hours);
    std::ranges::reverse(running);
  }
  return Sample(hours, {.censored = running});
}

// From R's survreg, with its profiles solved by uniroot.
TEST(Incomplete, LikelihoodAgreesWithSurvregInAnyUnitAndOrder) {
  for (const double unit : {1.0, 1e-12, 3e9}) {
    const Sample sample = life_sample(unit);
    const Fit weibull = likeliest(sample, "weibull2");
    EXPECT_NEAR(weibull.params["scale"] / unit, 1744.43316764912, 1e-4);
    EXPECT_NEAR(1 / weibull.params["c"], 1.07538626566, 1e-7);
    EXPECT_NEAR(*weibull.loglik + 14 * std::log(unit), -118.50093470010, 1e-9);
    EXPECT_NEAR(*likeliest(sample, "lognormal2").loglik + 14 * std::log(unit), -117.57662192955,
                1e-9);
    const Estimate b10 = infer(sample, weibull, {.quantiles = {0.1}}).quantiles[0];
    EXPECT_NEAR(*b10.lower / unit, 29.2838223712, 0.01);
    EXPECT_NEAR(*b10.upper / unit, 408.4039370254, 0.05);
  }
}

TEST(Incomplete, OverlappingIntervalsGetLikelihood) {
  const Sample sample = Sample::from_bounds(Column{-unbounded, 1, 2, 2, 4, 3, 6, 8},
                                            Column{2, 3, 5, 2, 7, unbounded, 9, NAN},
                                            {.counts = Column{2, 3, 5, 1, 4, 2, 2, 1}});
  const Fit fitted = fit(sample, family("lognormal2"));
  EXPECT_EQ(fitted.options.method, Method::mle);
  EXPECT_EQ(fitted.censored, 19);
  EXPECT_NEAR(fitted.params["scale"], 3.603329357594, 1e-7);
  EXPECT_NEAR(fitted.params["s"], 0.590275812429, 1e-7);
  EXPECT_NEAR(*fitted.loglik, -23.501837336956, 1e-9);
  const Fit logs = fit(sample, family("normal"), {.log = true});
  EXPECT_NEAR(*logs.aic, 4 + 2 * 23.501837336956, 1e-8);

  const Ranking ranking =
      rank(sample, {.families = {family("weibull2"), family("lognormal2")}, .inference = {{0.5}}});
  const auto& weights = ranking.across_families.value().weights;
  const double gain = *likeliest(sample, "weibull2").loglik + 23.501837336956;
  EXPECT_NEAR(weights["weibull2"] / weights["lognormal2"], std::exp(gain), 1e-7);
  EXPECT_THAT(ranking.reason, testing::HasSubstr("AIC"));
}

// An exponential's scale is the time at risk over the failures.
TEST(Incomplete, AnExponentialCountsTheTimeAtRisk) {
  const Sample late(Column{5, 7, 9, 12},
                    {.censored = Column{0, 1, 0, 0}, .entry = Column{1, 2, NAN, 10}});
  EXPECT_NEAR(likeliest(late, "exponential1").params["scale"], 20.0 / 3, 1e-7);
  const Sample cut(Column{5, 7, 9}, {.limits = {.truncated = {{4, unbounded}}}});
  EXPECT_NEAR(likeliest(cut, "exponential1").params["scale"], 3, 1e-7);
  // The survivor's probability is too small for a double.
  const Sample far(Column{1, 3, 4e5}, {.counts = Column{2e5, 2e5, 1}, .censored = Column{0, 0, 1}});
  EXPECT_NEAR(likeliest(far, "exponential1").params["scale"], 3, 1e-7);
  const Sample binned =
      Sample::from_bounds(Column{1, 3, 4e5}, Column{1, 3, 5e5}, {.counts = Column{2e5, 2e5, 1}});
  EXPECT_NEAR(likeliest(binned, "exponential1").params["scale"], 3, 1e-7);
}

// Kaplan and Meier's estimate falls to 5/8 by the third failure, and the fourth takes all of that.
TEST(Incomplete, ALastFailureSpeaksOnlyForItself) {
  const Sample sample(Column{1, 2, 3, 4, 4, 4, 4, 5}, {.censored = Column{0, 0, 0, 1, 1, 1, 1, 0}});
  const Fit fitted = fit(sample, family("weibull2"));
  EXPECT_NEAR(fitted.identified.value()[1], 0.5, 1e-12);
  const Inference found = infer(sample, fitted, {.quantiles = {0.3, 0.8}, .draws = 99});
  EXPECT_EQ(found.quantiles[0].observed.value().estimate, 3);
  EXPECT_FALSE(found.quantiles[1].observed);
  EXPECT_THAT(found.notes, testing::Each(testing::Not(testing::HasSubstr("share the maximum"))));
}

TEST(Incomplete, ANonDetectMayBeAZero) {
  const Sample sample(life_test::hours, {.limits = {.censor_below = 200}});
  EXPECT_ERROR(fit(sample, family("weibull2"), {.zeros = true}), "cannot count the zeros");
}

TEST(Incomplete, ALimitOnRoundedTiesIsDoubted) {
  Column x = samples::ideal(samples::model("lognormal2(s=0.6,scale=3)"), 400);
  std::ranges::transform(x, x.begin(), [](double value) { return std::round(value); });
  const auto warnings = [&](double limit) {
    return fit(Sample(x, {.limits = {.censor_below = limit}}), family("lognormal2")).warnings;
  };
  EXPECT_THAT(warnings(2).at(0).message, testing::HasSubstr("as at 1.5"));
  EXPECT_THAT(warnings(1.5), testing::IsEmpty());
}

TEST(Incomplete, ACensoredTopShowsNoUpperEnd) {
  std::vector<std::string> names;
  for (const Candidate& each : rank(life_sample(), {.inference = {.draws = 0}}).fits) {
    names.push_back(each.family.name());
  }
  EXPECT_THAT(names, testing::IsSupersetOf({"gev", "gpd", "kappa", "weibull2"}));
  EXPECT_THAT(names, testing::Not(testing::Contains(testing::AnyOf("uniform", "beta"))));
}

TEST(Profile, PoolsNothingWithoutTheBestFit) {
  const Ranking ranking =
      rank(Sample(samples::ideal(samples::model("normal"), 100)),
           {.families = {family("student_t"), family("laplace")}, .fit = {.method = Method::mle}});
  EXPECT_EQ(ranking.recommended, "student_t");
  EXPECT_FALSE(ranking.across_families);
}

TEST(Incomplete, AKnownShapeNeedsOneFailure) {
  const Sample one(Column{3, 4, 12}, {.censored = Column{1, 0, 1}});
  EXPECT_NEAR(likeliest(one, "weibull2", {{"c", 2}}).params["scale"], 13, 1e-6);
  EXPECT_ERROR(fit(one, family("weibull2")), "a known c needs only one failure");
  EXPECT_ERROR(fit(Sample(Column{3, 4}, {.censored = Column{1, 1}}), family("exponential1")),
               "no unit has failed");
}

TEST(Incomplete, TheEfficientFitFindsTheTruthInIdealData) {
  const Column x = samples::ideal(samples::model("weibull2(c=1.5,scale=10)"), 2000);
  Column lower = x;
  Column upper = x;
  std::ranges::transform(x, lower.begin(), [](double value) { return 4 * std::floor(value / 4); });
  std::ranges::transform(lower, upper.begin(), [](double edge) { return edge + 4; });
  const auto unseen = std::ranges::lower_bound(x, 6.0) - x.begin();
  for (const Sample& sample :
       {Sample(x, {.limits = {.censor_above = 8}}), Sample(x, {.limits = {.censor_below = 8}}),
        Sample::from_bounds(lower, upper),
        Sample(Column(x.begin() + unseen, x.end()),
               {.limits = {.also_below = {{6, static_cast<double>(unseen)}}}})}) {
    const Fit fitted = fit(sample, family("weibull2"));
    EXPECT_EQ(fitted.options.method, Method::efficient);
    EXPECT_EQ(fitted.n, 2000);
    EXPECT_NEAR(fitted.params["c"], 1.5, 0.01);
    EXPECT_NEAR(fitted.params["scale"], 10, 0.03);
    const Inference found = infer(sample, fitted, {.draws = 199});
    EXPECT_GT(*found.p_value, 0.5);
    EXPECT_EQ(to_json(record_of(read_fit(record_of(fitted)))), to_json(record_of(fitted)));
  }
  EXPECT_ERROR(fit(life_sample(), family("weibull2"), {.method_named = true}), "censored");
}

// For a normal's mean, the profile's bounds are the mean -+ s * sqrt(exp(z^2 / n) - 1).
TEST(Profile, HasTheNormalsClosedForm) {
  const Sample sample(samples::model("normal(loc=1e6)").draw(12));
  const Fit fitted = likeliest(sample, "normal");
  const double margin = sample.sd() * std::sqrt(std::expm1(3.841458820694124 / 12));
  const Inference found = infer(sample, fitted, {.at = {sample.mean() + margin}});
  EXPECT_EQ(found.interval_method, IntervalMethod::profile_likelihood);
  EXPECT_NEAR(*found.params["loc"].upper, sample.mean() + margin, 1e-5);
  EXPECT_NEAR(*found.params["loc"].standard_error, sample.sd() / std::sqrt(12), 1e-4);
  EXPECT_NEAR(*found.probabilities[0].lower, 0.5, 1e-5);
}

TEST(Profile, LeavesASideOpenThatDoesNotClose) {
  const Sample sample(samples::ideal(samples::model("student_t(df=6)"), 40));
  const Inference found = infer(sample, likeliest(sample, "student_t"));
  EXPECT_EQ(found.params["df"].upper, unbounded);
  EXPECT_NEAR(*found.params["loc"].upper, *found.mean.upper, 1e-3);
  EXPECT_LT(*found.params["scale"].upper, 2);
  EXPECT_THAT(found.notes, testing::Contains(testing::HasSubstr("df is open above")));
}

}  // namespace
}  // namespace wasserfit
