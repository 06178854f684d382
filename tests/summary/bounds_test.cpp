#include <gmock/gmock.h>

#include <functional>

#include "summary/streams.hpp"
#include "wasserfit/geometry.hpp"
#include "wasserfit/rank.hpp"

namespace wasserfit::streams {
namespace {

struct Stream {
  const char* name;
  /// One with a free shape, besides the normal.
  const char* family;
  std::function<double(double z, std::size_t i)> value;
  /// The widest bounds that are accepted, relatively.
  double width = 1e-6;
};

void PrintTo(const Stream& stream, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << stream.name;
}

const std::vector<Stream> all_streams{
    {"straddling", "gev", [](double z, std::size_t) { return z; }},
    {"lognormal", "lognormal", [](double z, std::size_t) { return std::exp(z); }},
    {"offset", "weibull", [](double z, std::size_t) { return 1e9 + z; }},
    {"offset_fine", "gev", [](double z, std::size_t) { return -1e9 + z / 50; }},
    {"tied", "gev", [](double z, std::size_t) { return std::round(4 * z) / 10; }},
    {"half_tied", "gpd", [](double z, std::size_t i) { return i % 4 == 0 ? 0.1 : std::exp(z); }},
    {"heavy", "gpd", [](double z, std::size_t) { return std::sinh(z * z * z / 6); }},
    {"bounded", "gev", [](double z, std::size_t) { return 2 + std::erf(z); }},
    {"strays", "gev",
     [](double z, std::size_t i) { return i % 100 > 1 ? 50 + z : 1e-300 * z * double(i % 2); }},
    {"offset_strays", "gev",
     [](double z, std::size_t i) { return i % 1000 > 1 ? 1e9 + z : 1e-300 * double(i % 2); }},
    {"outlier", "gev", [](double z, std::size_t i) { return i == 777 ? 1e100 : z; }},
    {"tiny", "gev", [](double z, std::size_t) { return 1e-300 * z; }},
    // Most buckets go to magnitudes that do not matter, so the bounds are wide, but they hold.
    {"every_magnitude", "gev",
     [](double z, std::size_t i) { return i % 5 == 0 ? z : std::ldexp(z, -int(i % 997)); }, 1e-5},
};

Values values_of(const Stream& stream, std::uint64_t seed) {
  std::size_t i = 0;
  return transformed(normal(many, seed), [&](double z) { return stream.value(z, i++); });
}

void expect_inside(double exact, const Fit& summarised, double width) {
  ASSERT_TRUE(summarised.sd_bounds);
  const auto [low, high] = *summarised.sd_bounds;
  EXPECT_LE(low, exact);
  EXPECT_GE(high, exact);
  EXPECT_LE(high - low, width * low);
}

class SummaryBounds : public testing::TestWithParam<Stream> {};

TEST_P(SummaryBounds, HoldTheExactSdInAnyOrderAndSplit) {
  const Stream& stream = GetParam();
  const Values drawn = values_of(stream, 5);
  const Sample sample(drawn);
  const Values sorted(sample.values().begin(), sample.values().end());
  const Values reversed(sorted.rbegin(), sorted.rend());
  const std::array exact{fit(sample, family("normal")), fit(sample, family(stream.family))};
  std::mt19937_64 engine(std::string_view(stream.name).size());
  for (const Values* values : {&drawn, &sorted, &reversed}) {
    const Sample summary = summarise_in_pieces(*values, engine, values == &drawn ? 2 : 1).sample();
    for (const Fit& truth : exact) {
      const Fit summarised = fit(summary, truth.model);
      expect_inside(truth.sd, summarised, stream.width);
      EXPECT_EQ(summarised.n, many);
      EXPECT_NEAR(summarised.mean, truth.mean, 1e-12 * truth.sd + 4e-16 * std::abs(truth.mean));
      EXPECT_LE(cost(sample, summarised.distribution) / sample.sd() / sample.sd() -
                    std::pow((truth.distance + 2 * *summarised.summary_distance) / sample.sd(), 2),
                1e-6);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Streams, SummaryBounds, testing::ValuesIn(all_streams),
                         testing::PrintToStringParamName());

TEST(SummaryFit, BoundsHoldWithOptions) {
  const Values values = transformed(normal(many, 6), [](double z) { return std::exp(z / 2); });
  const Sample sample(values);
  const Sample summary = summarise(values).sample();
  const auto check = [&](const char* name, const FitOptions& options, double width) {
    SCOPED_TRACE(name);
    expect_inside(fit(sample, family(name), options).sd, fit(summary, family(name), options),
                  width);
  };
  check("beta", {}, 1e-6);
  check("gamma", {.fixed = {{"a", 4}}}, 1e-6);
  check("rayleigh", {.fixed = {{"loc", 0}}}, 1e-6);
  check("normal", {.fixed = {{"scale", 2}}}, 0);
  check("gumbel", {.trim = {0.1, 0.01}}, 1e-3);
  check("exponential", {.fixed = {{"loc", 0}}, .trim = {0, 0.2}}, 1e-3);

  const Fit unbounded = fit(summary, family("gamma"), {.fixed = {{"loc", 0}}});
  EXPECT_FALSE(unbounded.sd_bounds);
  EXPECT_TRUE(unbounded.summary_distance);
  EXPECT_FALSE(fit(sample, family("normal")).summary_distance);
}

TEST(SummaryFit, BoundsHoldWithCountsWeightsAndLogs) {
  const Values values = transformed(normal(many, 7), [](double z) { return std::exp(z); });
  const Values weights = transformed(normal(many, 8), [](double z) { return std::exp(3 * z); });
  const Values counts = transformed(weights, [](double w) { return std::round(10 * w); });
  for (const SampleOptions& options : {SampleOptions{.counts = counts}, {.weights = weights}}) {
    for (const bool log : {false, true}) {
      Summary summary({.log = log});
      summary.update(values, options);
      const Fit exact = fit(Sample(values, options), family("gev"), {.log = log});
      const Fit summarised = fit(summary.sample(), family("gev"));
      expect_inside(exact.sd, summarised, 1e-6);
      EXPECT_EQ(summarised.options.log, log);
      EXPECT_EQ(summarised.n, exact.n);
    }
  }
  EXPECT_THAT(error_of([] { fit(summarise({1, 2}).sample(), family("normal"), {.log = true}); }),
              testing::HasSubstr("not their logarithms"));
}

TEST(SummaryFit, TrimmingRecoversTheBulkFromStraysAndAnOutlier) {
  Values values = transformed(normal(many, 9), [](double z) { return 1e9 + z; });
  std::fill_n(values.begin(), 50, 0);
  std::fill_n(values.begin() + 50, 50, 1e-300);
  values.back() = 1e300;
  const FitOptions options{.trim = {0.01, 0.01}};
  const double exact = fit(Sample(values), family("normal"), options).sd;
  const Fit summarised = fit(summarise(values).sample(), family("normal"), options);
  expect_inside(exact, summarised, 1e-3);
  EXPECT_NEAR(summarised.sd, exact, 1e-7);
}

TEST(SummaryFit, RankingAndDistancesAcceptIt) {
  const Values values = transformed(normal(many, 10), [](double z) { return std::exp(z / 3); });
  const Sample summary = summarise(values).sample();
  const Ranking ranking = rank(summary, {.families = {family("normal"), family("lognormal")}});
  const Candidate& closest = ranking.fits.at(0);
  EXPECT_EQ(closest.family.name(), "lognormal");
  EXPECT_TRUE(closest.fit->sd_bounds);
  EXPECT_NEAR(*closest.inference->mean.standard_error * std::sqrt(many), closest.fit->sd, 1e-3);
  const Distribution other = family("gumbel").distribution();
  EXPECT_NEAR(distance(summary, other), distance(Sample(values), other),
              *closest.fit->summary_distance);
}

TEST(SummaryFit, SummaryDistanceIsTheDistanceFromTheValues) {
  // 0 .. n - 1 above 2^20 fall in pairs, each of whose members is 1/2 from its mean.
  double next = 0x1p20;
  const Values values = transformed(Values(many), [&](double) { return next++; });
  EXPECT_NEAR(*fit(summarise(values).sample(), family("uniform")).summary_distance, 0.5, 1e-12);
  EXPECT_EQ(*fit(summarise({1, 2, 4}).sample(), family("uniform")).summary_distance, 0);
}

}  // namespace
}  // namespace wasserfit::streams
