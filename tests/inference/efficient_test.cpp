#include <cmath>
#include <numeric>

#include "../../validation/calibration.hpp"
#include "observations/marks.hpp"
#include "samples.hpp"

namespace wasserfit {
namespace {

using samples::model;
using samples::potomac;
using testing::ElementsAre;
using Values = std::vector<double>;

const FitOptions efficient{.method = Method::efficient};

Inference inference_of(const Sample& sample, const char* name, const InferenceOptions& options,
                       const FitOptions& fitting = {}) {
  return infer(sample, fit(sample, family(name), fitting), options);
}

TEST(Marks, TakeALongRunAsABinAndKeepTheirRanksUnderTrimming) {
  const Sample sample(Values{1, 2, 2, 4, 4, 4, 4, 4, 8, 9});
  const auto all = sample.data().marks({});
  EXPECT_THAT(all->values, ElementsAre(1, 2, 2, 3, 6, 8, 9));
  EXPECT_THAT(all->ranks, ElementsAre(1, 2, 3, 3.5, 8.5, 9, 10));
  EXPECT_THAT(sample.data().marks(detail::Window::trimmed(0.25, 0.1))->ranks,
              ElementsAre(3, 3.5, 8.5, 9));
}

TEST(Marks, AreFewWhateverTheSize) {
  Values values(100'000);
  std::iota(values.begin(), values.end(), 1.0);
  const auto marks = Sample(values).data().marks({});
  EXPECT_EQ(marks->values, marks->ranks);
  EXPECT_LT(marks->size(), 2 * std::log(1e5) / 0.2);
  EXPECT_EQ(marks->ranks.front(), 1);
  EXPECT_EQ(marks->ranks.back(), 100'000);
  const Values counts(values.size(), 1e10);
  EXPECT_LT(Sample(values, {.counts = counts}).data().marks({})->size(), 200);
}

TEST(Efficient, MatchesAnIndependentImplementation) {
  const auto rows = samples::rows("tests/inference/expected_efficient.tsv");
  for (const auto& cells : rows) {
    SCOPED_TRACE(cells[0] + " " + cells[2]);
    const Fit result = fit(Sample(samples::column(cells[0])), family(cells[2]),
                           {.fixed = parse_params(cells[3]), .method = Method::efficient});
    for (const auto& [name, value] : parse_params(cells[4])) {
      EXPECT_NEAR(result.params[name], value, 1e-6);
    }
    const double scale = std::stod(cells[6]);
    EXPECT_NEAR(result.params["loc"], std::stod(cells[5]), 1e-6 * scale);
    EXPECT_NEAR(result.params["scale"], scale, 1e-6 * scale);
  }
  EXPECT_EQ(rows.size(), 18);
}

// The quantiles at i / (n + 1) leave no residual, however they crowd against a bound.
TEST(Efficient, RecoversAModelFromItsOwnQuantiles) {
  for (const char* expression :
       {"gev(xi=1.5)", "gev(xi=-1.5)", "gamma(a=0.1)", "pearson3(skew=4,loc=0.5)", "cauchy",
        "beta(a=0.5,b=3)", "burr(c=1,d=1)"}) {
    const Member truth = parse_model(expression);
    Values values(500);
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = model(expression).quantile(static_cast<double>(i + 1) / 501);
    }
    const Fit result = fit(Sample(values), truth.model, efficient);
    for (const auto& [name, value] : truth.params) {
      EXPECT_NEAR(result.params[name], value, 1e-4) << expression << " " << name;
    }
  }
}

// The logistic's information is 1/3 for loc and (3 + pi^2) / 9 for scale.
TEST(Efficient, HasTheStandardErrorsOfTheCramerRaoBound) {
  const Inference found = inference_of(Sample(samples::ideal(model("logistic"), 100'000)),
                                       "logistic", {.draws = 0}, efficient);
  EXPECT_NEAR(found.covariance[0][0] * 1e5, 3, 0.02);
  EXPECT_NEAR(found.covariance[1][1] * 1e5, 9 / (3 + std::pow(std::numbers::pi, 2)), 0.005);
}

TEST(Efficient, FitsAGeneralModelAsItsFamily) {
  const Model own("own", {{"c", 0.2, 30}, {"size", 0}}, [](double u, std::span<const double> at) {
    return at[1] * std::pow(-std::log1p(-u), 1 / at[0]);
  });
  const Fit general = fit(potomac(), own, efficient);
  EXPECT_NEAR(general.params["c"], 1.8171889, 1e-5);
  EXPECT_NEAR(general.params["size"], 140059.056, 1);
}

TEST(Efficient, NeedsADensityAndRanks) {
  const Family steps("steps", Sample(Values{1, 2, 4, 8}));
  EXPECT_ERROR(fit(potomac(), steps, efficient), "has no density");
  EXPECT_EQ(infer(potomac(), fit(potomac(), steps), {.draws = 39}).interval_estimator,
            Method::wasserstein);
  const Values weights{1, 2, 1};
  EXPECT_ERROR(fit(Sample(Values{1, 2, 4}, {.weights = weights}), family("normal"), efficient),
               "`counts`");
}

// The margins are 3 standard errors of 150 samples.
TEST(Efficient, IntervalsCoverNearBoundsAndByLMoments) {
  for (const validation::Setting& setting :
       {validation::Setting{"gamma(a=0.3)", 30},
        {"gev(xi=0.7)", 40, efficient},
        {"gumbel", 3000},
        {"gev(xi=0.1)", 30, {.method = Method::lmoments}},
        {"weibull(c=2)", 30, {.fixed = {{"loc", 0}}, .method = Method::lmoments}}}) {
    SCOPED_TRACE(setting.model);
    const validation::Calibration found = validation::calibrate(setting, 150, 79);
    EXPECT_NEAR(found.coverage["q99"], 0.95, 0.054);
    EXPECT_LT(found.rejected, 0.104);
  }
}

TEST(Efficient, ASummaryGivesTheIntervalsOfItsValues) {
  const Values values = model("gumbel").draw(200'000);
  Summary summary;
  summary.update(values);
  const InferenceOptions options{.quantiles = {0.999}, .draws = 999};
  const QuantileEstimate exact = inference_of(Sample(values), "gev", options).quantiles[0];
  const Inference summarised = inference_of(summary.sample(), "gev", options);
  EXPECT_NEAR(*summarised.quantiles[0].lower, *exact.lower, 0.1 * (*exact.upper - *exact.lower));
  EXPECT_NEAR(*summarised.quantiles[0].upper, *exact.upper, 0.1 * (*exact.upper - *exact.lower));
  EXPECT_GT(*summarised.p_value, 0.01);
}

TEST(Efficient, GivesThePotomacsFlood) {
  const Inference found = inference_of(potomac(), "gev", {.return_periods = {100}});
  const QuantileEstimate& level = found.quantiles[0];
  EXPECT_NEAR(*level.corrected, 402'000, 6000);
  EXPECT_NEAR(*level.lower, 308'000, 6000);
  EXPECT_NEAR(*level.upper, 624'000, 20'000);
  EXPECT_NEAR(found.distribution->upper_cdf(*level.corrected), 0.01, 1e-12);
  EXPECT_EQ(last_steady_digit(level, *level.upper, 9999), 10'000);

  // The same draws give each bound of the probability of a bound of the quantile.
  const Inference rarity = inference_of(potomac(), "gev", {.at = {*level.lower, *level.upper}});
  EXPECT_NEAR(*rarity.probabilities[0].upper, 0.99, 1e-9);
  EXPECT_NEAR(*rarity.probabilities[1].return_period.lower, 100, 1e-6);
  EXPECT_NEAR(rarity.distribution->quantile(0.99) / *level.corrected, 1, 2e-3);
}

TEST(Sides, AOneSidedBoundIsThatOfTwiceTheTail) {
  const InferenceOptions both{.quantiles = {0.1}, .level = 0.9, .draws = 199};
  const Inference upper = inference_of(
      potomac(), "normal", {.quantiles = {0.1}, .draws = 199, .side = Side::upper}, {.log = true});
  EXPECT_EQ(upper.quantiles[0].upper,
            inference_of(potomac(), "normal", both, {.log = true}).quantiles[0].upper);
  EXPECT_EQ(upper.quantiles[0].lower, 0);
  EXPECT_EQ(upper.params["scale"].lower, 0);
  EXPECT_EQ(upper.params["loc"].lower, -INFINITY);
}

// The draws of xi are nearly normal, so the prior acts as in the normal formula.
TEST(ShapePrior, WeighsAgainstTheData) {
  const Sample sample(samples::ideal(model("gev(xi=0.1)"), 150));
  const auto sd_of = [](const Estimate& xi) { return (*xi.upper - *xi.lower) / 3.92; };
  const Estimate plain = inference_of(sample, "gev", {}).params["xi"];
  const Estimate both =
      inference_of(sample, "gev", {.shape_prior = ShapePrior{0, sd_of(plain)}}).params["xi"];
  EXPECT_NEAR(*both.corrected, *plain.corrected / 2, 0.005);
  EXPECT_NEAR(sd_of(both) * std::numbers::sqrt2 / sd_of(plain), 1, 0.08);
  EXPECT_ERROR(inference_of(sample, "gev", {.shape_prior = ShapePrior{2, 0.01}}), "contradict");
}

TEST(Levels, NeverFallAsThePeriodGrows) {
  for (const auto& [file, name, trim] :
       {std::tuple("beta_crossing_levels", "beta", 0.2), {"gpd_open_median", "gpd", 0.0}}) {
    for (const Method intervals : {Method::efficient, Method::wasserstein}) {
      const InferenceOptions options{
          .return_periods = {1.01, 1.1, 1.5, 2, 3, 5, 10, 20, 50, 100, 1e3, 1e4, 1e6},
          .draws = 499,
          .intervals = intervals};
      const auto levels = inference_of(samples::of_case(file), name, options,
                                       {.fixed = {{"loc", 0}}, .trim = {trim, 0}})
                              .quantiles;
      for (const auto part : {&Estimate::corrected, &Estimate::lower, &Estimate::upper}) {
        EXPECT_TRUE(std::ranges::is_sorted(
            levels, {}, [&](const Estimate& each) { return (each.*part).value(); }))
            << file << name_of(intervals);
      }
    }
  }
}

TEST(TestOfFit, AtALimitIsThatOfTheLimitingFamily) {
  for (const Method intervals : {Method::efficient, Method::wasserstein}) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      EXPECT_LE(*inference_of(Sample(model("student_t(df=4)").draw(1000, seed)), "beta",
                              {.draws = 99, .intervals = intervals})
                     .p_value,
                0.05);
    }
  }
}

TEST(BatchIntervals, AgreeWithSingleInferences) {
  using enum BatchIntervals::Part;
  constexpr std::size_t series = 100;
  constexpr std::size_t length = 40;
  const InferenceOptions options{.quantiles = {0.05, 0.99}, .draws = 199};
  for (const auto& [name, fitting] : {std::pair("gev", FitOptions{}),
                                      {"gumbel", {.fixed = {{"scale", 2}}}},
                                      {"weibull", {.fixed = {{"loc", 0}}}},
                                      {"gev", {.trim = {0.1, 0}, .log = true}}}) {
    Values values = model("weibull(c=1.5,scale=3)").draw(series * length);
    std::fill_n(values.begin(), 8, 1.0);  // A long run, which the table leaves to `infer`.
    const Batch batch = fit_many(values, GridLayout{series, length}, family(name),
                                 {.fit = fitting, .intervals = options});
    for (std::size_t i = 0; i < 5; ++i) {
      SCOPED_TRACE(name + std::to_string(i));
      const Inference single = inference_of(Sample(std::span(values).subspan(i * length, length)),
                                            name, options, fitting);
      EXPECT_NEAR(batch.p_value[i], *single.p_value, 0.04);
      for (std::size_t k = 0; k < 2; ++k) {
        const Estimate& expected = single.quantiles[k];
        const auto found = [&](BatchIntervals::Part part) {
          return batch.intervals->figures(single.params.size() + 2 + k, part)[i];
        };
        const double noise = 0.03 * (*expected.upper - *expected.lower);
        EXPECT_NEAR(found(estimate), expected.estimate, 1e-4 * noise);
        EXPECT_NEAR(std::fmax(found(standard_error), 0), expected.standard_error.value_or(0),
                    1e-5 * noise + 1e-6);
        EXPECT_NEAR(found(corrected), *expected.corrected, noise);
        EXPECT_NEAR(found(lower), *expected.lower, noise);
        EXPECT_NEAR(found(upper), *expected.upper, noise);
      }
    }
  }
}

}  // namespace
}  // namespace wasserfit
