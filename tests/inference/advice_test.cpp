#include <cmath>
#include <numeric>

#include "samples.hpp"

namespace wasserfit {
namespace {

using samples::model;
using testing::HasSubstr;
using testing::Not;
using Numbers = std::vector<double>;

Record record_for(const Sample& sample, const char* name, InferenceOptions options = {},
                  const FitOptions& fitting = {}) {
  options.draws = 199;
  const Fit fitted = fit(sample, family(name), fitting);
  return record_of(fitted, infer(sample, fitted, options));
}

std::string advice_in(const Record& record) { return to_json(record["verdict"]["advice"]); }
std::string warnings_in(const Record& record) { return to_json(record["warnings"]); }

TEST(NamedForms, AreTheirFamiliesWithAChoiceMade) {
  const Sample sample(model("gamma(a=3)").draw(50));
  EXPECT_EQ(fit(sample, family("weibull2")).params["c"],
            fit(sample, family("weibull"), {.fixed = {{"loc", 0}}}).params["c"]);
  EXPECT_ERROR(fit(sample, family("gamma2"), {.fixed = {{"loc", 1}}}), "has loc = 0");
  EXPECT_NEAR(model("lp3(skew=0,loc=2)").quantile(0.5), std::exp(2), 1e-12);
  const Fit logs = fit(sample, family("LP3"));
  EXPECT_EQ(read_fit(parse_json(to_json(record_of(logs)))).fit.distribution.quantile(0.9),
            logs.distribution.quantile(0.9));
}

TEST(Zeros, GetAMassOfTheirOwn) {
  const Sample sample = samples::of_case("gamma_zeros");
  EXPECT_THAT(warnings_in(record_for(sample, "gamma")), HasSubstr("12 of the 60 values are zero"));
  EXPECT_ERROR(fit(sample, family("lp3")), "add `zeros`");
  EXPECT_ERROR(fit(Sample(Numbers{-1, 0, 1, 2}), family("normal"), {.zeros = true}), "negative");

  const Sample above(sample.values().subspan(12));
  Summary summary;
  summary.update(sample.values());
  EXPECT_NEAR(fit(summary.sample(), family("gamma2"), {.zeros = true}).params["a"],
              fit(above, family("gamma2")).params["a"], 1e-6);
  for (const char* name : {"gamma2", "lp3"}) {
    const Fit mixed = fit(sample, family(name), {.zeros = true});
    const Distribution rest = fit(above, family(name)).distribution;
    EXPECT_EQ(mixed.n, 60);
    EXPECT_EQ(mixed.distribution.cdf(0), 0.2);
    EXPECT_NEAR(mixed.distribution.quantile(0.6), rest.quantile(0.5), 1e-9);
    EXPECT_NEAR(mixed.distribution.mean() / rest.mean(), 0.8, 1e-8);
    const Inference found =
        infer(sample, mixed, {.quantiles = {0.1, 0.6}, .draws = 999, .at = {0}});
    EXPECT_EQ(found.quantiles[0].corrected, 0);
    // Jeffreys' interval for 12 in 60, from SciPy's beta.ppf.
    EXPECT_NEAR(*found.zero_share->lower, 0.1143, 1e-3);
    EXPECT_NEAR(*found.probabilities[0].upper, 0.3144, 0.02);
    const SavedFit saved = read_fit(parse_json(to_json(record_of(mixed, found))));
    EXPECT_EQ(saved.fit.distribution.quantile(0.6), mixed.distribution.quantile(0.6));
    EXPECT_EQ(TransportMap(model("uniform"), saved.fit.distribution)(0.19), 0);
    EXPECT_NEAR(saved.inference->distribution->quantile(0.6), *found.quantiles[1].corrected, 1e-9);
    EXPECT_EQ(to_json(record_of(mixed, infer_to_save(sample, mixed, found.options))),
              to_json(record_of(mixed, found)));
  }
}

TEST(Zeros, AreWarnedOfAndFittedInABatch) {
  Numbers values = model("gamma(a=9)").draw(40UL * 30);
  std::fill_n(values.begin(), 3, 0.0);
  const auto batch = [&](bool zeros) {
    return fit_many(values, GridLayout{40, 30}, family("gamma2"),
                    {.fit = {.zeros = zeros}, .quantiles = {0.09}});
  };
  const auto flag = 1U << (std::ranges::find(warning_codes, "many_zeros") - warning_codes.begin());
  EXPECT_EQ(batch(false).warning_flags[0] & flag, flag);
  EXPECT_EQ(batch(false).warning_flags[1] & flag, 0);
  EXPECT_EQ(batch(true).zero_share[0], 0.1);
  EXPECT_EQ(batch(true).quantiles[0][0], 0);
}

TEST(Zeros, AreWarnedOfWhateverIsTrimmedAndMapAsTheirMiddle) {
  Numbers values = samples::ideal(model("gamma(a=2)"), 60);
  values.resize(80, 0);
  const Sample sample(values);
  EXPECT_THAT(
      warnings_in(record_for(sample, "gamma", {}, {.trim = {0.3, 0}, .support = Support::real})),
      HasSubstr("many_zeros"));
  const Distribution dry = fit(sample, family("gamma2"), {.zeros = true}).distribution;
  EXPECT_NEAR(TransportMap(dry, model("uniform"))(0), 0.125, 1e-12);
}

TEST(Ties, HaveEdgesInTheDataUnitAndNoneTowardsATrimmedValue) {
  const auto efficient = [](const Numbers& values, FitOptions options) {
    options.method = Method::efficient;
    return fit(Sample(values), family("normal"), options).params;
  };
  Numbers days = samples::ideal(model("lognormal(s=0.5,scale=4)"), 20'000);
  std::ranges::transform(days, days.begin(), [](double x) { return std::max(std::round(x), 1.0); });
  const Params logs = efficient(days, {.log = true});
  EXPECT_NEAR(logs["loc"], std::log(4), 1e-3);
  EXPECT_NEAR(logs["scale"], 0.5, 1e-3);

  Numbers readings;
  for (const auto& [value, count] :
       {std::pair(18, 10U), {19, 25U}, {20, 30U}, {21, 24U}, {22, 10U}, {23, 1U}}) {
    readings.insert(readings.end(), count, value);
  }
  const double scale = efficient(readings, {.trim = {0, 0.01}})["scale"];
  readings.back() = 9999;
  EXPECT_NEAR(efficient(readings, {.trim = {0, 0.01}})["scale"], scale, 1e-9);
}

TEST(Verdict, SaysWhatTheCorrectedValuesCannotBear) {
  Numbers capped = samples::ideal(model("lognormal(s=0.5,scale=20)"), 200);
  std::ranges::transform(capped, capped.begin(), [](double x) { return std::min(x, 25.0); });
  EXPECT_THAT(to_json(record_for(Sample(capped), "lognormal2")["notes"]),
              HasSubstr("share the maximum"));
  const Sample heavy(samples::ideal(model("gev(xi=0.2,loc=10)"), 100));
  EXPECT_ERROR(record_for(heavy, "gev", {.shape_prior = ShapePrior{-0.5, 0.12}}),
               "the data contradict");
  const Sample wide(samples::ideal(model("lognormal(s=6)"), 60));
  EXPECT_THAT(warnings_in(record_for(wide, "invgamma", {}, {.fixed = {{"loc", 0}}})),
              HasSubstr("corrected_at_limit"));
}

TEST(ReturnPeriods, CountTheTailAndTheRateThatTheyAreGiven) {
  const Sample lows = samples::of_case("lowflow_7q10");
  const Record low =
      record_for(lows, "lognormal2", {.return_periods = {10}, .at = {1.4}, .tail = Tail::lower});
  EXPECT_EQ(low["quantiles"].list()[0]["probability"].number(), 0.1);
  EXPECT_NEAR(low["quantiles"].list()[0]["corrected"].number(), 1.4, 0.1);
  EXPECT_NEAR(low["probabilities"].list()[0]["return_period"]["corrected"].number(), 10, 1.5);

  const Sample peaks = samples::of_case("pot_return_rate");
  const InferenceOptions yearly{.return_periods = {100, 0.5}, .draws = 0, .per_year = 5};
  const Fit likeliest = fit(peaks, family("gpd"), {.fixed = {{"loc", 30}}, .method = Method::mle});
  EXPECT_NEAR(infer(peaks, likeliest, yearly).quantiles[0].estimate, 97, 0.6);
  EXPECT_NEAR(diagnose(peaks, likeliest, yearly).return_levels.observed_period.back(),
              (150 + 1.0 / 3) * 1.5 / 5, 1e-9);
  EXPECT_ERROR(check_options(InferenceOptions{.return_periods = {0.1}, .per_year = 5}),
               "above 0.2");
  EXPECT_EQ(period_label(10, Tail::lower, false), "lower 1 in 10 values");
}

// The tabulated 95% limits of a median among 100 values are ranks 40 and 61.
TEST(ObservedQuantiles, LieBetweenTheOrderStatisticsOfTheBinomialLaw) {
  Numbers ranks(100);
  std::iota(ranks.begin(), ranks.end(), 1.0);
  const Sample sample(ranks);
  const auto found =
      infer(sample, fit(sample, family("normal")), {.quantiles = {0.5, 0.99, 0.999}, .draws = 0})
          .quantiles;
  EXPECT_EQ(found[0].observed->lower, 40);
  EXPECT_EQ(found[0].observed->upper, 61);
  EXPECT_EQ(found[1].observed->upper, INFINITY);
  EXPECT_FALSE(found[2].observed);
}

TEST(Verdict, EndorsesOnlyAFitThatPassesWithoutDoubt) {
  const Sample heavy(samples::ideal(model("gev(xi=0.2,loc=10)"), 400));
  EXPECT_THAT(advice_in(record_for(heavy, "gev")),
              testing::AllOf(HasSubstr("Use the corrected"), HasSubstr("tail is heavy"),
                             HasSubstr("assume this family")));
  EXPECT_THAT(advice_in(record_for(Sample(samples::ideal(model("gev(xi=-0.3)"), 400)), "gev")),
              HasSubstr("tail is bounded."));
  const Record short_tail = record_for(heavy, "normal");
  EXPECT_THAT(advice_in(short_tail), Not(HasSubstr("Use the corrected")));
  EXPECT_THAT(warnings_in(short_tail), HasSubstr("record_improbable"));

  const Sample near_zero(samples::ideal(model("normal(loc=2.2)"), 20));
  const Record impossible = record_for(near_zero, "normal");
  EXPECT_FALSE(impossible["verdict"]["rejected"].flag());
  EXPECT_THAT(warnings_in(impossible), HasSubstr("impossible_values"));
  EXPECT_THAT(advice_in(impossible), Not(HasSubstr("Use the corrected")));
  EXPECT_THAT(advice_in(record_for(near_zero, "normal", {}, {.support = Support::real})),
              HasSubstr("Use the corrected"));
  EXPECT_ERROR(fit(Sample(Numbers{-1, 2, 3}), family("normal"), {.support = Support::positive}),
               "hold the value -1");
}

}  // namespace
}  // namespace wasserfit
