#include <cmath>
#include <numeric>

#include "../../validation/calibration.hpp"
#include "../../validation/search.hpp"
#include "samples.hpp"

namespace wasserfit {
namespace {

using samples::model;
using testing::Contains;
using testing::HasSubstr;

Inference inferred(const Sample& sample, const Model& fitted, const InferenceOptions& options = {},
                   const FitOptions& fit_options = {}) {
  return infer(sample, fit(sample, fitted, fit_options), options);
}

TEST(StandardErrors, FollowTheClosedFormWithoutShapes) {
  const Sample sample(model("exponential").draw(400, 1));
  // n Var sd / sd^2 and n Cov(mean, sd) / sd^2.
  for (const auto& [name, variance, covariance] : {std::tuple{"normal", 0.5, 0.0},
                                                   {"uniform", 0.2, 0.0},
                                                   {"logistic", 0.8, 0.0},
                                                   {"laplace", 1.25, 0.0},
                                                   {"exponential", 2.0, 1.0}}) {
    const Inference result = inferred(sample, family(name), {.draws = 0});
    const double unit = std::pow(result.sd.estimate, 2) / 400;
    EXPECT_NEAR(std::pow(*result.mean.standard_error, 2) / unit, 1, 1e-12) << name;
    EXPECT_NEAR(std::pow(*result.sd.standard_error, 2) / unit, variance, 1e-12) << name;
    EXPECT_NEAR(result.covariance[2][3] / unit, covariance, 1e-12) << name;
    EXPECT_FALSE(result.sd.lower || result.p_value);
  }
}

TEST(StandardErrors, MatchTheSpreadOfSimulatedFits) {
  for (const validation::Setting& setting : {validation::Setting{"gev(xi=-0.1)", 2000},
                                             {"weibull(c=2)", 500, {.fixed = {{"loc", 0}}}},
                                             {"gpd(xi=-0.2)", 500, {.fixed = {{"scale", 1}}}},
                                             {"cauchy", 500, {.trim = {0.1, 0.2}}}}) {
    const Member truth = parse_model(setting.model);
    const std::string name = truth.model.parameters()[0].name;
    const auto value = [&](const Fit& result) { return result.params[name]; };
    const Sample ideal(samples::ideal(distribution_of(truth), 50'000));
    const double simulated = validation::n_covariance(setting, 300, value, value);
    for (const bool robust : {false, true}) {
      const auto result =
          inferred(ideal, truth.model, {.draws = 0, .robust = robust}, setting.options);
      EXPECT_NEAR(*result.params[name].standard_error / std::sqrt(simulated / 50'000), 1, 0.12)
          << setting.model << robust;
    }
  }
}

TEST(StandardErrors, RobustOnesHoldWhenTheFamilyIsWrong) {
  // A normal fitted to 500 Gumbel values: the sd's true standard error is 0.052.
  const Sample gumbel(samples::ideal(model("gumbel"), 50'000));
  EXPECT_NEAR(10 * *inferred(gumbel, family("normal"), {.robust = true}).sd.standard_error, 0.052,
              0.002);
  EXPECT_NEAR(10 * *inferred(gumbel, family("normal")).sd.standard_error, 0.039, 0.001);

  const auto xi = [](const Fit& result) { return result.params["xi"]; };
  const double simulated = validation::n_covariance({"uniform", 500}, 300, xi, xi, &family("gev"));
  const Sample uniform(samples::ideal(model("uniform"), 50'000));
  EXPECT_NEAR(*inferred(uniform, family("gev"), {.robust = true}).params["xi"].standard_error /
                  std::sqrt(simulated / 50'000),
              1, 0.12);
}

TEST(StandardErrors, AreWithheldWithoutAFourthMoment) {
  const Inference result =
      inferred(Sample(samples::ideal(model("gev(xi=0.4)"), 2000)), family("gev"), {.draws = 39});
  EXPECT_FALSE(result.params["xi"].standard_error);
  EXPECT_TRUE(result.params["xi"].lower);
  EXPECT_THAT(result.notes, Contains(HasSubstr("no fourth moment")));
}

TEST(StandardErrors, OfAGeneralModelMatchTheFamilys) {
  const Model own("own", {{"c", 0.2, 30}, {"size", 0}}, [](double u, std::span<const double> at) {
    return at[1] * std::pow(-std::log1p(-u), 1 / at[0]);
  });
  const Sample sample(model("weibull(c=2,scale=1e6)").draw(200, 2));
  for (const bool robust : {false, true}) {
    const InferenceOptions options{.quantiles = {0.9}, .draws = 199, .robust = robust};
    const Inference general = inferred(sample, own, options);
    const Inference expected =
        inferred(sample, family("weibull"), options, {.fixed = {{"loc", 0}}});
    EXPECT_THAT(general.notes, Contains(HasSubstr("first order")));
    EXPECT_NEAR(*general.params["c"].standard_error / *expected.params["c"].standard_error, 1,
                1e-3);
    EXPECT_NEAR(*general.quantiles[0].standard_error / *expected.quantiles[0].standard_error, 1,
                1e-3);
    EXPECT_NEAR(*general.p_value, *expected.p_value, 0.1);
  }
}

// With two values, (mean - mu) / |x2 - x1| * 2 is Cauchy, whose upper quartile is 1.
TEST(Intervals, AreExactWithoutShapes) {
  const Inference result =
      inferred(Sample(std::vector{9.0, 11.0}), family("normal"), {.level = 0.5, .draws = 39'999});
  EXPECT_NEAR(*result.mean.lower, 9, 0.04);
  EXPECT_NEAR(*result.mean.upper, 11, 0.04);
  EXPECT_FALSE(result.p_value);
}

// The margins are 3 standard errors of 150 samples. The validation program runs 2,000.
TEST(Intervals, CoverAndTheTestKeepsItsSize) {
  for (const validation::Setting& setting :
       {validation::Setting{"gumbel", 10},
        {"gev(xi=0.3)", 30},
        {"weibull(c=1.5)", 50, {.fixed = {{"loc", 0}}}},
        {"gpd(xi=0.1)", 40, {.fixed = {{"loc", 0}, {"scale", 1}}}},
        {"lognormal(s=0.5)", 40, {.fixed = {{"scale", 1}}}},
        {"logistic", 40, {.trim = {0.11, 0.05}, .log = true}},
        {"normal", 300, {}, 0.25}}) {
    SCOPED_TRACE(setting.model);
    const validation::Calibration found = validation::calibrate(setting, 150, 79);
    for (const auto& [name, coverage] : found.coverage) {
      EXPECT_NEAR(coverage, 0.95, 0.054) << name;
    }
    EXPECT_NEAR(found.corrected_below, 0.5, 0.123);
    EXPECT_LT(found.rejected, 0.104);
  }
}

TEST(Intervals, OfAGeneralModelAreExactWhereItIsLinear) {
  const Model own("own", {{"loc"}, {"scale", 0}}, [](double u, std::span<const double> at) {
    return at[0] + at[1] * std::log(u / (1 - u));
  });
  const Sample sample(model("logistic(loc=50,scale=3)").draw(8, 2));
  const InferenceOptions options{.quantiles = {0.99}, .draws = 199};
  const FitOptions trimmed{.trim = {0.1, 0}};
  const Inference general = inferred(sample, own, options, trimmed);
  const Inference exact = inferred(sample, family("logistic"), options, trimmed);
  for (const auto& [found, expected] :
       {std::pair<Estimate, Estimate>{general.params["loc"], exact.params["loc"]},
        {general.params["scale"], exact.params["scale"]},
        {general.sd, exact.sd},
        {general.quantiles[0], exact.quantiles[0]}}) {
    EXPECT_NEAR(*found.lower, *expected.lower, 1e-3);
    EXPECT_NEAR(*found.corrected, *expected.corrected, 1e-3);
    EXPECT_NEAR(*found.upper, *expected.upper, 1e-3);
  }
  EXPECT_EQ(*general.p_value, *exact.p_value);
}

// Asymptotic intervals hold this quantile 3 times in 4. The margin is 3 standard errors.
TEST(Intervals, CoverWithTwoFreeShapes) {
  const Distribution truth = model("beta(a=1,b=100)");
  int held = 0;
  for (std::uint64_t i = 0; i < 40; ++i) {
    const auto level = inferred(Sample(truth.draw(30, 1, i)), family("beta"),
                                {.quantiles = {0.99}, .draws = 39, .seed = i})
                           .quantiles[0];
    held += *level.lower < truth.quantile(0.99) && truth.quantile(0.99) < *level.upper ? 1 : 0;
  }
  EXPECT_GE(held, 34);
}

TEST(Intervals, AreAbsentForAMomentThatIsUndefined) {
  const Inference result = inferred(Sample(model("cauchy").draw(50, 1)), family("cauchy"),
                                    {.draws = 39}, {.trim = {0.1, 0.1}});
  for (const Estimate& moment : {result.mean, result.sd}) {
    EXPECT_TRUE(std::isnan(moment.estimate));
    EXPECT_FALSE(moment.standard_error || moment.corrected || moment.lower || moment.upper);
  }
  EXPECT_TRUE(result.params["scale"].upper);
}

TEST(Intervals, ComeWithANoteIfTheyExcludeTheirEstimate) {
  const Inference skewed =
      inferred(samples::of_case("latency_outlier"), family("lognormal"), {.quantiles = {0.9}});
  EXPECT_GT(skewed.quantiles[0].estimate, *skewed.quantiles[0].upper);
  EXPECT_THAT(skewed.notes, Contains(HasSubstr("excludes its own")));
  EXPECT_TRUE(inferred(Sample(model("normal").draw(50, 1)), family("normal")).notes.empty());
}

TEST(Intervals, HoldTheTrueFloodLevel) {
  const auto level =
      inferred(samples::of_case("gev_flood_blowup"), family("gev"), {.return_periods = {100}})
          .quantiles[0];
  EXPECT_EQ(level.probability, 0.99);
  EXPECT_LT(*level.lower, 4570);
  EXPECT_GT(*level.upper, 4570);
  EXPECT_GT(*level.corrected, level.estimate);
}

TEST(Intervals, AreOpenWhereTheLimitCannotBeRuledOut) {
  const Inference result = inferred(Sample(samples::ideal(model("gamma(a=20)"), 50)),
                                    family("gamma"), {.quantiles = {0.99}, .draws = 199});
  EXPECT_EQ(*result.params["a"].upper, INFINITY);
  EXPECT_EQ(*result.params["loc"].lower, -INFINITY);
  EXPECT_TRUE(std::isfinite(*result.quantiles[0].lower + *result.quantiles[0].upper));
  EXPECT_THAT(result.notes, Contains(testing::AllOf(HasSubstr("open above"), HasSubstr("loc=0"))));
}

TEST(Intervals, TurnAsymptoticWhereNothingIsSimulated) {
  const std::vector<double> values = model("normal").draw(10'001, 3);
  const std::vector weights(50, 0.5);
  for (const Sample& sample :
       {Sample(values), Sample(std::span(values).first(50), {.weights = weights})}) {
    const Inference result = inferred(sample, family("normal"), {.intervals = Method::wasserstein});
    EXPECT_EQ(result.interval_method, IntervalMethod::asymptotic);
    EXPECT_NEAR(*result.mean.upper - result.mean.estimate,
                1.959963984540054 * result.sd.estimate / std::sqrt(sample.n()), 1e-12);
    EXPECT_FALSE(result.p_value || result.mean.corrected);
  }
}

TEST(Infer, DependsOnTheSeedButNotOnThreadsUnitsOrCounts) {
  const std::vector<double> values = model("gev(xi=0.1)").draw(30, 4);
  std::vector<double> doubled;
  for (const double value : values) {
    doubled.insert(doubled.end(), 2, value * 1e140);
  }
  const std::vector counts(values.size(), 2.0);
  const auto upper = [](const Sample& sample, unsigned threads, std::uint64_t seed) {
    return *infer(sample, fit(sample, family("gev")), {.quantiles = {0.99}, .seed = seed},
                  {.threads = threads})
                .quantiles[0]
                .upper;
  };
  const Sample counted(values, {.counts = counts});
  EXPECT_EQ(upper(counted, 1, 0), upper(counted, 3, 0));
  EXPECT_NE(upper(counted, 1, 0), upper(counted, 1, 1));
  EXPECT_NEAR(upper(Sample(doubled), 1, 0) / 1e140, upper(counted, 1, 0), 1e-5);
}

TEST(Infer, GivesNoNaNOnAwkwardSamples) {
  for (const Family& each : families()) {
    for (std::uint64_t i = 0; i < 4 && each.name() != "cauchy"; ++i) {
      EXPECT_EQ(validation::count_nans(each, i), 0) << each.name() << " " << i;
    }
  }
}

TEST(Infer, RefusesBadOptionsAndAnotherSample) {
  const Sample sample(std::vector{1.0, 2.0, 4.0});
  const auto attempt = [&](const InferenceOptions& options) {
    return inferred(sample, family("normal"), options);
  };
  EXPECT_ERROR(attempt({.quantiles = {99}}), "between 0 and 1");
  EXPECT_ERROR(attempt({.return_periods = {1}}), "above 1");
  EXPECT_ERROR(attempt({.level = 95}), "`level`");
  EXPECT_ERROR(attempt({.draws = 1'000'000'000'000}), "at most 200000");
  EXPECT_ERROR(infer(Sample(std::vector{2.0, 3.0, 5.0}), fit(sample, family("normal"))),
               "not made from this sample");
  EXPECT_THAT(inferred(sample, family("normal"), {.draws = 20}).notes,
              Contains(HasSubstr("at least 39")));
}

}  // namespace
}  // namespace wasserfit
