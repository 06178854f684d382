#include <gmock/gmock.h>

#include <cmath>
#include <fstream>
#include <numeric>
#include <sstream>

#include "errors.hpp"
#include "life_test.hpp"
#include "samples.hpp"

namespace wasserfit {
namespace {

using life_test::hours;
using life_test::running;
using life_test::volts;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;
using Numbers = std::vector<double>;
using Labels = std::vector<std::string>;

/// The 95% point of chi-squared with one degree of freedom.
constexpr double chi_squared = 3.841458820694124;

Regression lives(const char* name, const RegressOptions& options,
                 const Covariate& covariate = volts) {
  return regress(hours, {.censored = running}, {{"v", covariate}}, family(name), options);
}

Numbers counted_from(double first, std::size_t n, double step = 1) {
  Numbers all(n);
  for (std::size_t i = 0; i < n; ++i) {
    all[i] = first + step * static_cast<double>(i);
  }
  return all;
}

Numbers trending(const char* model, std::size_t n) {
  Numbers y = samples::model(model).draw(n, 5);
  std::ranges::transform(y, counted_from(0, n, 0.03), y.begin(), std::plus());
  return y;
}

// From R's survreg, with its profiles solved by uniroot.
TEST(Regress, AgreesWithSurvregOnALifeTest) {
  const Regression weibull = lives("weibull2", {.scale = {"log(v)"}});
  EXPECT_NEAR(weibull.coefficients["log_scale"], 15.623434967846, 1e-6);
  EXPECT_NEAR(weibull.coefficients["log_scale:log(v)"], -3.103333322555, 1e-6);
  EXPECT_NEAR(1 / weibull.coefficients["c"], 0.670434460079, 1e-7);
  EXPECT_NEAR(weibull.loglik, -109.902777067637, 1e-9);
  EXPECT_NEAR(weibull.aic, 6 + 2 * 109.902777067637, 1e-8);
  EXPECT_EQ(weibull.censored, 4);
  EXPECT_NEAR(lives("lognormal2", {.scale = {"log(v)"}}).loglik, -108.318628141098, 1e-9);
  EXPECT_NEAR(lives("normal", {.loc = {"log(v)"}, .log = true}).loglik, -108.318628141098, 1e-9);
  EXPECT_NEAR(lives("loglogistic2", {.scale = {"log(v)"}}).loglik, -108.613943878744, 1e-9);

  const RegressionInference found = infer(weibull, {{{"v", 6.0}}}, {.quantiles = {0.1}});
  const Estimate& power = found.coefficients["log_scale:log(v)"];
  EXPECT_NEAR(*power.standard_error, 0.675276641646, 1e-4);
  EXPECT_NEAR(*power.lower, -4.66153375720, 1e-4);
  EXPECT_NEAR(*power.upper, -1.83313825198, 1e-4);
  EXPECT_NEAR(found.tests.at(0).statistic, 2 * (118.500934700095 - 109.902777067637), 1e-7);
  const Estimate& b10 = found.predictions.at(0).quantiles.at(0);
  EXPECT_NEAR(b10.estimate, 5188.93782345, 0.01);
  EXPECT_NEAR(*b10.lower, 1171.46479035, 0.1);
  EXPECT_NEAR(*b10.upper, 22739.51532289, 2);
  EXPECT_THAT(found.notes, ElementsAre(HasSubstr("v = 6 lies far outside")));
  EXPECT_THAT(infer(weibull, {{{"v", 9.0}}}).notes, IsEmpty());
}

TEST(Regress, IsLeastSquaresForANormal) {
  constexpr std::size_t n = 40;
  const Numbers y = trending("normal", n);
  const Numbers x = counted_from(-19.5, n);
  const double spread = std::inner_product(x.begin(), x.end(), x.begin(), 0.0);
  const double slope = std::inner_product(x.begin(), x.end(), y.begin(), 0.0) / spread;
  const double total = n * std::pow(Sample(y).sd(), 2);
  const double residual = total - slope * slope * spread;

  const Regression line = regress(y, {}, {{"x", x}}, family("normal"), {.loc = {"x"}});
  const RegressionInference found = infer(line);
  EXPECT_NEAR(line.coefficients["loc"], Sample(y).mean(), 1e-8);
  EXPECT_NEAR(line.coefficients["loc:x"], slope, 1e-9);
  EXPECT_NEAR(line.coefficients["log_scale"], std::log(residual / n) / 2, 1e-8);
  EXPECT_NEAR(*found.coefficients["loc:x"].upper,
              slope + std::sqrt(std::expm1(chi_squared / n) * residual / spread), 1e-6);
  const double statistic = n * std::log(total / residual);
  EXPECT_NEAR(found.tests.at(0).p_value, std::erfc(std::sqrt(statistic / 2)), 1e-9);

  const RegressionDiagnostics pictures = diagnose(line, {{"x", 30.0}});
  const QuantileCurves& curves = pictures.curves.at(0);
  EXPECT_THAT(curves.probabilities, ElementsAre(0.1, 0.5, 0.9));
  EXPECT_NEAR(curves.quantiles[1].back(), Sample(y).mean() + 30 * slope, 1e-7);
  EXPECT_THAT(curves.row_lower, Pointwise(DoubleNear(1e-12), y));
  EXPECT_NEAR(Sample(pictures.residuals.observed).sd(), 1, 1e-7);
}

// Each label's scale is its time on test over its failures.
TEST(Regress, GivesTheRatioOfLives) {
  Labels design(6, "new");
  design.resize(18, "earlier");
  Numbers entry(18, 50);
  const Regression fitted =
      regress(hours, {.censored = running, .entry = entry}, {{"design", design}},
              family("exponential1"), {.scale = {"design"}});
  const double ratio = ((14460.0 - 6 * 50) / 3) / ((10060.0 - 12 * 50) / 11);
  const Estimate found = infer(fitted).ratios["design=new"];
  EXPECT_NEAR(found.estimate, ratio, 1e-7);
  EXPECT_NEAR(*found.standard_error, ratio * std::sqrt(1.0 / 3 + 1.0 / 11), 1e-3);
  EXPECT_TRUE(fitted.truncated);
  EXPECT_NEAR(fitted.distribution({{"design", "new"}}).mean(), (14460.0 - 6 * 50) / 3, 1e-4);
  // An exponential forgets its entry.
  EXPECT_NEAR(diagnose(fitted).residuals.observed.front(), (95.0 - 50) / (9460.0 / 11), 1e-7);
  EXPECT_EQ(infer(lives("weibull2", {.scale = {"labels(v)"}})).tests.at(0).degrees_of_freedom, 2);
}

TEST(Regress, MeasuresLabelsFromTheFirstInTheGivenOrder) {
  Labels design(6, "new");
  design.resize(18, "earlier");
  const Regression fitted =
      lives("exponential1", {.scale = {"v"}, .label_order = {{"v", {"unseen", "new"}}}}, design);
  EXPECT_THAT(fitted.terms.at(0).labels, ElementsAre("new", "earlier"));
  EXPECT_NEAR(infer(fitted).ratios["v=earlier"].estimate, (10060.0 / 11) / (14460.0 / 3), 1e-7);
  EXPECT_NEAR(fitted.distribution({{"v", "new"}}).mean(), 14460.0 / 3, 1e-4);
}

TEST(Regress, IgnoresUnitsAndOrigins) {
  const auto level = [](double first, double step, double unit, double offset) {
    Numbers y = trending("gev(xi=0.1)", 60);
    std::ranges::transform(y, y.begin(), [&](double value) { return offset + unit * value; });
    const Regression fitted = regress(y, {}, {{"t", counted_from(first, 60, step)}}, family("gev"),
                                      {.loc = {"t"}, .scale = {"t"}});
    const Estimate found = infer(fitted, {{{"t", first + 70 * step}}}, {.return_periods = {100}})
                               .predictions[0]
                               .quantiles[0];
    return Numbers{(found.estimate - offset) / unit, (*found.lower - offset) / unit,
                   (*found.upper - offset) / unit, fitted.loglik + 60 * std::log(unit)};
  };
  const Numbers plain = level(0, 1, 1, 0);
  EXPECT_THAT(level(1961, 1, 1e-9, 0), Pointwise(DoubleNear(2e-4), plain));
  EXPECT_THAT(level(1.7e9, -60, 1e3, 1e9), Pointwise(DoubleNear(2e-4), plain));
}

TEST(Regress, ReadsBackWhole) {
  const Regression fitted = lives("weibull2", {.scale = {"labels(v)"}});
  const RegressionInference found =
      infer(fitted, {{{"v", "15"}}}, {.at = {500}, .side = Side::lower});
  for (const Record& record : {record_of(fitted, found, {.column = "h"}), record_of(fitted)}) {
    const SavedRegression saved = read_regression(parse_json(to_json(record)));
    EXPECT_EQ(saved.regression.distribution({{"v", 22.0}}).quantile(0.1),
              fitted.distribution({{"v", "22"}}).quantile(0.1));
    EXPECT_EQ(parse_json(to_json(record_of(saved))), parse_json(to_json(record)));
    EXPECT_ERROR(infer(saved.regression), "holds no data");
    EXPECT_ERROR(read_fit(record), "is a regression");
  }
  Record damaged = record_of(fitted);
  damaged.set("terms", record_of(lives("weibull2", {.scale = {"v"}}))["terms"]);
  EXPECT_ERROR(read_regression(damaged), "damaged");
}

// The contour reaches the normal, whose slopes are those of least squares.
TEST(Regress, ASlopeSettlesWhereTheShapeRunsOff) {
  const Numbers x = counted_from(0, 50);
  Numbers y = samples::ideal(samples::model("student_t(df=5)"), 50);
  const Numbers sorted = y;
  for (std::size_t i = 0; i < y.size(); ++i) {
    y[i] = sorted[(17 * i + 5) % 50] + x[i];
  }
  const auto found = [&](const char* name) {
    return infer(regress(y, {}, {{"x", x}}, family(name), {.loc = {"x"}})).coefficients;
  };
  EXPECT_EQ(found("student_t")["df"].upper, HUGE_VAL);
  EXPECT_NEAR(*found("student_t")["loc:x"].lower, *found("normal")["loc:x"].lower, 0.01);
  EXPECT_NEAR(*found("student_t")["loc:x"].upper, *found("normal")["loc:x"].upper, 0.01);
}

TEST(Regress, ReadsTheFirstStoredVersion) {
  std::ostringstream text;
  text << std::ifstream(SOURCE_DIR "/tests/frozen/regression_v2.json").rdbuf();
  const Record file = parse_json(text.str());
  const SavedRegression saved = read_regression(file);
  const Record again = parse_json(to_json(record_of(saved)));
  for (const auto& [name, field] : file.fields()) {
    EXPECT_TRUE(name == "format_version" || name == "advice" || again[name] == field) << name;
  }
  EXPECT_NEAR(saved.regression.distribution({{"celsius", 105.0}}).quantile(0.1),
              file["quantiles"].list()[0]["estimate"].number(), 1e-6);
}

TEST(Regress, NotesLikelySlips) {
  Numbers stations = volts;
  std::ranges::transform(volts, stations.begin(), [](double v) { return 1'515'000 + v; });
  EXPECT_THAT(infer(lives("weibull2", {.scale = {"v"}}, stations)).notes,
              ElementsAre(HasSubstr("labels(v)")));
  EXPECT_THAT(infer(lives("normal", {.scale = {"v"}, .log = true})).notes,
              ElementsAre(HasSubstr("give them as `loc`")));
  EXPECT_ERROR(lives("exponential", {.scale = {"v"}}), "use exponential1");
}

TEST(Regress, WarnsOfANegativeLife) {
  const Regression line = lives("normal", {.loc = {"v"}});
  EXPECT_EQ(infer(line, {{{"v", 22.0}}}, {.quantiles = {0.01}}).warnings.at(0).code,
            "impossible_values");
}

TEST(Regress, RefusesWhatHasNoAnswer) {
  const auto with = [](std::size_t row, double value) {
    Numbers changed = volts;
    changed[row] = value;
    return changed;
  };
  const RegressOptions linear{.scale = {"v"}};
  EXPECT_ERROR(lives("weibull2", {}), "needs terms");
  EXPECT_ERROR(lives("weibull2", {.loc = {"v"}}), "give them as `scale`");
  EXPECT_ERROR(lives("gpd", linear), "starts with a jump");
  EXPECT_ERROR(lives("laplace", linear), "has a kink");
  EXPECT_ERROR(lives("weibull2", {.scale = {"w"}}), "no covariate 'w'; there are v");
  EXPECT_ERROR(lives("weibull2", linear, Numbers(18, 3)), "the same in every row");
  EXPECT_ERROR(lives("weibull2", linear, Numbers(17, 3)), "18 values but 17");
  EXPECT_ERROR(lives("weibull2", linear, with(4, NAN)), "at index 4, the covariate v is missing");
  EXPECT_ERROR(lives("weibull2", {.scale = {"log(v)"}}, with(4, 0)), "no logarithm");
  EXPECT_ERROR(lives("weibull2", {.scale = {"labels(v)"}}, with(4, 5)), "'5', no unit has failed");
  EXPECT_ERROR(lives("weibull2", {.scale = {"v", "log(v)", "arrhenius(v)"}}),
               "log_scale:arrhenius(v) is collinear");
  EXPECT_ERROR(lives("weibull2", linear, running), "no clear maximum");
  EXPECT_ERROR(lives("weibull2", {.scale = {"labels(v)"}}, counted_from(0, 18)), "no unit has");
  EXPECT_ERROR(regress(volts, {}, {{"v", volts}}, family("normal"), {.loc = {"v"}}), "exactly");
  EXPECT_ERROR(regress(running, {}, {{"v", volts}}, family("weibull2"), linear),
               "0 is not above 0");
  EXPECT_ERROR(regress(trending("uniform", 200), {}, {{"v", counted_from(0, 200)}},
                       family("student_t"), {.loc = {"v"}}),
               "use its limit, normal");

  const Regression fitted = lives("weibull2", linear);
  EXPECT_ERROR(infer(fitted, {}, {.quantiles = {0.1}}), "with `given`");
  EXPECT_ERROR(infer(fitted, {{{"w", 1.0}}}), "names 'w'");
  EXPECT_ERROR(infer(fitted, {{{"v", "high"}}}), "not a number");
  EXPECT_ERROR(infer(fitted, {{{"v", 1e9}}}), "overflows");
}

}  // namespace
}  // namespace wasserfit
