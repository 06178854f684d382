#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <sstream>

#include "samples.hpp"

namespace wasserfit {
namespace {

using samples::model;

// Michelson's pearson3 row, where doubles lose digits at a gamma shape of 74,000, is from mpmath.
TEST(Fit, MatchesAnIndependentImplementation) {
  const auto rows = samples::rows("tests/estimation/expected.tsv");
  for (const auto& cells : rows) {
    SCOPED_TRACE(cells[0] + " " + cells[2]);
    const auto params_in = [&](std::size_t i) {
      return cells[i].empty() ? Params{} : parse_params(cells[i]);
    };
    const Fit result =
        fit(Sample(samples::column(cells[0])), family(cells[2]), {.fixed = params_in(3)});
    const double digits = cells[4].empty() ? 1e-10 : 1e-4;
    for (const auto& [name, value] : params_in(4)) {
      EXPECT_NEAR(result.params[name], value, digits * std::abs(value));
    }
    std::size_t i = 5;
    for (const double found :
         {result.params["loc"], result.params["scale"], result.mean, result.sd}) {
      const double expected = std::stod(cells[i++]);
      EXPECT_NEAR(found, expected, digits * std::max(std::abs(expected), result.sd));
    }
    EXPECT_NEAR(result.distance / std::stod(cells[9]), 1, 1e-8);
  }
  EXPECT_EQ(rows.size(), 41);
}

TEST(Fit, UniformHasTheTextbookCoefficients) {
  // k_i = sqrt(3) (2i - 1 - n) / n^2, and the cells are equally wide.
  EXPECT_THAT(coefficients(model("uniform"), 3),
              testing::Pointwise(testing::DoubleNear(1e-15),
                                 {-2 * std::sqrt(3) / 9, 0.0, 2 * std::sqrt(3) / 9}));
  EXPECT_THAT(partition(model("uniform(loc=1,scale=8)"), 4), testing::ElementsAre(1, 3, 5, 7, 9));
  EXPECT_NEAR(fit(Sample(std::vector{0.0, 1.0}), family("uniform")).params["scale"], 1.5, 1e-15);
}

// NIST's NumAcc4, by its definition: the mean is 10000000.2 and the sample sd 0.1.
TEST(Fit, KeepsTheDigitsOfDataWithALargeOffset) {
  std::vector values{10000000.2};
  for (int i = 0; i < 500; ++i) {
    values.insert(values.end(), {10000000.1, 10000000.3});
  }
  const Fit result = fit(Sample(values), family("normal"));
  EXPECT_DOUBLE_EQ(result.mean, 10000000.2);
  EXPECT_NEAR(std::hypot(result.sd, result.distance) * std::sqrt(1001.0 / 1000), 0.1, 1e-9);
}

TEST(Fit, FollowsShiftsUnitsAndOrder) {
  std::vector<double> values = model("gumbel").draw(90, 3);
  for (double& value : values) {
    value = std::round(value * 1024) / 1024;  // So that a shift by 2^30 is exact.
  }
  std::mt19937_64 engine(3);
  for (const Family& each : families()) {
    if (each.name() == "cauchy" || each.name() == "beta") {
      continue;
    }
    const Fit plain = fit(Sample(values), each);
    const double digits = each.parameters().size() > 2 ? 1e-7 : 1e-13;
    for (const auto& [shift, unit] : {std::pair{0x1p30, 1.0}, {0, 1e-150}, {0, 1e150}}) {
      SCOPED_TRACE(each.name());
      std::vector<double> moved = values;
      std::ranges::shuffle(moved, engine);
      for (double& value : moved) {
        value = (value + shift) * unit;
      }
      const Fit result = fit(Sample(moved), each);
      EXPECT_NEAR(result.mean / unit, plain.mean + shift, 1e-14 * (1 + shift));
      EXPECT_NEAR(result.sd / unit / plain.sd, 1, 1e-13);
      EXPECT_NEAR(result.params["scale"] / unit / plain.params["scale"], 1, digits);
      EXPECT_NEAR(result.distance / unit / plain.distance, 1, 1e-11);
    }
  }
}

TEST(Fit, CountsAreRepeatedRowsAndWeightsAreRelative) {
  const std::vector<double> values = model("exponential").draw(80, 4);
  std::vector<double> counts;
  std::vector<double> weights;
  std::vector<double> rows;
  for (std::size_t i = 0; i < values.size(); ++i) {
    weights.push_back(1e-3 * counts.emplace_back(i % 5));
    rows.insert(rows.end(), i % 5, values[i]);
  }
  for (const char* name : {"uniform", "gumbel", "gev"}) {
    for (const Trim trim : {Trim{}, Trim{0.033, 0.1}}) {
      const Fit repeated = fit(Sample(rows), family(name), {.trim = trim});
      const Fit counted = fit(Sample(values, {.counts = counts}), family(name), {.trim = trim});
      const Fit weighted = fit(Sample(values, {.weights = weights}), family(name), {.trim = trim});
      EXPECT_EQ(counted.n, repeated.n);
      EXPECT_EQ(counted.excluded, repeated.excluded);
      EXPECT_EQ(counted.warnings.size(), repeated.warnings.size());
      for (const Fit* other : {&counted, &weighted}) {
        EXPECT_NEAR(other->sd, repeated.sd, 1e-8);
        EXPECT_NEAR(other->distance, repeated.distance, 1e-12);
      }
    }
  }
}

/// The cost by the midpoint rule, with `fine` points in each cell.
double cost_by_quadrature(const Sample& sample, const Distribution& distribution) {
  constexpr int fine = 3000;
  const auto q = samples::ideal(distribution, fine * static_cast<int>(sample.n()));
  double sum = 0;
  for (std::size_t i = 0; i < q.size(); ++i) {
    sum += std::pow(sample.values()[i / fine] - q[i], 2);
  }
  return sum / static_cast<double>(q.size());
}

TEST(Cost, ObeysPythagorasAndAgreesWithQuadrature) {
  const Sample sample(model("normal").draw(7, 5));
  for (const char* name : {"uniform", "normal", "logistic", "exponential"}) {
    const Fit best = fit(sample, family(name));
    const Distribution other = family(name).distribution({{"loc", 0.4}, {"scale", 1.7}});
    const double expected = cost_by_quadrature(sample, other);
    EXPECT_NEAR(cost(sample, other), expected, 1e-3 * expected);
    EXPECT_NEAR(cost(sample, other),
                std::pow(best.distance, 2) + std::pow(other.mean() - best.mean, 2) +
                    std::pow(other.sd() - best.sd, 2),
                1e-13);
  }
}

TEST(Fit, ShortSeriesInTurnEachGetTheirOwnCoefficients) {
  for (const auto& [name, n] : {std::pair{"normal", 20U},
                                {"normal", 20U},
                                {"normal", 21U},
                                {"gumbel", 21U},
                                {"normal", 128U},
                                {"normal", 129U}}) {
    const Sample sample(model("logistic").draw(n, n));
    const std::vector<double> k = coefficients(model(name), n);
    EXPECT_NEAR(fit(sample, family(name)).sd,
                std::inner_product(k.begin(), k.end(), sample.values().begin(), 0.0), 1e-13);
  }
}

TEST(Fit, AnyFixedSubsetGivesTheLeastCost) {
  const Sample sample(model("weibull(c=1.7,loc=1,scale=3)").draw(60, 6));
  const Params held{{"c", 2}, {"loc", 0.5}, {"scale", 4}};
  for (unsigned subset = 0; subset < 8; ++subset) {
    FitOptions options;
    unsigned bits = subset;
    for (const auto& [name, value] : held) {
      if (std::exchange(bits, bits / 2) % 2 == 1) {
        options.fixed.set(name, value);
      }
    }
    const Fit best = fit(sample, family("weibull"), options);
    const double least = cost(sample, best.distribution);
    EXPECT_NEAR(least, best.distance * best.distance, 1e-13);
    for (const auto& [name, value] : best.params) {
      for (const double step : {-1e-5, 1e-5}) {
        Params moved = best.params;
        moved.set(name, value + step);
        EXPECT_TRUE(options.fixed.contains(name)
                        ? value == held[name]
                        : cost(sample, family("weibull").distribution(moved)) > least)
            << subset << name;
      }
    }
  }
}

/// The scale of the least-squares line of the data on Q0 over a window, summed cell by cell.
double plain_scale(const Sample& sample, const Distribution& base, Trim trim, double base_sd) {
  const auto n = static_cast<double>(sample.n());
  const auto edge = [&](std::size_t i) {
    return std::clamp(static_cast<double>(i) / n, trim.low, 1 - trim.high);
  };
  const double length = 1 - trim.low - trim.high;
  const double start = base.quantile_integral(trim.low);
  const double drift = (base.quantile_integral(1 - trim.high) - start) / length;
  double sum = 0;
  for (std::size_t i = 1; i < sample.n(); ++i) {
    sum -= (sample.values()[i] - sample.values()[i - 1]) *
           (base.quantile_integral(edge(i)) - start - drift * (edge(i) - trim.low));
  }
  return sum / length / (base_sd * base_sd);
}

TEST(Fit, KinksDoNotUpsetThePanelRule) {
  const Sample sample(model("lognormal(s=0.6)").draw(100'000, 7));
  const Trim trim{0.012345, 0.0777};
  // The variance of an exponential between two of its quantiles.
  const auto antiderivative = [](double v, int power) {
    const double x = -std::log(v);
    return v * (power == 1 ? x + 1 : x * x + 2 * x + 2);
  };
  const auto moment = [&](int power) {
    return (antiderivative(1 - trim.low, power) - antiderivative(trim.high, power)) /
           (1 - trim.low - trim.high);
  };
  EXPECT_NEAR(
      fit(sample, family("exponential"), {.trim = trim}).params["scale"],
      plain_scale(sample, model("exponential"), trim, std::sqrt(moment(2) - moment(1) * moment(1))),
      1e-11);

  const Sample reference(model("gumbel").draw(137, 8));
  EXPECT_NEAR(fit(sample, Family("reference", reference)).params["scale"],
              plain_scale(sample, reference, {}, reference.sd()), 1e-11);
}

TEST(Fit, AFamilyFromItsDensityMatchesTheBuiltInOne) {
  const Sample sample(samples::column("examples/potomac.csv"));
  const auto normal = [](double x) { return std::exp(-x * x / 2); };
  const auto gumbel = [](double x) { return std::exp(-x - std::exp(-x)); };
  for (const auto& [name, density] :
       {std::pair<const char*, Distribution::Function>{"normal", normal}, {"gumbel", gumbel}}) {
    const Fit own = fit(sample, Family("own", Distribution::from_density(density)));
    const Fit built_in = fit(sample, family(name));
    EXPECT_NEAR(own.params["loc"] / built_in.params["loc"], 1, 1e-8);
    EXPECT_NEAR(own.params["scale"] / built_in.params["scale"], 1, 1e-8);
    EXPECT_NEAR(own.distance / built_in.distance, 1, 1e-8);
  }
}

TEST(Fit, LogFitsTheLogarithms) {
  std::vector<double> values = samples::column("examples/potomac.csv");
  const Fit logged = fit(Sample(values), family("pearson3"), {.log = true});
  std::ranges::transform(values, values.begin(), [](double x) { return std::log(x); });
  const Fit plain = fit(Sample(values), family("pearson3"));
  EXPECT_EQ(logged.params["skew"], plain.params["skew"]);
  EXPECT_EQ(logged.distance, plain.distance);
  EXPECT_DOUBLE_EQ(logged.distribution.quantile(0.99), std::exp(plain.distribution.quantile(0.99)));
}

TEST(Fit, RefusesWhatItCannotFitAndSaysWhy) {
  const auto attempt = [](const std::vector<double>& values, const char* name,
                          const FitOptions& options = {}) {
    return fit(Sample(values), family(name), options);
  };
  const std::vector values{1.0, 2.0, 2.0, 2.0, 7.0};
  EXPECT_ERROR(attempt({3}, "normal"), "only one value");
  EXPECT_ERROR(attempt({3, 3, 3}, "gev"), "all 3 values are equal");
  EXPECT_ERROR(attempt(values, "normal", {.trim = {0.2, 0.2}}), "trim less");
  EXPECT_ERROR(attempt(values, "normal", {.trim = {0.5, 0.5}}), "under 1");
  EXPECT_ERROR(attempt(values, "cauchy"), "cut both tails");
  EXPECT_ERROR(attempt(values, "cauchy", {.trim = {0, 0.1}}), "cut both tails");
  EXPECT_ERROR(attempt(values, "gev", {.fixed = {{"xi", 0.7}}}), "cut the upper tail");
  EXPECT_ERROR(attempt(values, "gev", {.fixed = {{"c", 0}}}), "it has xi, loc, scale");
  EXPECT_ERROR(attempt(values, "exponential", {.fixed = {{"loc", 50}}}), "drop `fixed`");
  EXPECT_ERROR(attempt(values, "gamma", {.fixed = {{"loc", 50}}}), "drop `fixed`");
  EXPECT_ERROR(check_options(family("cauchy"), {}), "`trim`");
}

}  // namespace
}  // namespace wasserfit
