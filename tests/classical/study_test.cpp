#include "wasserfit/study.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "errors.hpp"

namespace wasserfit {
namespace {

using std::numbers::pi;

StudyRow only_theory(std::string_view model, StudyOptions options = {}) {
  options.n = {50};
  options.methods = {Method::wasserstein};
  options.repetitions = 2;
  options.draws = 0;
  return study(parse_model(model), options).at(0);
}

TEST(Study, NormalAgreesWithExactResults) {
  const auto rows =
      study(parse_model("normal(loc=5, scale=2)"), {.n = {10}, .repetitions = 1000, .draws = 39});
  ASSERT_EQ(rows.size(), 5);
  for (const StudyRow& row : rows) {
    EXPECT_EQ(row.failures, 0);
    EXPECT_NEAR(*row.quantities["loc"].n_variance, 4, 0.55);
    EXPECT_NEAR(*row.quantities["sd"].cramer_rao, 2, 1e-4);
    EXPECT_GE(*row.mean_cost, *rows[0].mean_cost);
    EXPECT_EQ(row.quantities["sd"].coverage.has_value(), row.method != Method::score);
  }
  const Performance& quantile = rows[0].quantities["quantile"];
  EXPECT_NEAR(*quantile.truth, 5 + 2 * 2.326347874, 1e-8);
  EXPECT_NEAR(*quantile.theory, 4 + 2 * 2.326347874 * 2.326347874, 1e-4);
  EXPECT_NEAR(*quantile.coverage, 0.95, 0.021);
  EXPECT_NEAR(*quantile.corrected_below, 0.5, 0.05);
  EXPECT_GT(*quantile.below, 0.6);
  EXPECT_NEAR(*rows[0].rejected, 0.05, 0.021);
  // The mean of s is sqrt(2 / n) Gamma(n / 2) / Gamma((n - 1) / 2); L-moments have no bias.
  const Performance& sd = rows[2].quantities["sd"];
  EXPECT_NEAR(*sd.bias, 2 * (std::sqrt(0.2) * 24 / std::tgamma(4.5) - 1), 0.045);
  EXPECT_NEAR(*sd.rmse * *sd.rmse, *sd.bias * *sd.bias + *sd.n_variance / 10 * 0.999, 1e-12);
  EXPECT_NEAR(*rows[3].quantities["sd"].bias, 0, 0.045);
}

TEST(Study, CramerRaoBoundsMatchClosedForms) {
  const auto bound = [](std::string_view model, std::string_view name, const Params& fixed = {}) {
    return only_theory(model, {.fixed = fixed}).quantities[name].cramer_rao.value_or(-1);
  };
  EXPECT_NEAR(bound("logistic", "loc"), 3, 1e-4);
  EXPECT_NEAR(bound("logistic", "scale"), 9 / (3 + pi * pi), 1e-4);
  EXPECT_NEAR(bound("laplace(scale=3)", "loc"), 9, 1e-3);
  EXPECT_NEAR(bound("gumbel(loc=1e9)", "scale"), 6 / (pi * pi), 1e-4);
  EXPECT_NEAR(bound("exponential", "mean", {{"loc", 0}}), 1, 1e-4);
  EXPECT_NEAR(bound("weibull(c=0.7)", "c", {{"loc", 0}}), 0.49 * 6 / (pi * pi), 1e-4);
  EXPECT_NEAR(bound("gpd(xi=-0.4)", "xi", {{"loc", 0}}), 0.36, 1e-4);
  EXPECT_NEAR(bound("gamma(a=2.3)", "loc", {{"a", 2.3}, {"scale", 1}}), 0.3, 1e-4);
  for (const char* irregular : {"uniform", "exponential", "gamma(a=2)", "gev(xi=-0.6)"}) {
    EXPECT_EQ(bound(irregular, "scale"), -1) << irregular;
  }
  EXPECT_EQ(bound("normal", "scale", {{"loc", 1}}), -1);
}

TEST(Study, TheoryIsTheFourthMomentFormula) {
  EXPECT_NEAR(*only_theory("uniform(scale=12)").quantities["sd"].theory, 12 * 0.2, 1e-4);
  EXPECT_NEAR(*only_theory("exponential").quantities["sd"].theory, 2, 1e-4);
  EXPECT_FALSE(only_theory("student_t(df=3)").quantities["sd"].theory);
}

TEST(Study, TheoryHoldsForTrimmedAndWrongFits) {
  for (const auto& [model, options] :
       {std::pair{"cauchy", StudyOptions{.trim = {0.2, 0.2}}},
        {"gumbel", StudyOptions{.family = family("normal"), .methods = {Method::wasserstein}}}}) {
    StudyOptions sized = options;
    sized.n = {300};
    sized.draws = 0;
    const auto rows = study(parse_model(model), sized);
    ASSERT_EQ(rows[0].method, Method::wasserstein);
    const Performance& scale = rows[0].quantities["scale"];
    EXPECT_NEAR(*scale.n_variance / scale.theory.value(), 1, 0.15) << model;
    EXPECT_EQ(scale.truth.has_value(), !options.family);
    EXPECT_TRUE(rows[0].quantities["quantile"].bias);
  }
}

TEST(Study, CountsFailuresAndIgnoresThreads) {
  const Member truth = parse_model("weibull(c=1.2)");
  StudyOptions options{.n = {12, 20}, .repetitions = 12, .draws = 0};
  const auto rows = study(truth, options, {.threads = 1});
  ASSERT_EQ(rows.size(), 8);
  EXPECT_EQ(rows[1].method, Method::mle);
  EXPECT_GT(rows[1].failures, 0);
  options.n = {20};
  EXPECT_EQ(study(truth, options, {.threads = 3})[0].quantities["c"].rmse,
            rows[4].quantities["c"].rmse);
  options.seed = 1;
  EXPECT_NE(study(truth, options)[0].mean_cost, rows[3].mean_cost);
}

TEST(Study, RefusesBadRequests) {
  const Member gev = parse_model("gev(xi=0.1)");
  EXPECT_ERROR(study(gev, {.n = {}}), "`n`");
  EXPECT_ERROR(study(gev, {.n = {1}}), "`n`");
  EXPECT_ERROR(study(gev, {.n = {10'000'000}}), "limit");
  EXPECT_ERROR(study(gev, {.n = {10'000}, .draws = 200'000}), "`draws`");
  EXPECT_ERROR(study(gev, {.repetitions = 1}), "`repetitions`");
  EXPECT_ERROR(study(gev, {.quantile = 1}), "between 0 and 1");
  EXPECT_ERROR(study(gev, {.methods = {Method::mle, Method::score}}), "not offered");
  EXPECT_ERROR(study(gev, {.fixed = {{"a", 1}}}), "no parameter");
}

}  // namespace
}  // namespace wasserfit
