// One parameterised test over all built-in families. A new family needs only its rows in
// reference.tsv, which reference.py writes.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <numbers>
#include <string>
#include <vector>

#include "families/definition.hpp"
#include "wasserfit/fit.hpp"

namespace wasserfit {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
void PrintTo(const Family& each, std::ostream* out) { *out << each.name(); }

namespace {

using detail::epsilon;
using detail::Law;
using detail::Probability;
using detail::Window;

struct Row {
  Probability p;
  double quantile;
  double integral;
  double log_density;
};

struct Reference {
  std::string expression;
  Member member;
  std::array<double, 4> moments;
  std::vector<Row> rows = {};
};

std::vector<Reference> references_of(const Family& wanted) {
  std::ifstream file(SOURCE_DIR "/tests/families/reference.tsv");
  std::vector<Reference> found;
  bool inside = false;
  for (std::string label; file >> label;) {
    std::array<double, 4> cells{};
    for (double& cell : cells) {
      std::string text;
      file >> text;
      cell = std::strtod(text.c_str(), nullptr);
    }
    if (label != "lower" && label != "upper") {
      inside = label.starts_with(wanted.name() + "(");
      if (inside) {
        found.push_back({label, parse_model(label), cells});
      }
    } else if (inside) {
      const auto p = Probability::from_lower(cells[0]);
      found.back().rows.push_back(
          {label == "lower" ? p : p.mirrored(), cells[1], cells[2], cells[3]});
    }
  }
  EXPECT_FALSE(found.empty()) << "reference.tsv has no rows for " << wanted.name();
  return found;
}

/// Within `relative` of a finite value, plus `absolute`; the same as one that is not finite.
testing::AssertionResult agrees(double actual, double expected, double relative,
                                double absolute = 1e-300) {
  const bool same = std::isfinite(expected)
                        ? std::abs(actual - expected) <= relative * std::abs(expected) + absolute
                        : actual == expected || (std::isnan(actual) && std::isnan(expected));
  return same ? testing::AssertionSuccess()
              : testing::AssertionFailure() << actual << " is not " << expected
                                            << "; relative error " << actual / expected - 1;
}

/// The tanh-sinh rule over a window, cut at 1/2, where a symmetric law may have a kink.
double quadrature(Window window, const auto& f) {
  if (window.holds(detail::one_half)) {
    return quadrature({window.from, detail::one_half}, f) +
           quadrature({detail::one_half, window.to}, f);
  }
  constexpr double step = 1.0 / 16;
  double sum = 0;
  for (int i = -94; i <= 94; ++i) {
    const auto share = Probability::from_logit(std::numbers::pi * std::sinh(i * step));
    const Probability p{window.from.lower + share.lower * window.length(),
                        window.to.upper + share.upper * window.length()};
    sum += std::numbers::pi * std::cosh(i * step) * share.lower * share.upper * f(p);
  }
  return sum * step * window.length();
}

/// Shapes across the whole range that a trimmed fit searches, its ends and round values included.
std::vector<Params> shape_grid(const Family& each) {
  const auto& shapes = detail::family_of(each)->shapes;
  std::vector<Params> grid{{}};
  for (const detail::Shape& shape : shapes) {
    std::vector values{shape.domain.lower,
                       shape.range.lower,
                       shape.range.upper,
                       shape.domain.upper,
                       0.5,
                       1.0,
                       2.0,
                       4.0};
    const int steps = shapes.size() == 1 ? 24 : 3;
    const double first = shape.coordinate(shape.range.lower);
    for (int i = 1; i < steps; ++i) {
      values.push_back(shape.at(first + (shape.coordinate(shape.range.upper) - first) * i / steps));
    }
    std::vector<Params> larger;
    for (Params params : grid) {
      for (const double value : values) {
        params.set(shape.name, value);
        larger.push_back(params);
      }
    }
    grid = larger;
  }
  return grid;
}

std::string describe(const Params& params) {
  std::string text;
  for (const auto& [name, value] : params) {
    text += name + "=" + testing::PrintToString(value) + " ";
  }
  return text;
}

class EveryFamily : public testing::TestWithParam<Family> {};

TEST_P(EveryFamily, MatchesMpmathInBothTails) {
  for (const Reference& reference : references_of(GetParam())) {
    const Distribution made = distribution_of(reference.member);
    const double width = made.upper_quantile(0.1) - made.quantile(0.1);
    for (const auto& [p, x, integral, log_density] : reference.rows) {
      const bool lower = p.in_lower_half();
      const std::string where =
          reference.expression + (lower ? " lower " : " upper ") + testing::PrintToString(p.tail());
      const double tolerance = p.tail() < 1e-9 ? 1e-10 : 1e-12;
      // Where the quantile passes through 0, its error is relative to the spread.
      const double floor = p.tail() > 0.05 && made.quantile(0) < 0 ? 1e-13 * width : 1e-300;
      EXPECT_TRUE(
          agrees(lower ? made.quantile(p.lower) : made.upper_quantile(p.upper), x, 1e-12, floor))
          << where;
      if (!std::isnan(integral)) {
        EXPECT_TRUE(
            agrees(lower ? made.quantile_integral(p.lower) : made.upper_quantile_integral(p.upper),
                   integral, tolerance))
            << where;
      }
      // Rounding x to a double moves the tail by this share of itself.
      const double blur = 4 * epsilon * std::abs(x) * std::exp(log_density) / p.tail();
      if (std::abs(x) > 1e-300 && blur < 1e-3) {
        EXPECT_TRUE(agrees(lower ? made.cdf(x) : made.upper_cdf(x), p.tail(), tolerance + blur))
            << where;
        EXPECT_TRUE(agrees(made.log_density(x), log_density, 1e-12, 1e-11 + 100 * blur)) << where;
      }
    }
  }
}

TEST_P(EveryFamily, MomentsMatchMpmath) {
  for (const auto& [expression, member, moments, rows] : references_of(GetParam())) {
    const Distribution made = distribution_of(member);
    EXPECT_TRUE(agrees(made.mean(), moments[0], 1e-13, 1e-14)) << expression;
    EXPECT_TRUE(agrees(made.sd(), moments[1], 1e-13)) << expression;
    EXPECT_TRUE(agrees(made.skewness(), moments[2], 1e-10, 1e-11)) << expression;
    EXPECT_TRUE(agrees(made.kurtosis(), moments[3], 1e-10)) << expression;
  }
}

TEST_P(EveryFamily, QuantileIntegralMatchesQuadrature) {
  for (const Reference& reference : references_of(GetParam())) {
    const Distribution made = distribution_of(reference.member);
    if (!std::isfinite(made.mean())) {
      EXPECT_THROW(made.quantile_integral(0.5), Error);
      continue;
    }
    const Law& law = *made.law();
    const auto deviation = [&](Probability p) { return law.quantile(p) - made.mean(); };
    const double rounding = 4 * epsilon * std::abs(made.mean());
    for (const double tail : {1e-4, 0.3}) {
      const double below = quadrature(Window::trimmed(0, 1 - tail), deviation);
      const auto from = Probability::from_upper(tail);
      const double above = quadrature({from, detail::certain}, deviation);
      EXPECT_TRUE(agrees(made.quantile_integral(1 - (1 - tail)), below, 1e-11, rounding))
          << reference.expression << tail;
      EXPECT_TRUE(agrees(made.upper_quantile_integral(tail), -above, 1e-11, rounding))
          << reference.expression << tail;
    }
    EXPECT_EQ(made.quantile_integral(0), 0);
    EXPECT_EQ(made.quantile_integral(1), 0);
  }
}

bool has_variance(const Member& member, Window window) {
  return detail::heaviness(*detail::family_of(member.model), detail::values_in_order(member.params),
                           window) < 0.5;
}

// Far out, Q's steps shrink or grow by the factor that the stated index gives.
TEST_P(EveryFamily, TailIndicesMatchTheQuantiles) {
  for (const Reference& reference : references_of(GetParam())) {
    const auto values = detail::values_in_order(reference.member.params);
    const auto [lower, upper] = detail::family_of(GetParam())->tails(values);
    const Distribution made = distribution_of(reference.member);
    EXPECT_EQ(std::isfinite(made.sd()), std::max(lower, upper) < 0.5) << reference.expression;
    for (const auto& [index, end] : {std::pair(lower, 0.0), std::pair(upper, 1.0)}) {
      EXPECT_TRUE(index == 0 || std::isinf(made.quantile(end)) == (index > 0))
          << reference.expression;
      const auto far = [&, top = end == 1](double p) {
        return top ? made.upper_quantile(p) : made.quantile(p);
      };
      const double inner = far(1e-7) - far(1e-6);
      const double outer = far(1e-8) - far(1e-7);
      if (std::abs(index) > 0.45 && std::abs(outer) > 1e-12 * std::abs(far(1e-8))) {
        EXPECT_NEAR(std::log10(outer / inner), index, 0.05 * std::abs(index))
            << reference.expression;
      }
    }
  }
}

TEST_P(EveryFamily, WindowsMatchQuadrature) {
  for (const Reference& reference : references_of(GetParam())) {
    const Distribution made = distribution_of(reference.member);
    const Law& law = *made.law();
    for (const Window window :
         {Window::trimmed(0.05, 0.1), Window::trimmed(0, 0.02), Window::trimmed(0.3, 0)}) {
      if (!has_variance(reference.member, window)) {
        continue;
      }
      const auto where = reference.expression + testing::PrintToString(window.from.lower);
      const detail::Restriction seen = law.restricted(window);
      const auto deviation = [&](Probability p) { return law.quantile(p) - seen.mean; };
      const auto squared = [&](Probability p) { return detail::square(deviation(p)); };
      const double tolerance = 1e-11 * seen.sd + 8 * epsilon * std::abs(seen.mean);
      EXPECT_NEAR(quadrature(window, deviation), 0, tolerance) << where;
      EXPECT_NEAR(std::sqrt(quadrature(window, squared) / window.length()), seen.sd, tolerance)
          << where;
      for (const Probability p : {window.at(0.1), window.at(0.8)}) {
        EXPECT_NEAR(quadrature({window.from, p}, deviation) / window.length(), seen.integral(p),
                    tolerance)
            << where;
      }
    }
  }
}

TEST_P(EveryFamily, CdfInvertsTheQuantileAtEveryShape) {
  for (const Params& params : shape_grid(GetParam())) {
    const Distribution made = GetParam().distribution(params);
    const Law& law = *made.law();
    double previous = made.quantile(0);
    for (const double logit :
         {-200.0, -40.0, -12.0, -3.0, -0.5, 0.0, 0.01, 2.0, 9.0, 33.0, 200.0}) {
      const auto p = Probability::from_logit(logit);
      const double x = law.quantile(p);
      const double blur = 1e-14 * std::abs(x) + 1e-300;
      ASSERT_TRUE(std::isinf(x) || x + blur >= previous) << describe(params) << logit;
      previous = x;
      if (std::isfinite(x)) {
        EXPECT_LE(law.cdf(x - blur) - p, 1e-10 * p.tail()) << describe(params) << logit;
        EXPECT_GE(law.cdf(x + blur) - p, -1e-10 * p.tail()) << describe(params) << logit;
        EXPECT_FALSE(std::isnan(made.log_density(x))) << describe(params) << logit;
      }
      if (std::isfinite(made.mean())) {
        const double integral = law.integral(p);
        EXPECT_TRUE(std::isfinite(integral) && integral < 0) << describe(params) << logit;
      }
    }
    EXPECT_GE(made.quantile(1), previous) << describe(params);
  }
}

TEST_P(EveryFamily, HandlesExtremeArguments) {
  for (const Params& params : shape_grid(GetParam())) {
    const Distribution made = GetParam().distribution(params);
    double previous = 0;
    for (const double x : {-detail::infinity, -1e308, -1e30, -1.0, -1e-308, 0.0, 5e-324, 1e-30, 1.0,
                           1e30, 1e308, detail::infinity}) {
      EXPECT_GE(made.cdf(x), previous - epsilon) << describe(params) << x;
      previous = made.cdf(x);
      EXPECT_NEAR(made.cdf(x) + made.upper_cdf(x), 1, 1e-12) << describe(params) << x;
      EXPECT_GE(made.density(x), 0) << describe(params) << x;
    }
    EXPECT_EQ(made.cdf(-detail::infinity), 0) << describe(params);
    EXPECT_EQ(made.upper_cdf(detail::infinity), 0) << describe(params);
    for (const double tiny : {5e-324, 1e-300}) {
      EXPECT_LE(made.quantile(tiny), made.upper_quantile(tiny)) << describe(params);
    }
  }
}

TEST_P(EveryFamily, DrawsFollowTheCdfWithLocAndScale) {
  const auto references = references_of(GetParam());
  Member member = references.at(references.size() / 2).member;
  const Distribution standard = distribution_of(member);
  member.params.set("loc", -7);
  member.params.set("scale", 3);
  const Distribution made = distribution_of(member);
  EXPECT_DOUBLE_EQ(made.quantile(0.9), -7 + 3 * standard.quantile(0.9));
  EXPECT_TRUE(
      agrees(made.density(made.quantile(0.3)), standard.density(standard.quantile(0.3)) / 3, 1e-9));

  auto values = made.draw(1000, 5);
  EXPECT_EQ(values, made.draw(1000, 5));
  EXPECT_NE(values[0], made.draw(1, 6)[0]);
  EXPECT_NE(values[0], made.draw(1, 5, 1)[0]);
  std::ranges::sort(values);
  for (std::size_t i = 50; i < 1000; i += 100) {
    // Kolmogorov's bound at the 0.1% level.
    EXPECT_NEAR(made.cdf(values[i]), static_cast<double>(i) / 1000, 1.95 / std::sqrt(1000));
  }
}

TEST_P(EveryFamily, FitRecoversKnownParametersFromEvenlySpacedQuantiles) {
  constexpr int n = 5000;
  const Trim trim{0.02, 0.02};
  auto references = references_of(GetParam());
  // The steps of a sample bias the extreme shapes, which stand first and last, by more than 1e-3.
  const std::size_t ends = references.size() / 3;
  for (Reference& reference : std::span(references).subspan(ends, references.size() - 2 * ends)) {
    Params& truth = reference.member.params;
    truth.set("loc", 40);
    truth.set("scale", 3);
    const Distribution made = distribution_of(reference.member);
    std::vector<double> values(n);
    std::ranges::generate(values, [&, rank = 0.5]() mutable { return made.quantile(rank++ / n); });
    const Fit found = fit(Sample(values), GetParam(), {.trim = trim});
    for (const auto& [name, value] : truth) {
      EXPECT_TRUE(agrees(found.params[name], value, 1e-3, 1e-3)) << reference.expression << name;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Builtin, EveryFamily, testing::ValuesIn(families()),
                         [](const auto& each) { return each.param.name(); });

}  // namespace
}  // namespace wasserfit
