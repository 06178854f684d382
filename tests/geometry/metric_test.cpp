#include "geometry/support.hpp"

namespace wasserfit::testing {
namespace {

using ::testing::ElementsAre;

const std::vector<const char*> with_shapes{
    "student_t(df=7, scale=2)", "gamma(a=3, scale=2)",     "pearson3(skew=-0.7, scale=2)",
    "lognormal(s=0.4, loc=3)",  "weibull(c=2.5, scale=2)", "gev(xi=0.15, scale=2)",
    "gev(xi=0, scale=2)",       "gpd(xi=-0.2, scale=2)",   "loglogistic(c=6, scale=2)",
    "gennormal(beta=1.5)",      "beta(a=2, b=3, scale=2)"};

Distribution nudged(Member member, const std::string& name, double step) {
  member.params.set(name, member.params[name] + step);
  return distribution_of(member);
}

TEST(Metric, IsTheIdentityInMeanAndSd) {
  std::vector<Member> members;
  for (const Family& each : families()) {
    if (each.parameters().size() == 2 && each.name() != "cauchy") {
      members.push_back({each, {{"loc", 1e9}, {"scale", 1e-150}}});
    }
  }
  members.push_back(
      {Family("own", Distribution::from_quantile([](double u) { return u * u; })), {}});
  members.push_back({Family("reference", Sample(Values{1, 2, 7})), {}});
  for (const char* expression : with_shapes) {
    members.push_back(parse_model(expression));
  }
  for (const Member& member : members) {
    SCOPED_TRACE(member.model.name());
    const auto [names, g] = metric_tensor(member.model, member.params, Coordinates::mean_sd);
    EXPECT_EQ(names.back(), "sd");
    // Shapes are orthogonal to both.
    for (std::size_t i = g.size() - 2; i < g.size(); ++i) {
      for (std::size_t j = 0; j < g.size(); ++j) {
        EXPECT_NEAR(g[i][j], i == j ? 1 : 0, j + 2 < g.size() ? 1e-9 : 1e-12);
      }
    }
  }
}

TEST(Metric, GivesTheSquaredDistanceOfASmallStep) {
  for (const char* expression : with_shapes) {
    const Member member = parse_model(expression);
    const auto [names, g] = metric_tensor(member.model, member.params);
    Member before = member;
    Member after = member;
    const Values step{1e-5, -2e-5, 3e-5, 1e-5};
    double form = 0;
    for (std::size_t i = 0; i < g.size(); ++i) {
      before.params.set(names[i], member.params[names[i]] - step[i] / 2);
      after.params.set(names[i], member.params[names[i]] + step[i] / 2);
      for (std::size_t j = 0; j < g.size(); ++j) {
        form += step[i] * g[i][j] * step[j];
      }
    }
    EXPECT_NEAR(distance(distribution_of(before), distribution_of(after)) / std::sqrt(form), 1,
                1e-7)
        << expression;
  }
}

// The paper's (68): the integral of dF/dtheta_i dF/dtheta_j / p over x, here with x = Q(u).
TEST(Metric, AgreesWithTheFormInCdfAndDensity) {
  for (const char* expression : {"gamma(a=3, scale=2)", "gev(xi=0.1, scale=2)", "weibull(c=2.5)",
                                 "lognormal(s=0.4, loc=3)", "student_t(df=9)"}) {
    const Member member = parse_model(expression);
    const Distribution at = distribution_of(member);
    const auto [names, g] = metric_tensor(member.model, member.params);
    constexpr double h = 1e-7;
    std::vector<Values> sum(3, Values(3));
    for (int k = -140; k <= 140; ++k) {
      const double tail = 1 / (1 + std::exp(std::abs(k) / 4.0));
      const double x = k < 0 ? at.quantile(tail) : at.upper_quantile(tail);
      Values slopes;
      for (const std::string& name : names) {
        const Distribution up = nudged(member, name, h);
        const Distribution down = nudged(member, name, -h);
        const double rise = k < 0 ? up.cdf(x) - down.cdf(x) : down.upper_cdf(x) - up.upper_cdf(x);
        slopes.push_back(rise / (2 * h) / at.density(x));
      }
      for (std::size_t i = 0; i < 9; ++i) {
        sum[i / 3][i % 3] += slopes[i / 3] * slopes[i % 3] * tail * (1 - tail) / 4;
      }
    }
    for (std::size_t i = 0; i < 9; ++i) {
      EXPECT_NEAR(g[i / 3][i % 3], sum[i / 3][i % 3],
                  1e-6 * std::sqrt(g[i / 3][i / 3] * g[i % 3][i % 3]))
          << expression;
    }
  }
}

TEST(Metric, OfAGeneralModel) {
  // Q = m + c u^k, with m on its bound and an unused parameter.
  const Model power(
      "power", {{"m", 0}, {"c", 0}, {"k", 0}, {"unused", 0, 1}},
      [](double u, std::span<const double> t) { return t[0] + t[1] * std::pow(u, t[2]); });
  for (const double c : {3.0, 1e-100, 1e100}) {
    const auto [names, g] = metric_tensor(power, {{"m", 0}, {"c", c}, {"k", 2}, {"unused", 0.5}});
    EXPECT_THAT(names, ElementsAre("m", "c", "k", "unused"));
    EXPECT_NEAR(g[0][0], 1, 1e-8);
    EXPECT_NEAR(g[0][1], 1.0 / 3, 1e-8);
    EXPECT_NEAR(g[1][1], 1.0 / 5, 1e-8);
    EXPECT_NEAR(g[0][2] / c, -1.0 / 9, 1e-8);
    EXPECT_NEAR(g[2][1] / c, -1.0 / 25, 1e-8);
    EXPECT_NEAR(g[2][2] / c / c, 2.0 / 125, 1e-8);
    EXPECT_EQ(g[3][3], 0);
  }
  EXPECT_THAT([&] { metric_tensor(power, {}, Coordinates::mean_sd); }, refuses("general model"));
}

TEST(Metric, HeavyTails) {
  // For the GPD, G(xi, xi) is the mixed derivative of (2 - a - b) / ((1 - a) (1 - b) (1 - a - b)).
  const double xi = 0.45;
  const double r = 1 / (1 - xi);
  const double s = 1 / (1 - 2 * xi);
  const double exact = r * r * (r * r * (1 + s) + 2 * r * s * s + 2 * s * s * s);
  EXPECT_NEAR(metric_tensor(family("gpd"), {{"xi", xi}}).matrix[0][0] / exact, 1, 1e-6);
  EXPECT_THAT([] { metric_tensor(family("gpd"), {{"xi", 0.495}}); }, refuses("heavy"));
  EXPECT_THAT([] { metric_tensor(family("cauchy")); }, refuses("infinite"));
}

}  // namespace
}  // namespace wasserfit::testing
