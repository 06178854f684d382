#include <cmath>

#include "../../validation/calibration.hpp"
#include "../../validation/search.hpp"
#include "estimation/line_search.hpp"
#include "samples.hpp"

namespace wasserfit {
namespace {

using samples::model;
using samples::of_case;
using testing::AnyOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> codes(const Fit& result) {
  std::vector<std::string> all;
  all.reserve(result.warnings.size());
  for (const Warning& warning : result.warnings) {
    all.push_back(warning.code);
  }
  return all;
}

TEST(ShapeSearch, IsNotBeatenByADenseScan) {
  for (const Family& each : families()) {
    if (!validation::shapes_of(each).empty()) {
      const bool one_shape = validation::shapes_of(each).size() == 1;
      const auto record = validation::check_search(each, one_shape ? 10 : 3, 64);
      EXPECT_EQ(record.not_finite, 0) << each.name();
      EXPECT_LT(record.worst_excess, 1e-9) << each.name() << " " << record.worst_repetition;
    }
  }
}

TEST(ShapeSearch, FindsADipBesideALimitThatIsADipToo) {
  const Family& gennormal = family("gennormal");
  const Sample sample(validation::awkward_values(gennormal, 425));
  EXPECT_LE(fit(sample, gennormal).unexplained,
            fit(sample, gennormal, {.fixed = {{"beta", 13}}}).unexplained);
}

TEST(ShapeSearch, ResolvesGennormalsLargestShapes) {
  const Family& gennormal = family("gennormal");
  const Sample sample(validation::awkward_values(gennormal, 391));
  EXPECT_LT(fit(sample, gennormal).unexplained,
            validation::scanned_minimum(sample, gennormal, 200) + 1e-9);
}

TEST(ShapeSearch, IgnoresTheUnitAndALargeOffset) {
  std::vector<double> floods = samples::column("tests/cases/gev_flood_blowup.csv");
  const double xi = fit(Sample(floods), family("gev")).params["xi"];
  for (double& flood : floods) {
    flood *= 0.028316846592;
  }
  EXPECT_NEAR(fit(Sample(floods), family("gev")).params["xi"], xi, 1e-9);
  EXPECT_NEAR(fit(of_case("weibull3_large_offset"), family("weibull")).params["c"], 2.753, 5e-4);
}

TEST(ShapeSearch, FollowsAShapeFarOutWhenLocIsFixed) {
  const Sample strengths(samples::ideal(model("weibull(c=20000,scale=7)"), 2000));
  const Fit result = fit(strengths, family("weibull"), {.fixed = {{"loc", 0}}});
  EXPECT_NEAR(result.params["c"], 20000, 100);
  EXPECT_THAT(result.warnings, IsEmpty());
}

TEST(ShapeSearch, NamesTheFamilyAtItsLimit) {
  const Sample left_skewed(samples::ideal(model("pearson3(skew=-1.6)"), 200));
  for (const auto& [name, limit] : {std::pair{"gamma", "normal"}, {"weibull", "gumbel_min"}}) {
    const Fit result = fit(left_skewed, family(name));
    ASSERT_THAT(codes(result), testing::ElementsAre("shape_at_limit"));
    EXPECT_THAT(result.warnings[0].message, HasSubstr(std::string("becomes ") + limit));
  }
}

TEST(ShapeSearch, DoesNotBlameTheVarianceAtANegativeLimit) {
  std::vector<double> values(1000, 1);
  values[0] = 0;
  for (const char* name : {"gpd", "pearson3"}) {
    const Fit result = fit(Sample(values), family(name));
    ASSERT_THAT(codes(result), Contains("shape_at_limit"));
    EXPECT_THAT(result.warnings[0].message, HasSubstr("does not suit these data"));
  }
}

TEST(ShapeSearch, TakesAnyNumberOfShapes) {
  const auto cost = [](std::span<const double> t) {
    return std::pow(t[0] - 0.3, 2) + std::pow(t[1] + t[0], 2) + std::pow(t[2] - 2 * t[0], 2);
  };
  const std::vector<detail::Interval> box(3, {-1, 1});
  EXPECT_THAT(detail::best_coordinates(cost, cost, box),
              testing::Pointwise(testing::DoubleNear(1e-8), {0.3, -0.3, 0.6}));
}

TEST(Trimming, TamesHeavyTailsAndOutliers) {
  const auto wary = Contains(AnyOf("heavy_tail", "outlier"));
  EXPECT_THAT(codes(fit(of_case("t_heavy_tail"), family("student_t"))), wary);
  EXPECT_LT(fit(of_case("t_heavy_tail"), family("student_t"), {.trim = {0.05, 0.05}}).params["df"],
            1.5);
  EXPECT_THAT(codes(fit(of_case("latency_outlier"), family("lognormal"))), wary);
  const auto median = [](const char* name) {
    return fit(of_case(name), family("lognormal"), {.trim = {0, 0.02}}).distribution.quantile(0.5);
  };
  EXPECT_NEAR(median("latency_outlier") / median("latency_ranking"), 1, 0.02);

  const Fit cauchy = fit(Sample(samples::ideal(model("cauchy(loc=3,scale=2)"), 5000)),
                         family("cauchy"), {.trim = {0.1, 0.05}});
  EXPECT_NEAR(cauchy.params["loc"], 3, 1e-3);
  EXPECT_NEAR(cauchy.params["scale"], 2, 1e-3);
}

TEST(Warnings, AreRareOnCleanData) {
  for (const char* name : {"normal", "gumbel"}) {
    for (const std::size_t n : {30U, 1000U}) {
      EXPECT_LT(validation::false_alarms(family(name), n, 200), 0.05) << name << n;
    }
  }
}

TEST(Warnings, SeeAPairOfOutliers) {
  std::vector<double> values = samples::ideal(model("normal(loc=27,scale=5)"), 64);
  values.insert(values.end(), {-44, -2});
  EXPECT_THAT(codes(fit(Sample(values), family("normal"))), Contains("outlier"));
}

TEST(Warnings, CountImpossibleValuesAndFewDistinctOnes) {
  const Sample floods(samples::column("examples/potomac.csv"));
  const Fit result = fit(floods, family("gamma"));
  EXPECT_EQ(result.excluded, 9);
  EXPECT_THAT(codes(result), testing::ElementsAre("outside_support"));
  EXPECT_THAT(codes(fit(of_case("near_constant"), family("normal"))),
              Contains("few_distinct_values"));
  EXPECT_EQ(fit(of_case("gamma_zeros"), family("gamma"), {.fixed = {{"loc", 0}}}).excluded, 0);
  EXPECT_ERROR(fit(of_case("gamma_zeros"), family("gamma"), {.log = true}),
               " zeros and 0 negative");
}

double weibull_quantile(double u, std::span<const double> theta) {
  return theta[1] * std::pow(-std::log1p(-u), 1 / theta[0]);
}

TEST(GeneralModel, MatchesTheBuiltInFamilyInAnyUnit) {
  const Model own("own", {{"c", 0.2, 30}, {"size", 0}}, weibull_quantile);
  for (const char* truth : {"weibull(c=1.4,scale=3e-7)", "weibull(c=6,scale=2e8)"}) {
    const Sample sample(model(truth).draw(70, 9));
    for (const Trim trim : {Trim{}, Trim{0.1, 0.05}}) {
      const Fit expected = fit(sample, family("weibull"), {.fixed = {{"loc", 0}}, .trim = trim});
      const Fit result = fit(sample, own, {.trim = trim});
      EXPECT_NEAR(result.params["c"] / expected.params["c"], 1, 1e-6);
      EXPECT_NEAR(result.params["size"] / expected.params["scale"], 1, 1e-6);
      EXPECT_NEAR(result.distance / expected.distance, 1, 1e-8);
    }
  }
}

TEST(GeneralModel, FindsALocationFarFromItsStart) {
  const Model own("own", {{"centre"}, {"width", 0}}, [](double u, std::span<const double> theta) {
    return theta[0] + theta[1] * std::log(u / (1 - u));
  });
  const Sample sample(model("logistic(loc=-3e6,scale=40)").draw(50, 10));
  const Fit expected = fit(sample, family("logistic"));
  const Fit result = fit(sample, own);
  EXPECT_NEAR(result.params["centre"], expected.params["loc"], 1e-3);
  EXPECT_NEAR(result.params["width"], expected.params["scale"], 1e-3);
}

TEST(GeneralModel, LeavesAPlateauAtItsStart) {
  const Model own("own", {{"centre"}, {"log_width"}}, [](double u, std::span<const double> theta) {
    return theta[0] + std::exp(theta[1]) * std::log(u / (1 - u));
  });
  for (const char* truth : {"logistic(loc=1e30,scale=1e30)", "logistic(scale=1e-30)"}) {
    const Sample sample(model(truth).draw(50, 10));
    EXPECT_NEAR(fit(sample, own).unexplained, fit(sample, family("logistic")).unexplained, 1e-9)
        << truth;
  }
}

TEST(GeneralModel, HonoursBoundsAndFixedParameters) {
  const Sample sample(model("weibull(c=6)").draw(70, 11));
  const Model narrow("narrow", {{"c", 0.5, 2}, {"size", 0}}, weibull_quantile);
  const Fit bounded = fit(sample, narrow);
  const double scale =
      fit(sample, family("weibull"), {.fixed = {{"c", 2}, {"loc", 0}}}).params["scale"];
  EXPECT_EQ(bounded.params["c"], 2);
  EXPECT_NEAR(bounded.params["size"], scale, 1e-7);
  EXPECT_THAT(codes(bounded), Contains("shape_at_limit"));
  EXPECT_NEAR(fit(sample, narrow, {.fixed = {{"c", 2}}}).params["size"], scale, 1e-7);

  const Model falling("falling", {{"a", 1, 2}},
                      [](double u, std::span<const double> theta) { return -theta[0] * u; });
  EXPECT_ERROR(fit(sample, falling), "must never fall");
}

}  // namespace
}  // namespace wasserfit
