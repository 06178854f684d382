#include <algorithm>

#include "samples.hpp"

namespace wasserfit {
namespace {

using samples::potomac;
using testing::HasSubstr;

const RankOptions quick{.inference = {.draws = 199}};

TEST(Rank, OrdersEveryFamilyWithAVarianceByDistance) {
  const Ranking ranking = rank(Sample(samples::column("examples/potomac.csv")), quick);
  ASSERT_EQ(ranking.fits.size(),
            families().size() + named_forms().size() - 1);  // Cauchy has no variance.
  EXPECT_TRUE(std::ranges::is_sorted(ranking.fits, {},
                                     [](const Candidate& each) { return each.fit->distance; }));
}

const Candidate& candidate(const Ranking& ranking, std::string_view name) {
  return *std::ranges::find(ranking.fits, name, [](const Candidate& each) {
    return std::string_view(each.family.name());
  });
}

TEST(Rank, PrefersFewerParameters) {
  EXPECT_EQ(rank(samples::of_case("lognorm3_symmetric"), quick).recommended, "normal");
}

TEST(Rank, RecommendsNoModelOfNegativeConcentrations) {
  const Sample sample = samples::of_case("hc5_lower_tail");
  RankOptions options{.inference = {.quantiles = {0.05}, .draws = 499}};
  const Ranking ranking = rank(sample, options);
  EXPECT_EQ(candidate(ranking, *ranking.recommended).fit->distribution.cdf(0), 0);
  const Estimate lognormal =
      infer(sample, *candidate(ranking, "lognormal2").fit, {.quantiles = {0.05}}).quantiles[0];
  EXPECT_NEAR(*lognormal.corrected, 0.7, 0.05);
  EXPECT_NEAR(*lognormal.upper, 1.6, 0.2);
  EXPECT_GT(*ranking.across_families->quantiles[0].lower, 0);
  EXPECT_GT(*ranking.across_families->quantiles[0].upper, 1.6);
  EXPECT_EQ(candidate(ranking, "gpd").fit->warnings.back().code, "impossible_values");
  options.fit.support = Support::real;
  const Ranking real = rank(sample, options);
  EXPECT_EQ(real.fits.size(), families().size() - 1);
  EXPECT_TRUE(real.across_families->weights.contains("gpd"));
}

// Each family's corrected distribution gives its share of the draws below the pooled median.
TEST(Rank, PoolsTheDrawsByTheirPValues) {
  const InferenceOptions asked{.quantiles = {0.99}, .draws = 999};
  const Ranking ranking =
      rank(potomac(), {{family("gev"), family("normal"), family("lognormal2")}, {}, asked});
  const AcrossFamilies& across = ranking.across_families.value();
  const Inference& gev = *candidate(ranking, "gev").inference;
  const Inference& lognormal = *candidate(ranking, "lognormal2").inference;
  ASSERT_EQ(across.weights.size(), 2);
  EXPECT_NEAR(across.weights["gev"], *gev.p_value / (*gev.p_value + *lognormal.p_value), 1e-12);
  EXPECT_GT(across.quantiles[0].corrected, lognormal.quantiles[0].corrected);
  EXPECT_LT(across.quantiles[0].corrected, gev.quantiles[0].corrected);
  ASSERT_GT(gev.p_value, lognormal.p_value);
  EXPECT_EQ(across.quantiles[0].upper, gev.quantiles[0].upper);  // It holds the best family's own.
  EXPECT_THAT(across.advice, testing::HasSubstr("Quote these"));
  const Ranking alone = rank(potomac(), {{family("gev")}, {}, asked});
  EXPECT_EQ(alone.across_families->quantiles[0].upper, gev.quantiles[0].upper);
  EXPECT_THAT(alone.across_families->advice, testing::HasSubstr("Only gev"));
}

TEST(Rank, MeasuresLogPearsonAgainstTheValues) {
  const Ranking ranking = rank(potomac(), {{family("lp3"), family("gev")}, {}, {.draws = 0}});
  const Fit& fitted = *candidate(ranking, "log_pearson3").fit;
  EXPECT_NEAR(fitted.distance / distance(potomac(), fitted.distribution), 1, 1e-6);
  EXPECT_EQ(fitted.params["skew"],
            fit(potomac(), family("pearson3"), {.log = true}).params["skew"]);
}

TEST(Rank, NamesTheSimplestOfTheClosest) {
  const Sample sample(samples::model("student_t(df=30)").draw(100'000));
  const Ranking ranking =
      rank(sample, {{family("pearson3"), family("normal"), family("uniform")}, {}, {.draws = 99}});
  EXPECT_FALSE(ranking.recommended);
  EXPECT_EQ(ranking.fits[0].family.name(), "pearson3");
  EXPECT_EQ(ranking.closest, "normal");
  EXPECT_THAT(ranking.reason, HasSubstr("misses the data's by at most 0.0"));
}

TEST(Rank, RecommendsNothingWithoutGrounds) {
  std::vector<double> bimodal = samples::model("normal").draw(500, 1);
  for (const double value : samples::model("normal(loc=6)").draw(500, 2)) {
    bimodal.push_back(value);
  }
  const auto reason = [](const Sample& sample, const RankOptions& options) {
    const Ranking ranking = rank(sample, options);
    return ranking.recommended.value_or(ranking.reason);
  };
  const std::vector two{family("normal"), family("uniform")};
  EXPECT_THAT(reason(Sample(bimodal), {.inference = {.draws = 39}}),
              HasSubstr("rejects every family"));
  EXPECT_THAT(reason(samples::of_case("gamma_zeros"), {two}), HasSubstr("`zeros`"));
  EXPECT_THAT(reason(samples::of_case("near_constant"), {two}), HasSubstr("few distinct"));
  EXPECT_THAT(reason(Sample(bimodal), {.families = two, .inference = {.draws = 0}}),
              HasSubstr("uniform is closest, but no test"));
  EXPECT_THAT(reason(Sample(bimodal), {.families = two, .inference = {.draws = 9}}),
              HasSubstr("can reject nothing"));
}

TEST(Rank, ListsAFamilyThatCannotBeFittedLast) {
  const Sample sample(std::vector{1.0, 2.0, 4.0, 5.0, 9.0});
  const Ranking ranking = rank(sample, {{family("cauchy"), family("normal")}});
  EXPECT_EQ(ranking.fits[1].family.name(), "cauchy");
  EXPECT_THAT(ranking.fits[1].error, HasSubstr("no finite variance"));
  EXPECT_ERROR(rank(sample, {.fit = {.fixed = {{"lok", 0}}}}), "'lok'");
  EXPECT_ERROR(rank(Sample(std::vector{1.0, 1.0})), "equal");
}

}  // namespace
}  // namespace wasserfit
