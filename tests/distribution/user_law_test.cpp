#include <gtest/gtest.h>

#include <cmath>

#include "errors.hpp"
#include "wasserfit/model.hpp"

namespace wasserfit {
namespace {

constexpr double inf = HUGE_VAL;

Distribution builtin(std::string_view model) { return distribution_of(parse_model(model)); }

void expect_same(const Distribution& made, std::string_view model, double tolerance) {
  SCOPED_TRACE(model);
  const Distribution known = builtin(model);
  const double unit = known.sd();
  EXPECT_NEAR(made.mean(), known.mean(), tolerance * unit);
  EXPECT_NEAR(made.sd(), unit, tolerance * unit);
  for (const double p : {1e-6, 0.01, 0.3, 0.5}) {
    const double high = known.upper_quantile(p);
    const double low = known.quantile(p);
    EXPECT_NEAR(made.quantile(p), low, tolerance * (unit + known.mean() - low)) << p;
    EXPECT_NEAR(made.upper_quantile(p), high, tolerance * (unit + std::abs(high - known.mean())))
        << p;
    EXPECT_NEAR(made.quantile_integral(p), known.quantile_integral(p), tolerance * unit) << p;
    EXPECT_NEAR(made.upper_quantile_integral(p), known.upper_quantile_integral(p), tolerance * unit)
        << p;
    EXPECT_NEAR(made.cdf(low), known.cdf(low), tolerance) << p;
    EXPECT_NEAR(made.upper_cdf(high), known.upper_cdf(high), tolerance) << p;
  }
  const double x = known.quantile(0.8);
  EXPECT_NEAR(made.density(x) / known.density(x), 1, 1e-8);
}

Distribution from_density_of(std::string_view model, double lower = -inf, double upper = inf) {
  return Distribution::from_density([known = builtin(model)](double x) { return known.density(x); },
                                    lower, upper);
}

TEST(FromDensity, GivesTheNormalAndTheGumbel) {
  const auto normal = Distribution::from_density([](double x) { return std::exp(-x * x / 2); });
  expect_same(normal, "normal", 1e-9);
  EXPECT_NEAR(normal.kurtosis(), 3, 1e-9);
  EXPECT_TRUE(normal.breakpoints().empty());
  const auto gumbel =
      Distribution::from_density([](double x) { return std::exp(-x) * std::exp(-std::exp(-x)); });
  expect_same(gumbel, "gumbel", 1e-9);
  EXPECT_NEAR(gumbel.skewness(), builtin("gumbel").skewness(), 1e-9);
}

TEST(FromDensity, MayFailWhereItHasDiedOut) {
  const auto strict_gumbel = [](double x) {
    if (x < -709) {
      throw std::overflow_error("as Python's math.exp does");
    }
    return std::exp(-x - std::exp(-x));
  };
  expect_same(Distribution::from_density(strict_gumbel), "gumbel", 1e-9);
  EXPECT_THROW(Distribution::from_density([](double) -> double { throw std::range_error("own"); }),
               std::range_error);
}

TEST(FromDensity, FindsMassAtAnyPlaceAndScale) {
  for (const char* model : {"normal(scale=1e-9)", "normal(scale=1e9)", "normal(loc=1000,scale=3)",
                            "logistic(loc=-3e5,scale=1e3)"}) {
    expect_same(from_density_of(model), model, 1e-9);
  }
  expect_same(from_density_of("normal(loc=500,scale=2)", 0), "normal(loc=500,scale=2)", 1e-9);
  expect_same(from_density_of("normal(loc=7)", -1e4, 1e4), "normal(loc=7)", 1e-9);
}

TEST(FromDensity, TakesPolesKinksAndJumps) {
  expect_same(from_density_of("gamma(a=0.3)", 0), "gamma(a=0.3)", 1e-9);
  expect_same(from_density_of("beta(a=0.5,b=2)", 0, 1), "beta(a=0.5,b=2)", 1e-9);
  expect_same(from_density_of("beta(a=0.5,b=0.5)", 0, 1), "beta(a=0.5,b=0.5)", 1e-8);
  expect_same(from_density_of("gev(xi=-0.5)", -inf, 2), "gev(xi=-0.5)", 1e-9);
  expect_same(from_density_of("laplace(loc=0.3)"), "laplace(loc=0.3)", 1e-9);
  expect_same(from_density_of("uniform(loc=2)", 2, 3), "uniform(loc=2)", 1e-9);
  // Without their bounds, which are then jumps.
  expect_same(from_density_of("uniform(loc=2)"), "uniform(loc=2)", 1e-9);
  expect_same(from_density_of("exponential"), "exponential", 1e-9);
}

TEST(FromDensity, FindsEveryMode) {
  for (const double apart : {8.0, 40.0, 300.0}) {
    const auto made = Distribution::from_density([=](double x) {
      return 3 * std::exp(-x * x / 2) + std::exp(-(x - apart) * (x - apart) / 2);
    });
    EXPECT_NEAR(made.mean(), apart / 4, 1e-9 * apart);
    EXPECT_NEAR(made.sd(), std::sqrt(1 + 3 * apart * apart / 16), 1e-9 * apart);
  }
}

TEST(FromDensity, FollowsHeavyTails) {
  expect_same(from_density_of("student_t(df=2.5)"), "student_t(df=2.5)", 1e-8);
  expect_same(from_density_of("lognormal(s=2)", 0), "lognormal(s=2)", 1e-8);
  EXPECT_EQ(from_density_of("student_t(df=2)").sd(), inf);
  EXPECT_EQ(from_density_of("student_t(df=3.5)").kurtosis(), inf);
  EXPECT_EQ(from_density_of("gpd(xi=1.2)", 0).mean(), inf);
  const auto cauchy = Distribution::from_density([](double x) { return 1 / (1 + x * x); });
  EXPECT_NEAR(cauchy.quantile(0.75), 1, 1e-11);
  EXPECT_TRUE(std::isnan(cauchy.mean()));
}

TEST(FromDensity, RefusesWhatIsNoDensity) {
  const auto flat = [](double) { return 1.0; };
  EXPECT_ERROR(Distribution::from_density({}), "no density");
  EXPECT_ERROR(Distribution::from_density(flat, 1, 1), "must be below");
  EXPECT_ERROR(Distribution::from_density(flat), "integral is inf");
  EXPECT_ERROR(Distribution::from_density([](double x) { return 1 / x; }, 0, 1), "integral is inf");
  EXPECT_ERROR(Distribution::from_density([](double) { return 0.0; }), "integral is 0");
  EXPECT_ERROR(Distribution::from_density([](double x) { return x; }, -1, 1), "negative at");
  EXPECT_ERROR(Distribution::from_density([](double x) { return std::sqrt(x); }, -1, 2),
               "the density is not finite");
  EXPECT_ERROR(Distribution::from_density([](double x) { return 1 + std::sin(1e7 * x); }, 0, 1),
               "cannot be integrated");
}

Distribution from_quantile_of(std::string_view model, bool with_upper) {
  const Distribution known = builtin(model);
  const Distribution::Function upper = [=](double p) { return known.upper_quantile(p); };
  return Distribution::from_quantile([=](double p) { return known.quantile(p); },
                                     with_upper ? upper : nullptr);
}

TEST(FromQuantile, MatchesBuiltinFamilies) {
  for (const char* model : {"normal(loc=1e3)", "gumbel(scale=1e-150)", "uniform", "laplace",
                            "weibull(c=0.5,scale=1e150)"}) {
    expect_same(from_quantile_of(model, true), model, 1e-11);
    expect_same(from_quantile_of(model, false), model, 1e-9);
  }
}

TEST(FromQuantile, FollowsHeavyTails) {
  expect_same(from_quantile_of("gev(xi=0.45)", true), "gev(xi=0.45)", 1e-11);
  expect_same(from_quantile_of("gev(xi=0.2)", false), "gev(xi=0.2)", 1e-8);
  for (const bool with_upper : {true, false}) {
    EXPECT_EQ(from_quantile_of("gpd(xi=0.5)", with_upper).sd(), inf);
    EXPECT_EQ(from_quantile_of("gpd(xi=0.25)", with_upper).kurtosis(), inf);
    EXPECT_EQ(from_quantile_of("gpd(xi=1)", with_upper).mean(), inf);
    EXPECT_TRUE(std::isnan(from_quantile_of("cauchy", with_upper).mean()));
    EXPECT_EQ(from_quantile_of("normal", with_upper).quantile(1), inf);
    EXPECT_NEAR(from_quantile_of("uniform", with_upper).quantile(1), 1, 1e-15);
  }
}

TEST(FromQuantile, FindsKinksAndJumps) {
  const auto kinked = Distribution::from_quantile([](double u) { return std::max(u, 0.3); });
  EXPECT_NEAR(kinked.mean(), 0.545, 1e-12);
  EXPECT_NEAR(kinked.cdf(0.3), 0.3, 1e-14);
  const auto coin = Distribution::from_quantile([](double u) { return u < 0.37 ? 0.0 : 1.0; });
  EXPECT_NEAR(coin.sd(), std::sqrt(0.37 * 0.63), 1e-11);
  EXPECT_NEAR(coin.quantile_integral(0.2), -0.2 * 0.63, 1e-11);
  double nearest = 1;
  for (const double p : coin.breakpoints()) {
    nearest = std::min(nearest, std::abs(p - 0.37));
  }
  EXPECT_LT(nearest, 1e-10);
}

// A jump between a panel's edge and its first node leaves no trace in the panel's values.
TEST(FromQuantile, FindsAJumpAnywhere) {
  for (const double at : {0.5001, 0.49999, 0.7311, 0.999, 1e-5}) {
    const auto coin = Distribution::from_quantile([=](double u) { return u < at ? 0.0 : 1.0; });
    EXPECT_NEAR(coin.mean(), 1 - at, 1e-11) << at;
  }
  const auto die = Distribution::from_quantile([](double u) { return std::floor(50 * u); });
  EXPECT_NEAR(die.sd(), std::sqrt(2499.0 / 12), 1e-9);
}

TEST(FromQuantile, RefusesWhatIsNoQuantileFunction) {
  EXPECT_ERROR(Distribution::from_quantile({}), "no quantile function");
  EXPECT_ERROR(Distribution::from_quantile([](double u) { return -u; }), "must never fall");
  EXPECT_ERROR(Distribution::from_quantile([](double u) { return std::log(u - 0.1); }),
               "not finite");
  EXPECT_ERROR(Distribution::from_quantile([](double u) { return std::floor(3000 * u); }),
               "use a reference sample");
  const auto identity = [](double u) { return u; };
  EXPECT_ERROR(Distribution::from_quantile(identity, identity), "must never fall");
  EXPECT_THROW(Distribution::from_quantile([](double) -> double { throw std::range_error("own"); }),
               std::range_error);
}

TEST(FarTail, AFailingOneIsContinuedByItsTrend) {
  const auto lower = [](double u) { return std::pow(1 - u, -0.25); };
  const std::vector<Distribution::Function> faults{
      [](double) { return NAN; }, [](double) { return 0.0; },
      [](double p) { return std::pow(p / 1e-11, -8); }, [](double) { return 1e248; }};
  for (const auto& fault : faults) {
    const auto pareto = Distribution::from_quantile(
        lower, [&](double p) { return p < 1e-11 ? fault(p) : std::pow(p, -0.25); });
    EXPECT_NEAR(pareto.sd(), std::sqrt(2.0 / 9), 1e-11);
    EXPECT_NEAR(pareto.upper_quantile(1e-40) / 1e10, 1, 1e-9);
  }
}

TEST(FarTail, NoiseIsNotBisected) {
  int calls = 0;
  const auto noisy = [&](double u) {
    ++calls;
    return -std::log1p(-u) * (1 + 1e-11 * std::sin(1e9 * u));
  };
  const auto exponential =
      Distribution::from_quantile(noisy, [&](double p) { return noisy(1 - p); });
  EXPECT_NEAR(exponential.sd(), 1, 1e-9);
  EXPECT_LT(calls, 3000);
}

TEST(Draw, StopsWhenAsked) {
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(builtin("normal").draw(1000, 0, 0, {.stop = source.get_token()}), Cancelled);
}

}  // namespace
}  // namespace wasserfit
