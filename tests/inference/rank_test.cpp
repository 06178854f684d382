#include <algorithm>

#include "samples.hpp"

namespace wasserfit {
namespace {

using testing::HasSubstr;

const RankOptions quick{.inference = {.draws = 199}};

TEST(Rank, OrdersEveryFamilyWithAVarianceByDistance) {
  const Ranking ranking = rank(Sample(samples::column("examples/potomac.csv")), quick);
  ASSERT_EQ(ranking.fits.size(), families().size() - 1);  // Cauchy has no variance.
  EXPECT_TRUE(std::ranges::is_sorted(ranking.fits, {},
                                     [](const Candidate& each) { return each.fit->distance; }));
}

TEST(Rank, PassesOverCloserFitsThatMakeFloodsImpossible) {
  RankOptions options = quick;
  for (const char* name : {"weibull", "gamma", "exponential", "lognormal", "gev", "gumbel"}) {
    options.families.push_back(family(name));
  }
  const Ranking ranking = rank(Sample(samples::column("examples/potomac.csv")), options);
  EXPECT_EQ(ranking.fits[0].fit->excluded, 9);
  EXPECT_EQ(ranking.recommended, "lognormal");
}

TEST(Rank, PrefersFewerParameters) {
  EXPECT_EQ(rank(samples::of_case("lognorm3_symmetric"), quick).recommended, "normal");
  EXPECT_EQ(rank(Sample(samples::column("examples/michelson.csv")), quick).recommended, "normal");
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
              HasSubstr("each family fails"));
  EXPECT_THAT(reason(samples::of_case("latency_outlier"), {two}), HasSubstr("`trim`"));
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
