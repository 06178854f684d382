#include "wasserfit/batch.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "errors.hpp"

namespace wasserfit {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Values = std::vector<double>;
using Indices = std::vector<std::size_t>;

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double inf = std::numeric_limits<double>::infinity();

Values draws(std::string_view model, std::size_t n, std::uint64_t seed = 1) {
  return distribution_of(parse_model(model)).draw(n, seed);
}

/// Series from models of all kinds, so that some fits end at a limit or with warnings.
Values mixed_series(std::size_t series, std::size_t length, bool positive = false) {
  const std::array models{"gev(xi=0.1, loc=10, scale=2)",
                          "lognormal(s=1.5)",
                          "gumbel_min(loc=30)",
                          "uniform(loc=1)",
                          "normal(loc=1e6)",
                          "student_t(df=2.1, loc=500)"};
  Values values;
  for (std::size_t i = 0; i < series; ++i) {
    for (const double x : draws(models[i % models.size()], length, i)) {
      const double value = i % 7 == 3 ? std::ceil(x) : x;
      values.push_back(positive ? value : value - 10);
    }
  }
  return values;
}

unsigned flags_of(const Fit& fit) {
  unsigned flags = 0;
  for (const Warning& warning : fit.warnings) {
    flags |= 1U << (std::ranges::find(warning_codes, warning.code) - warning_codes.begin());
  }
  return flags;
}

void expect_as_single(const Batch& batch, std::size_t i, std::span<const double> values,
                      const Model& model, const BatchOptions& options) {
  SCOPED_TRACE(model.name() + ", series " + std::to_string(i));
  std::optional<Sample> sample;
  std::optional<Fit> single;
  try {
    sample.emplace(values, SampleOptions{options.counts, options.weights, options.nan_policy});
    single = fit(*sample, model, options.fit);
  } catch (const Error& error) {
    EXPECT_EQ(batch.status[i], SeriesStatus::failed);
    EXPECT_EQ(batch.error(i), error.what());
    EXPECT_TRUE(std::isnan(batch.sd[i]));
    return;
  }
  ASSERT_EQ(batch.status[i], SeriesStatus::fitted) << batch.error(i);
  Member member{model, {}, options.fit.log};
  for (const auto& [name, array] : batch.params) {
    member.params.set(name, array[i]);
  }
  // Near a limiting family the parameters trade off, so they are compared by what they describe.
  const Distribution fitted = distribution_of(member);
  const bool trimmed = options.fit.trim.low + options.fit.trim.high > 0;
  const double unit = trimmed ? single->distance / std::sqrt(single->unexplained) : single->sd;
  const double tolerance = 1e-6 * unit;
  const auto unlog = [&](double x) { return options.fit.log ? std::log(x) : x; };
  for (const double p : {0.1, 0.5, 0.9}) {
    EXPECT_NEAR(unlog(fitted.quantile(p)), unlog(single->distribution.quantile(p)), tolerance);
  }
  for (std::size_t k = 0; k < options.quantiles.size(); ++k) {
    EXPECT_NEAR(unlog(batch.quantiles[k][i]),
                unlog(single->distribution.quantile(options.quantiles[k])), tolerance);
  }
  for (std::size_t k = 0; k < options.return_periods.size(); ++k) {
    EXPECT_NEAR(unlog(batch.quantiles[options.quantiles.size() + k][i]),
                unlog(single->distribution.upper_quantile(1 / options.return_periods[k])),
                tolerance);
  }
  if (!trimmed) {
    EXPECT_NEAR(batch.mean[i], single->mean, tolerance);
    EXPECT_NEAR(batch.sd[i], single->sd, tolerance);
  }
  EXPECT_NEAR(batch.distance[i], single->distance, tolerance);
  EXPECT_NEAR(batch.unexplained[i], single->unexplained, 1e-9 * (1 + single->unexplained));
  EXPECT_EQ(batch.n[i], single->n);
  EXPECT_EQ(batch.missing[i], sample->missing());
  EXPECT_EQ(batch.excluded[i], single->excluded);
  EXPECT_EQ(batch.warning_flags[i], flags_of(*single));
}

Batch expect_grid_as_singles(const Values& values, std::size_t length, const Model& model,
                             const BatchOptions& options) {
  const std::size_t series = values.size() / length;
  Batch batch = fit_many(values, GridLayout{series, length}, model, options);
  EXPECT_EQ(batch.size(), series);
  for (std::size_t i = 0; i < series; ++i) {
    const auto part = [&](std::span<const double> all) {
      return all.empty() ? all : all.subspan(i * length, length);
    };
    BatchOptions own = options;
    own.counts = part(options.counts);
    own.weights = part(options.weights);
    expect_as_single(batch, i, part(values), model, own);
  }
  return batch;
}

TEST(FitMany, EqualsSingleFitsForEveryFamily) {
  unsigned raised = 0;
  for (const Family& model : families()) {
    if (model.name() == "cauchy") {
      continue;
    }
    const Values values = mixed_series(model.name() == "beta" ? 1 : 43, 20);
    for (const unsigned flags :
         expect_grid_as_singles(values, 20, model, {.quantiles = {0.95}, .return_periods = {10}})
             .warning_flags) {
      raised |= flags;
    }
  }
  EXPECT_EQ(raised, 0b11111);
}

TEST(FitMany, EqualsSingleFitsAtEveryKindOfLength) {
  for (const std::size_t length : Indices{2, 3, 5, 33, 64, 401}) {
    expect_grid_as_singles(mixed_series(24 + length / 16, length), length, family("gev"), {});
  }
  expect_grid_as_singles(mixed_series(30, 400), 400, family("normal"), {});
  expect_grid_as_singles(mixed_series(5, 3000), 3000, family("normal"), {});
}

TEST(FitMany, EqualsSingleFitsWithOptions) {
  const Values values = mixed_series(26, 25, true);
  const auto check = [&](const char* name, const FitOptions& options) {
    expect_grid_as_singles(values, 25, family(name), {.fit = options, .return_periods = {5}});
  };
  check("weibull", {.fixed = {{"loc", 0}}});
  check("gpd", {.fixed = {{"loc", 5}}});
  check("gev", {.fixed = {{"scale", 1}}});
  check("gev", {.fixed = {{"xi", 0.2}}});
  check("gev", {.log = true});
  check("gumbel", {.log = true, .method = Method::score});
  check("gpd", {.trim = {0.03, 0.1}});
  check("cauchy", {.fixed = {{"loc", 3}}, .trim = {0.08, 0.08}, .log = true});
}

TEST(FitMany, TakesCountsWeightsAndUserModels) {
  const Values values = mixed_series(6, 12);
  Values counts = draws("uniform(scale=4)", values.size());
  expect_grid_as_singles(values, 12, family("gumbel"), {.weights = counts});
  std::ranges::transform(counts, counts.begin(), [](double x) { return std::floor(x); });
  counts[13] = -1;
  expect_grid_as_singles(values, 12, family("gumbel"), {.counts = counts});
  expect_grid_as_singles(values, 12, Family("reference", Sample(draws("gumbel", 30))), {});
  const Model line("line", {{"a", -inf, inf, 0}, {"b", 0, inf, 1}},
                   [](double u, std::span<const double> p) { return p[0] + p[1] * u; });
  expect_grid_as_singles(draws("normal", 24), 12, line, {});
}

TEST(FitMany, UniformHasItsClosedForm) {
  // For 1, 2, .., n in any order, sigma = (n^2 - 1) / (n sqrt(12)).
  Values values;
  for (int i = 0; i < 9 * 11; ++i) {
    values.push_back(1 + (i * (1 + i / 11)) % 11);
  }
  const Batch batch = fit_many(values, GridLayout{9, 11}, family("uniform"));
  EXPECT_THAT(batch.mean, testing::Each(testing::DoubleNear(6, 1e-14)));
  EXPECT_THAT(batch.sd, testing::Each(testing::DoubleNear(120 / (11 * std::sqrt(12)), 1e-14)));
}

TEST(FitMany, LayoutsAndThreadsAgree) {
  constexpr std::size_t series = 700;
  constexpr std::size_t length = 15;
  Values rows = draws("gev(xi=0.1)", series * length);
  for (std::size_t i = 0; i < rows.size(); i += 1 + i % 23) {
    rows[i] = nan;
  }
  Values columns(rows.size());
  Indices labels(rows.size());
  Indices offsets{0};
  for (std::size_t i = 0; i < series; ++i) {
    offsets.push_back((i + 1) * length);
    for (std::size_t j = 0; j < length; ++j) {
      columns[j * series + i] = rows[i * length + j];
      labels[j * series + i] = i;
    }
  }
  const Family& gev = family("gev");
  const Batch batch = fit_many(rows, GridLayout{series, length}, gev, {}, {.threads = 1});
  for (std::size_t i = 0; i < series; i += 13) {
    expect_as_single(batch, i, std::span(rows).subspan(i * length, length), gev, {});
  }
  for (const Batch& other :
       {fit_many(rows, RaggedLayout{offsets}, gev, {}, {.threads = 3}),
        fit_many(columns, GridLayout{series, length, 1, series}, gev, {}, {.threads = 2}),
        fit_many(columns, GroupLayout{series, labels}, gev)}) {
    EXPECT_EQ(other.params["xi"], batch.params["xi"]);
    EXPECT_EQ(other.sd, batch.sd);
    EXPECT_EQ(other.missing, batch.missing);
  }
}

TEST(FitMany, ABadSeriesStopsNoOther) {
  Values values = draws("gumbel(loc=9)", 120);
  const auto set = [&](std::size_t series, std::initializer_list<double> items) {
    std::ranges::copy(items, &values[4 * series]);
  };
  set(0, {2, 2, 2, 2});
  set(1, {1, inf, 2, 3});
  set(2, {nan, 1, nan, nan});
  set(3, {-1e308, 0, 1, 1e308});
  set(4, {1e-200, 2e-200, 4e-200, 9e-200});
  set(5, {1e200, 2e200, 4e200, 9e200});
  set(6, {0, 1, nan, 3});
  set(7, {2, 2, 2, 2});
  const Family& gev = family("gev");
  expect_grid_as_singles(values, 4, gev, {.fit = {.log = true}});
  expect_grid_as_singles(values, 4, gev, {.nan_policy = NanPolicy::raise});
  EXPECT_EQ(expect_grid_as_singles(values, 4, gev, {}).errors.size(), 5);

  const Batch batch = fit_many(Values{nan, nan, 1, 1, 2}, RaggedLayout{Indices{0, 0, 2, 4}}, gev);
  EXPECT_THAT(batch.status,
              ElementsAre(SeriesStatus::empty, SeriesStatus::empty, SeriesStatus::failed));
  EXPECT_THAT(batch.n, ElementsAre(0, 0, 2));
  EXPECT_THAT(batch.missing, ElementsAre(0, 2, 0));
  EXPECT_THAT(batch.error(1), HasSubstr("no values"));
  EXPECT_EQ(fit_many({}, GridLayout{0, 5}, gev).params.size(), 3);
}

TEST(FitMany, KeepsTheSentencesOfWarningsOnRequest) {
  const Values values = mixed_series(26, 20);
  const Family& gpd = family("gpd");
  EXPECT_TRUE(fit_many(values, GridLayout{26, 20}, gpd).warnings.empty());
  Batch batch = fit_many(values, GridLayout{26, 20}, gpd, {.warning_messages = true});
  EXPECT_FALSE(batch.warnings.empty());
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (batch.status[i] != SeriesStatus::fitted) {
      EXPECT_FALSE(batch.warnings.contains(i));
      continue;
    }
    const Fit single = fit(Sample(std::span(values).subspan(20 * i, 20)), gpd);
    EXPECT_TRUE(std::ranges::equal(batch.warnings[i], single.warnings, [](auto& a, auto& b) {
      return a.code == b.code && a.message.starts_with(b.message.substr(0, 20));
    }));
  }
}

