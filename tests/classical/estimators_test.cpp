#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numbers>

#include "errors.hpp"
#include "wasserfit/fit.hpp"

namespace wasserfit {
namespace {

using Values = std::vector<double>;

Values potomac() {
  std::ifstream file(SOURCE_DIR "/examples/potomac.csv");
  Values flows;
  std::string line;
  std::getline(file, line);
  while (std::getline(file, line)) {
    flows.push_back(std::stod(line.substr(line.find(',') + 1)));
  }
  return flows;
}

Values drawn(std::string_view model, std::size_t n, std::uint64_t seed = 1) {
  return distribution_of(parse_model(model)).draw(n, seed);
}

Fit fit_by(Method method, const Values& x, std::string_view name, const Params& fixed = {}) {
  return fit(Sample(x), family(name), {.fixed = fixed, .method = method});
}

void expect_params(const Fit& found, const Values& expected, double tolerance) {
  ASSERT_EQ(found.params.size(), expected.size());
  auto next = expected.begin();
  for (const auto& [name, value] : found.params) {
    EXPECT_NEAR(value, *next, tolerance * std::abs(*next)) << found.model.name() << " " << name;
    ++next;
  }
}

double log_likelihood(const Distribution& distribution, const Values& x) {
  double sum = 0;
  for (const double value : x) {
    sum += distribution.log_density(value);
  }
  return sum;
}

TEST(Score, IsTheSampleMeanAndSd) {
  const Values x = potomac();
  const Fit score = fit_by(Method::score, x, "gev", {{"xi", 0.1}});
  const Fit nearest = fit_by(Method::wasserstein, x, "gev", {{"xi", 0.1}});
  EXPECT_NEAR(score.mean / Sample(x).mean(), 1, 1e-14);
  EXPECT_NEAR(score.sd / Sample(x).sd(), 1, 1e-14);
  EXPECT_NEAR(std::pow(score.sd, 2) - std::pow(nearest.sd, 2), std::pow(nearest.distance, 2), 1e-3);
  expect_params(fit_by(Method::score, {1, 7}, "normal", {{"loc", 0}}), {0, 5}, 1e-15);
  expect_params(fit_by(Method::score, {1, 7}, "exponential", {{"scale", 3}}), {1, 3}, 1e-15);
}

// The roots of the likelihood equations, by mpmath at 30 digits.
TEST(Likelihood, MatchesReferenceValues) {
  const Values x = potomac();
  expect_params(fit_by(Method::mle, x, "gev"), {0.1907692558, 87535.74862, 42499.24804}, 1e-6);
  expect_params(fit_by(Method::mle, x, "gamma"), {2.020210372, 24885.60501, 48046.20991}, 1e-6);
  expect_params(fit_by(Method::mle, x, "weibull"), {1.369494215, 27112.21886, 104098.3254}, 1e-6);
  expect_params(fit_by(Method::mle, x, "lognormal"), {0.5755525338, 7166.738421, 96893.45945},
                1e-6);
  expect_params(fit_by(Method::mle, x, "logistic"), {110655.672, 35141.56545}, 1e-6);
}

TEST(Likelihood, ClosedForms) {
  const Values x{1, 2, 4, 9};
  expect_params(fit_by(Method::mle, x, "normal"), {4, std::sqrt(9.5)}, 1e-15);
  expect_params(fit_by(Method::mle, x, "uniform"), {1, 8}, 0);
  expect_params(fit_by(Method::mle, x, "uniform", {{"scale", 12}}), {-1, 12}, 0);
  expect_params(fit_by(Method::mle, x, "exponential"), {1, 3}, 1e-15);
  expect_params(fit_by(Method::mle, x, "halfnormal"), {1, std::sqrt(18.5)}, 1e-15);
  expect_params(fit_by(Method::mle, x, "laplace"), {3, 2.5}, 1e-15);
  expect_params(fit_by(Method::mle, x, "rayleigh", {{"loc", 0}}), {0, std::sqrt(12.75)}, 1e-8);
  EXPECT_EQ(fit_by(Method::mle, drawn("gpd(xi=0.2, loc=3)", 50), "gpd").params["loc"],
            std::ranges::min(drawn("gpd(xi=0.2, loc=3)", 50)));
}

TEST(Likelihood, LongSampleMatchesTheClosedForm) {
  const Values x = drawn("lognormal(s=1.5)", 40'000);
  Values logs(x.size());
  std::ranges::transform(x, logs.begin(), [](double value) { return std::log(value); });
  expect_params(fit_by(Method::mle, x, "lognormal", {{"loc", 0}}),
                {Sample(logs).sd(), 0, std::exp(Sample(logs).mean())}, 1e-8);
}

TEST(Likelihood, IsALocalMaximum) {
  struct Case {
    const char* name;
    Values x;
    Params fixed = {};
  };
  const Values outlier{0, 1, 2, 3, 4, 1e12};
  for (const auto& [name, x, fixed] :
       {Case{"gev", drawn("gev(xi=1.2)", 100)},
        {"gev", drawn("gev(xi=-0.6)", 100)},
        {"gpd", drawn("gpd(xi=-0.3)", 100), {{"loc", 0}}},
        {"gamma", drawn("gamma(a=0.1)", 100), {{"loc", 0}}},
        {"gamma", drawn("gamma(a=3)", 100), {{"scale", 1}}},
        {"pearson3", drawn("pearson3(skew=-1)", 100)},
        {"student_t", drawn("student_t(df=0.8)", 100)},
        {"loglogistic", drawn("loglogistic(c=3)", 100)},
        {"gennormal", drawn("gennormal(beta=2.5)", 100)},
        {"beta", drawn("beta(a=0.5, b=0.7)", 100), {{"loc", 0}, {"scale", 1}}},
        {"gumbel_min", drawn("normal", 100)},
        {"cauchy", outlier},
        {"logistic", outlier}}) {
    const Fit found = fit_by(Method::mle, x, name, fixed);
    const double best = log_likelihood(found.distribution, x);
    EXPECT_TRUE(std::isfinite(best)) << name;
    for (const auto& [parameter, value] : found.params) {
      const bool in_units = parameter == "loc" || parameter == "scale";
      for (const double step : {-1e-5, 1e-5}) {
        Params moved = found.params;
        moved.set(parameter, value + step * (in_units ? found.params["scale"] : 1));
        EXPECT_TRUE(fixed.contains(parameter) ||
                    log_likelihood(found.model.distribution(moved), x) < best)
            << name << " " << parameter;
      }
    }
  }
}

TEST(Likelihood, SaysWhereItIsUnbounded) {
  for (const char* model : {"gamma(a=0.5)", "weibull(c=0.6)", "gev(xi=-1.5)", "gpd(xi=-1.5)",
                            "pearson3(skew=-3)", "loglogistic(c=0.6)"}) {
    EXPECT_ERROR(fit_by(Method::mle, drawn(model, 60), parse_model(model).model.name()),
                 "unbounded")
        << model;
  }
  const Values x{0, 1, 3, 7};
  EXPECT_ERROR(fit_by(Method::mle, x, "gamma", {{"a", 0.5}}), "unbounded");
  EXPECT_ERROR(fit_by(Method::mle, x, "gamma", {{"loc", 0}}), "the value 0");
  EXPECT_ERROR(fit_by(Method::mle, {1, 2}, "lognormal"), "unbounded");
  EXPECT_ERROR(fit_by(Method::mle, {0, 1, 1, 1, 1, 1, 2}, "cauchy"), "unbounded");
  EXPECT_ERROR(fit_by(Method::mle, x, "weibull", {{"loc", 0.5}}), "impossible");
  EXPECT_ERROR(fit_by(Method::mle, x, "uniform", {{"scale", 5}}), "impossible");
  EXPECT_ERROR(fit_by(Method::mle, drawn("gennormal(beta=0.6)", 200), "gennormal"), "every value");
}

// From the lmoments3 package, whose shapes are rational approximations.
TEST(LMoments, MatchReferenceValues) {
  const Values x = potomac();
  expect_params(fit_by(Method::lmoments, x, "gumbel"), {91471.80349080, 52800.46084364}, 1e-11);
  expect_params(fit_by(Method::lmoments, x, "exponential"), {48752.07547170, 73196.98113208},
                1e-11);
  expect_params(fit_by(Method::lmoments, x, "gpd"),
                {-0.0389512434787, 47326.5187547, 77529.1784898}, 1e-9);
  expect_params(fit_by(Method::lmoments, x, "gev"), {0.215643773, 86950.7575, 41405.4469}, 1e-5);
  expect_params(fit_by(Method::lmoments, x, "weibull"), {1.04606371, 46410.8804, 76909.1207}, 1e-5);
  expect_params(fit_by(Method::lmoments, x, "pearson3"), {1.89759033, 121949.057, 72364.969}, 3e-5);
}

TEST(LMoments, ClosedForms) {
  // l2 is half the mean difference of a pair.
  const Values x{1, 2, 4, 9};
  const double l2 = 13.0 / 6;
  expect_params(fit_by(Method::lmoments, x, "normal"), {4, l2 / std::numbers::inv_sqrtpi}, 1e-12);
  expect_params(fit_by(Method::lmoments, x, "uniform"), {4 - 3 * l2, 6 * l2}, 1e-12);
  expect_params(fit_by(Method::lmoments, x, "logistic", {{"loc", 0}}), {0, l2}, 1e-12);
  expect_params(fit_by(Method::lmoments, x, "laplace"), {4, l2 / 0.75}, 1e-12);
  expect_params(fit_by(Method::lmoments, x, "exponential", {{"loc", 0}}), {0, 4}, 1e-12);
  const double c = -1 / std::log2(1 - l2 / 4);
  expect_params(fit_by(Method::lmoments, x, "weibull", {{"loc", 0}}),
                {c, 0, 4 / std::tgamma(1 + 1 / c)}, 1e-10);
  // These have l2 = 1.6 and l4 = 0.6: the L-kurtosis 3/8 of Student's t with df = 2.
  expect_params(fit_by(Method::lmoments, {-3.5, -1, 0, 1, 3.5}, "student_t", {{"loc", 0}}),
                {2, 0, 1.6 * 2 * std::numbers::sqrt2 / std::numbers::pi}, 1e-9);
}

TEST(Classical, RunsToALimitingFamilyWithAWarning) {
  for (const Method method : {Method::mle, Method::lmoments}) {
    const Fit found = fit_by(method, drawn("gumbel_min", 80), "gamma");
    ASSERT_FALSE(found.warnings.empty());
    EXPECT_EQ(found.warnings[0].code, "shape_at_limit");
  }
}

TEST(Classical, IsFreeOfUnitsAndHonoursCounts) {
  Values x = drawn("gev(xi=0.1, scale=64)", 40);
  Values counts;
  Values rows;
  for (double& value : x) {
    value = std::round(value);
    counts.push_back(static_cast<double>(1 + counts.size() % 3));
    rows.insert(rows.end(), static_cast<std::size_t>(counts.back()), value);
  }
  for (const Method method : {Method::mle, Method::lmoments}) {
    const Fit plain = fit_by(method, rows, "gev");
    EXPECT_GT(plain.distance, fit_by(Method::wasserstein, rows, "gev").distance);
    for (const auto& [loc, scale] : {std::pair{0.0, 1e-150}, {0.0, 1e150}, {1e12, 1.0}}) {
      Values y = x;
      std::ranges::transform(y, y.begin(), [=](double value) { return loc + scale * value; });
      expect_params(
          fit(Sample(y, {.counts = counts}), family("gev"), {.method = method}),
          {plain.params["xi"], loc + scale * plain.params["loc"], scale * plain.params["scale"]},
          1e-7);
    }
  }
}

TEST(Classical, RefusesWhatIsNotOffered) {
  const Values x{1, 2, 4, 9};
  EXPECT_ERROR(fit_by(Method::score, x, "gev"), "free shape");
  EXPECT_ERROR(fit_by(Method::score, x, "cauchy"), "finite variance");
  EXPECT_ERROR(fit_by(Method::lmoments, x, "cauchy"), "finite mean");
  EXPECT_ERROR(fit_by(Method::lmoments, x, "beta"), "two free shapes");
  EXPECT_ERROR(fit_by(Method::lmoments, x, "gev", {{"scale", 1}}), "fixed scale");
  EXPECT_ERROR(fit_by(Method::lmoments, {1, 2}, "gev"), "at least 3");
  EXPECT_ERROR(fit_by(Method::lmoments, {1, 1, 1, 9}, "gev"), "L-skewness");
  EXPECT_ERROR(fit_by(Method::lmoments, x, "gamma", {{"loc", 3}}), "too low");
  EXPECT_ERROR(fit(Sample(x, {.weights = x}), family("normal"), {.method = Method::lmoments}),
               "`weights`");
  EXPECT_ERROR(check_options(family("normal"), {.trim = {0, 0.1}, .method = Method::mle}),
               "`trim`");
  EXPECT_ERROR(check_options(Family("own", Sample(x)), {.method = Method::mle}), "built-in");
}

}  // namespace
}  // namespace wasserfit
