#include "wasserfit/model.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "errors.hpp"
#include "wasserfit/sample.hpp"

namespace wasserfit {
namespace {

TEST(Registry, FindsAFamilyByEitherNameInAnyCase) {
  for (const Family& each : families()) {
    EXPECT_EQ(family(each.name()).name(), each.name());
    if (!each.scipy_name().empty()) {
      EXPECT_EQ(family(each.scipy_name()).name(), each.name());
    }
    EXPECT_FALSE(each.description().empty());
  }
  EXPECT_EQ(family("GenExtreme").name(), "gev");
  EXPECT_EQ(family("Student-T").name(), "student_t");
}

TEST(Registry, SuggestsTheNearestNames) {
  EXPECT_ERROR(family("weibul"), "nearest are weibull");
  EXPECT_ERROR(family("gumble"), "nearest are gumbel");
  EXPECT_ERROR(family(""), "no family ''");
  EXPECT_ERROR(family(std::string(100'000, 'x')), "no family");
}

// Where two shapes share a tail, the end of one's range needs the other to be light.
TEST(Registry, AllowsAFiniteVarianceAtBothEndsOfEachRange) {
  for (const Family& each : families()) {
    const auto shapes = std::span(each.parameters()).first(each.parameters().size() - 2);
    unsigned finite_above = 0;
    unsigned finite_below = 0;
    bool any_finite = false;
    for (unsigned corner = 0; corner < 1U << shapes.size(); ++corner) {
      Params params;
      for (std::size_t i = 0; i < shapes.size(); ++i) {
        params.set(shapes[i].name, (corner >> i & 1U) != 0 ? shapes[i].upper : shapes[i].lower);
      }
      if (std::isfinite(each.distribution(params).sd())) {
        any_finite = true;
        finite_above |= corner;
        finite_below |= ~corner;
      }
    }
    const unsigned all_shapes = (1U << shapes.size()) - 1;
    EXPECT_EQ(finite_above & finite_below, all_shapes) << each.name();
    EXPECT_EQ(any_finite, each.name() != "cauchy");
  }
}

TEST(Parameters, AreChecked) {
  EXPECT_ERROR(family("gev").distribution(), "needs a value for xi");
  EXPECT_ERROR(family("gev").distribution({{"c", 1}}), "it has xi, loc, scale");
  EXPECT_ERROR(family("normal").distribution({{"scale", 0}}), "must be positive");
  EXPECT_ERROR(family("normal").distribution({{"loc", HUGE_VAL}}), "must be finite");
  // Boost hangs or aborts on these shapes.
  EXPECT_ERROR(family("beta").distribution({{"a", 1e300}, {"b", 1}}), "must lie between");
  EXPECT_ERROR(family("beta").distribution({{"a", NAN}, {"b", 1}}), "must be finite");
}

TEST(Probabilities, AreChecked) {
  const Distribution normal = family("normal").distribution();
  EXPECT_ERROR(normal.quantile(1.5), "between 0 and 1");
  EXPECT_ERROR(normal.upper_quantile_integral(-1e-9), "between 0 and 1");
  EXPECT_TRUE(std::isnan(normal.quantile(NAN)));
  EXPECT_TRUE(std::isnan(normal.cdf(NAN)));
  EXPECT_TRUE(std::isnan(normal.density(NAN)));
}

// Boost's own inverses throw on the first, and are off by 4e-5 on the second.
TEST(Quantiles, HoldAtRoundParameters) {
  // F(x) = sqrt(x) (3 - x) / 2.
  const double x = family("beta").distribution({{"a", 0.5}, {"b", 2}}).quantile(1e-9);
  EXPECT_NEAR(std::sqrt(x) * (3 - x) / 2, 1e-9, 1e-22);
  // F(t) - 1/2 = 3 t / 8 - 5 t^3 / 32 + ...
  const double t = family("student_t").distribution({{"df", 4}}).quantile(0.500001);
  EXPECT_NEAR(3 * t / 8 - 5 * t * t * t / 32, 0.500001 - 0.5, 1e-17);
  // F(x) = 2 asin(sqrt(x)) / pi.
  const Distribution arcsine = family("beta").distribution({{"a", 0.5}, {"b", 0.5}});
  EXPECT_NEAR(arcsine.upper_cdf(1e-18), 1 - 2e-9 / std::numbers::pi, 1e-15);
}

TEST(ParseModel, ReadsAnExpression) {
  const Member member = parse_model(" GEV ( xi = -1e-1, scale=+2 ) ");
  EXPECT_EQ(member.model.name(), "gev");
  EXPECT_EQ(member.params["xi"], -0.1);
  EXPECT_EQ(member.params["loc"], 0);
  EXPECT_EQ(member.params["scale"], 2);
  EXPECT_EQ(parse_model("normal").params["scale"], 1);
  EXPECT_EQ(parse_model("norm()").model.name(), "normal");
  EXPECT_TRUE(parse_params(" ").empty());
}

TEST(ParseModel, RefusesWhatIsMalformed) {
  EXPECT_ERROR(parse_model("normal(loc=1"), "must end with ')'");
  EXPECT_ERROR(parse_model("normal(loc=1)x"), "must end with ')'");
  EXPECT_ERROR(parse_model("normal(1, 2)"), "name=value");
  EXPECT_ERROR(parse_model("normal(loc=1,5)"), "name=value");
  EXPECT_ERROR(parse_model("normal(loc=1,loc=2)"), "given twice");
  EXPECT_ERROR(parse_model("normal(loc=nan)"), "must be finite");
  EXPECT_ERROR(parse_model("normal(" + std::string(2000, ' ') + ")"), "at most 1000");
  for (const std::string value : {"", "1x", "+-1", "1e999", "0x10", "1 2"}) {
    EXPECT_ERROR(parse_params("loc=" + value), "is not a number");
  }
}

TEST(Members, SurviveARoundTrip) {
  Member member = parse_model("normal(loc=1, scale=0.5)");
  member.log = true;
  const Member back = member_of(distribution_of(member)).value();
  EXPECT_TRUE(back.log);
  EXPECT_EQ(back.params["scale"], 0.5);
  EXPECT_FALSE(member_of(Sample(std::vector{1.0, 2.0})));
}

TEST(Members, OfLogarithmsMatchTheirClosedForms) {
  const auto exponentiated = [](std::string_view expression) {
    Member member = parse_model(expression);
    member.log = true;
    return distribution_of(member);
  };
  for (const auto& [logarithm, same] : {std::pair{"normal(scale=0.5)", "lognormal(s=0.5)"},
                                        {"normal(scale=4)", "lognormal(s=4)"},
                                        {"logistic(scale=0.4)", "loglogistic(c=2.5)"},
                                        {"gumbel_min(scale=2)", "weibull(c=0.5)"}}) {
    const Distribution made = exponentiated(logarithm);
    const Distribution known = distribution_of(parse_model(same));
    EXPECT_NEAR(made.mean() / known.mean(), 1, 1e-11) << same;
    EXPECT_NEAR(made.sd() / known.sd(), 1, 1e-11) << same;
    EXPECT_NEAR(made.quantile_integral(0.7) / known.quantile_integral(0.7), 1, 1e-11) << same;
    EXPECT_NEAR(made.cdf(2), known.cdf(2), 1e-14) << same;
    EXPECT_NEAR(made.density(2), known.density(2), 1e-14) << same;
  }
  EXPECT_EQ(exponentiated("logistic(scale=0.6)").sd(), HUGE_VAL);
  EXPECT_EQ(exponentiated("logistic(scale=1.1)").mean(), HUGE_VAL);
  EXPECT_EQ(exponentiated("gev(xi=0.1,scale=0.1)").mean(), HUGE_VAL);
  EXPECT_EQ(exponentiated("student_t(df=30,scale=0.01)").mean(), HUGE_VAL);
}

TEST(OwnFamily, ShiftsAndScalesAReferenceSample) {
  const Family steps("steps", Sample(std::vector{0.0, 1.0, 1.0, 6.0}));
  const Distribution made = steps.distribution({{"loc", 10}, {"scale", 2}});
  EXPECT_EQ(made.quantile(0.5), 12);
  EXPECT_EQ(made.mean(), 14);
  EXPECT_EQ(made.quantile_integral(0.75), -2);
  EXPECT_EQ(made.breakpoints(), (std::vector{0.25, 0.75}));
  EXPECT_ERROR(Family("point", Sample(std::vector{3.0, 3.0})), "needs some spread");
}

TEST(GeneralModel, GivesItsDistributions) {
  const auto power = [](double u, std::span<const double> theta) { return std::pow(u, theta[0]); };
  const Model model("power", {{"k", 0.1, 10}}, power);
  EXPECT_NEAR(model.distribution({{"k", 3}}).mean(), 0.25, 1e-13);
  EXPECT_NEAR(model.distribution({{"k", 3}}).cdf(0.125), 0.5, 1e-14);
  EXPECT_ERROR(model.distribution({{"k", 11}}), "between 0.1 and 10");
  EXPECT_ERROR(model.distribution(), "needs a value for k");
  EXPECT_ERROR(Model("m", {}, power), "at least one parameter");
  EXPECT_ERROR(Model("m", {{"k"}, {"k"}}, power), "named twice");
  EXPECT_ERROR(Model("m", {{"k", 1, 1}}, power), "lower < upper");
  EXPECT_ERROR(Model("m", {{"k", 0, 1, 2}}, power), "start between");
}

}  // namespace
}  // namespace wasserfit