TEST(FitMany, InfersAsForASingleSeries) {
  Values values = draws("gev(xi=0.1)", 780);
  std::fill_n(values.begin(), 30, 1);
  const InferenceOptions options{.quantiles = {0.9}, .draws = 99, .seed = 4};
  const Batch batch = fit_many(values, GridLayout{26, 30}, family("gev"), {.inference = options});
  EXPECT_FALSE(batch.inference[0]);
  for (const std::size_t i : Indices{1, 19}) {
    const Sample sample({&values[30 * i], 30});
    const Inference single = infer(sample, fit(sample, family("gev")), options);
    const Inference& batched = batch.inference[i].value();
    EXPECT_NEAR(*batched.quantiles[0].lower, *single.quantiles[0].lower, 1e-5);
    EXPECT_NEAR(*batched.params["xi"].corrected, *single.params["xi"].corrected, 1e-5);
    EXPECT_EQ(batched.p_value, single.p_value);
  }
}

TEST(FitMany, RefusesBadLayoutsAndOptions) {
  const Values x{1, 2, 3, 4, 5, 6};
  const Family& normal = family("normal");
  const GridLayout grid{2, 3};
  EXPECT_ERROR(fit_many(x, GridLayout{2, 4}, normal), "do not fit");
  EXPECT_ERROR(fit_many(x, GridLayout{3, 2, std::size_t{1} << 63, 1}, normal), "do not fit");
  EXPECT_ERROR(fit_many(x, GridLayout{std::size_t{1} << 40, 0}, normal), "limit is 1e9");
  EXPECT_ERROR(fit_many(x, RaggedLayout{}, normal), "offsets");
  EXPECT_ERROR(fit_many(x, RaggedLayout{Indices{0, 7}}, normal), "offsets");
  EXPECT_ERROR(fit_many(x, RaggedLayout{Indices{3, 2}}, normal), "offsets");
  EXPECT_ERROR(fit_many(x, GroupLayout{2, Indices{0, 1}}, normal), "6 values but 2");
  EXPECT_ERROR(fit_many(x, GroupLayout{2, Indices{0, 1, 2, 0, 0, 0}}, normal), "label 2");
  EXPECT_ERROR(fit_many(x, grid, normal, {.counts = Values{1}}), "6 values but 1");
  EXPECT_ERROR(fit_many(x, grid, normal, {.counts = x, .weights = x}), "not both");
  EXPECT_ERROR(fit_many(x, grid, normal, {.quantiles = {1}}), "`quantiles`");
  EXPECT_ERROR(fit_many(x, grid, normal, {.fit = {.fixed = {{"xi", 0}}}}), "no parameter");
  EXPECT_ERROR(fit_many(x, grid, family("cauchy")), "no finite variance");
}

TEST(FitMany, ReportsProgressAndCanBeStopped) {
  const Values values = draws("normal", 15'000);
  const GridLayout grid{3000, 5};
  Values shares;
  fit_many(values, grid, family("normal"), {},
           {.threads = 1, .progress = [&](double share) { shares.push_back(share); }});
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_THAT(shares.back(), testing::AllOf(testing::Gt(0.5), testing::Le(1)));

  std::stop_source source;
  const auto stop_midway = [&](double share) { return share > 0.3 && source.request_stop(); };
  EXPECT_THROW(fit_many(values, grid, family("normal"), {},
                        {.threads = 1, .stop = source.get_token(), .progress = stop_midway}),
               Cancelled);
}

}  // namespace
}  // namespace wasserfit
