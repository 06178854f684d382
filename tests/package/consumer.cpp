// A program written for release 1.0.0, which uses every public header of it. It must compile and
// pass unchanged with every later release. The expected values are closed forms.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iostream>
#include <numbers>
#include <optional>
#include <source_location>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>
#include <wasserfit/batch.hpp>
#include <wasserfit/diagnostics.hpp>
#include <wasserfit/distribution.hpp>
#include <wasserfit/error.hpp>
#include <wasserfit/execution.hpp>
#include <wasserfit/fit.hpp>
#include <wasserfit/geometry.hpp>
#include <wasserfit/inference.hpp>
#include <wasserfit/model.hpp>
#include <wasserfit/named.hpp>
#include <wasserfit/rank.hpp>
#include <wasserfit/sample.hpp>
#include <wasserfit/study.hpp>
#include <wasserfit/summary.hpp>
#include <wasserfit/version.hpp>
#include <wasserfit/wasserfit.hpp>

namespace wf = wasserfit;

namespace {

void check(bool holds, std::source_location where = std::source_location::current()) {
  if (!holds) {
    throw std::logic_error("the check on line " + std::to_string(where.line()) + " failed");
  }
}

bool near(std::optional<double> value, double expected) {
  return value && std::abs(*value - expected) < 1e-6;
}

template <class Exception>
bool throws(const auto& job) {
  try {
    job();
  } catch (const Exception&) {
    return true;
  }
  return false;
}

// For n evenly spaced values, the uniform fit spans (n^2 - 1) / n steps: here 3.75.
constexpr std::array<double, 4> steps = {4, 1, 3, 2};

wf::Sample gumbel_sample() {
  return wf::Sample(wf::family("gumbel").distribution().draw(40, 1, 2));
}

void use_distributions() {
  const wf::Distribution::Function identity = [](double u) { return u; };
  const auto uniform = wf::Distribution::from_quantile(identity, [](double p) { return 1 - p; });
  check(near(uniform.quantile(0.25), 0.25) && near(uniform.upper_quantile(0.25), 0.75));
  check(near(uniform.cdf(0.25), 0.25) && near(uniform.upper_cdf(0.25), 0.75));
  check(near(uniform.density(0.5), 1) && near(uniform.log_density(0.5), 0));
  check(near(uniform.mean(), 0.5) && near(uniform.sd(), std::sqrt(1.0 / 12)));
  check(near(uniform.skewness(), 0) && near(uniform.kurtosis(), 1.8));
  check(near(uniform.quantile_integral(0.5), -0.125));
  check(near(uniform.upper_quantile_integral(0.5), -0.125));
  check(std::ranges::is_sorted(uniform.breakpoints()) && uniform.draw(3).size() == 3);
  check(near(wf::Distribution::from_density(identity, 0, 1).cdf(0.5), 0.25));
}

void use_samples() {
  const std::vector<double> values = {2, std::nan(""), 1};
  const std::vector<double> counts = {3, 1, 1};
  const wf::Sample sample(
      values, {.counts = counts, .weights = {}, .nan_policy = wf::NanPolicy::omit}, {.threads = 1});
  check(sample.n() == 4 && sample.missing() == 1 && near(sample.effective_n(), 4));
  check(sample.values()[0] == 1 && sample.counts()[1] == 3 && sample.weights().empty());
  check(throws<wf::Error>([&] { wf::Sample(values, {.nan_policy = wf::NanPolicy::raise}); }));
  check(throws<std::invalid_argument>([] { wf::family("none"); }));
}

void use_models() {
  const wf::Family& gev = wf::family("genextreme");
  check(gev.name() == "gev" && gev.scipy_name() == "genextreme" && !gev.description().empty());
  check(gev.parameters().front().name == "xi" && wf::families().size() >= 19);

  const wf::Model::QuantileFunction quantile = [](double u, std::span<const double> theta) {
    return theta[0] * u;
  };
  const wf::Model model("stretch", {{.name = "a", .lower = 0.1, .upper = 10, .start = 1}},
                        quantile);
  check(near(model.distribution({{"a", 4}}).mean(), 2));
  const wf::Family reference("reference", wf::Sample(steps));
  check(near(wf::fit(wf::Sample(steps), reference).params["scale"], 1));

  const wf::Member member = wf::parse_model("normal(loc=1, scale=2)");
  const wf::Distribution logs =
      wf::distribution_of({.model = member.model, .params = member.params, .log = true});
  check(near(logs.quantile(0.5), std::numbers::e) && wf::member_of(logs).value_or(member).log);

  wf::Params params = wf::parse_params("loc=0");
  params.set("scale", 2);
  check(params.contains("loc") && params.find("xi") == nullptr && params.size() == 2);
  const wf::Named<double>::Entry& first = *params.begin();
  check(first.first == "loc" && !params.empty() && params.begin() != params.end());
}

void use_fits() {
  const wf::Sample sample(steps);
  const wf::FitOptions options{
      .fixed = {}, .trim = {.low = 0, .high = 0}, .log = false, .method = wf::Method::wasserstein};
  wf::check_options(wf::family("uniform"), options);
  const wf::Fit fit = wf::fit(sample, wf::family("uniform"), options, {.threads = 1});
  check(fit.model.name() == "uniform" && !fit.options.log && fit.n == 4 && fit.excluded == 0);
  check(near(fit.params["scale"], 3.75) && near(fit.mean, 2.5));
  check(near(fit.sd, 3.75 / std::sqrt(12)) && near(fit.unexplained, 1.0 / 16));
  check(near(wf::cost(sample, fit.distribution, {0, 0}), fit.distance * fit.distance));
  check(!fit.sd_bounds && !fit.summary_distance);
  for (const wf::Warning& warning : fit.warnings) {
    check(!warning.code.empty() && !warning.message.empty());
  }
  const wf::FitOptions positional{{{"loc", 0}}, {0.1, 0.2}, true, wf::Method::score};
  check(positional.trim.high == 0.2 && positional.log);
  check(wf::parse_method("mle") == wf::Method::mle);
  check(wf::name_of(wf::Method::lmoments) == "lmoments");
  const wf::Distribution uniform = wf::family("uniform").distribution();
  check(near(wf::coefficients(uniform, 2)[1], std::sqrt(3) / 4));
  check(near(wf::partition(uniform, 4)[1], 0.25));
}

void use_inference() {
  const wf::Sample sample = gumbel_sample();
  const wf::Fit fit = wf::fit(sample, wf::family("gumbel"));
  const wf::InferenceOptions options{.quantiles = {0.5},
                                     .return_periods = {100},
                                     .level = 0.9,
                                     .draws = 99,
                                     .robust = false,
                                     .seed = 1};
  wf::check_options(options);
  check(options.draws < wf::max_draws && sample.n() < wf::max_simulated_n);
  const wf::Inference inference = wf::infer(sample, fit, options, {});
  const wf::Estimate& loc = inference.params["loc"];
  check(loc.estimate == fit.params["loc"] && loc.lower < loc.corrected &&
        loc.corrected < loc.upper);
  check(near(loc.standard_error, std::sqrt(inference.covariance[0][0])));
  check(near(inference.mean.estimate, fit.mean) && near(inference.sd.estimate, fit.sd));
  const wf::QuantileEstimate& level = inference.quantiles[1];
  check(near(level.probability, 0.99) && level.return_period == 100);
  check(near(level.estimate, fit.distribution.quantile(0.99)));
  check(inference.p_value > 0 && inference.level == 0.9);
  check(std::ranges::none_of(inference.notes, &std::string::empty));
  check(inference.interval_method == wf::IntervalMethod::implicit_bootstrap);
  check(wf::name_of(wf::IntervalMethod::asymptotic) == "asymptotic");
  check(wf::name_of(wf::IntervalMethod::none) == "none");
}

void use_diagnostics() {
  const wf::Sample sample = gumbel_sample();
  const wf::Fit fit = wf::fit(sample, wf::family("gumbel"));
  const wf::Diagnostics all = wf::diagnose(sample, fit, {.draws = 99}, {});
  check(all.level == 0.95 && !all.log && all.trim.low == 0);
  const wf::Histogram& bars = all.histogram;
  check(bars.edges.size() == bars.density.size() + 1 && bars.below + bars.above < 1);
  const wf::DensityCurve& curve = all.curve;
  check(near(curve.density[9], fit.distribution.density(curve.x[9])));
  const wf::QuantilePlot& qq = all.qq;
  check(near(qq.model[0], fit.distribution.quantile(qq.probability[0])));
  check(qq.observed[0] == sample.values()[0] && qq.lower[0] < qq.upper[0]);
  const wf::ReturnLevels& levels = all.return_levels;
  check(near(levels.estimate[9], fit.distribution.upper_quantile(1 / levels.period[9])));
  check(levels.lower[9] < levels.corrected[9] && levels.corrected[9] < levels.upper[9]);
  check(levels.observed.size() == levels.observed_period.size());
  const wf::TransportPlot& cells = all.transport;
  check(cells.edges.size() == 41 && cells.model.size() == 40 && cells.observed.size() == 40);

  const wf::ComparisonDiagnostics both = wf::diagnose_comparison(sample, fit.distribution);
  const wf::Profile& data = both.a;
  check(data.n == 40U && !data.histogram.edges.empty() && !both.b.curve.x.empty());
  check(data.quantile.size() == both.probability.size());
}

void use_ranking_and_study() {
  const wf::RankOptions options{.families = {wf::family("normal"), wf::family("uniform")},
                                .fit = {},
                                .inference = {.draws = 99}};
  wf::check_options(options);
  const wf::Ranking ranking = wf::rank(wf::Sample(steps), options, {});
  const wf::Candidate& closest = ranking.fits.front();
  check(closest.family.name() == "uniform" && closest.fit && closest.inference);
  check(closest.error.empty() && !ranking.reason.empty() && ranking.recommended != "gev");

  const std::vector<wf::StudyRow> rows = wf::study(wf::parse_model("normal"),
                                                   {.n = {20},
                                                    .family = wf::family("normal"),
                                                    .methods = {wf::Method::wasserstein},
                                                    .fixed = {},
                                                    .trim = {},
                                                    .repetitions = 10,
                                                    .quantile = 0.9,
                                                    .level = 0.9,
                                                    .draws = 39,
                                                    .seed = 1},
                                                   {});
  const wf::StudyRow& row = rows.front();
  check(row.method == wf::Method::wasserstein && row.n == 20 && row.failures == 0);
  check(row.mean_cost > 0 && row.rejected);
  const wf::Performance& loc = row.quantities["loc"];
  check(near(loc.truth, 0) && near(loc.theory, 1) && near(loc.cramer_rao, 1));
  check(loc.bias && loc.rmse && loc.n_variance && loc.below && loc.corrected_below && loc.coverage);
}

void use_geometry() {
  const wf::Sample a(steps);
  const wf::Sample b(std::vector{3.0, 4.0, 5.0, 6.0});
  check(near(wf::distance(a, b, {}), 2));
  const wf::Comparison parts = wf::compare(a, b, wf::CompareOptions{.draws = 99, .seed = 1}, {});
  check(near(parts.distance, 2) && near(parts.location_squared, 4) && near(parts.w1, 2));
  check(near(parts.scale_squared + parts.shape_squared, 0) && parts.p_value > 0);
  check(!parts.summary_distance && std::ranges::none_of(parts.notes, &std::string::empty));

  const wf::TransportMap map(a, b, {});
  std::array<double, 4> mapped = {};
  map.apply(steps, mapped, {});
  check(near(map(2), 4) && near(mapped[0], 6) && !map.covers(5));
  const wf::Move move = wf::transport_plan(a, b).front();
  check(move.from == 1 && move.to == 3 && move.mass == 0.25);
  check(near(wf::as_sample(wf::barycenter({a, b}, std::array{1.0, 3.0}), 100).mean(), 4));
  check(near(wf::geodesic(a, b, 0.5).mean(), 3.5));

  const wf::MetricTensor metric =
      wf::metric_tensor(wf::family("gumbel"), {{"scale", 2}}, wf::Coordinates::mean_sd);
  check(metric.names[1] == "sd" && near(metric.matrix[1][1], 1));
  check(wf::metric_tensor(wf::family("gumbel"), {}, wf::Coordinates::parameters).names[0] == "loc");
  const wf::CostSplit split = wf::split_cost(a, wf::family("normal").distribution(), {});
  check(near(split.location_squared, 6.25));
  check(near(split.cost, split.least_cost + split.location_squared + split.scale_squared));
}

void use_summaries() {
  wf::Summary summary(wf::SummaryOptions{.log = false});
  summary.update(steps, {}, {});
  const std::vector<std::byte> bytes = summary.serialize();
  check(bytes.size() < wf::Summary::max_bytes);
  check(wf::Summary::recognizes(std::span(bytes).first(wf::Summary::magic_bytes)));
  summary.merge(wf::Summary::deserialize(bytes));
  check(summary.n() == 8 && summary.missing() == 0 && !summary.holds_logs() && !summary.weighted());
  const wf::Fit fit = wf::fit(summary.sample(), wf::family("uniform"));
  const std::optional<std::array<double, 2>>& bounds = fit.sd_bounds;
  check(near(fit.params["scale"], 3.75) && bounds && fit.summary_distance);
}

void use_batches() {
  const std::vector<double> values = {4, 1, 3, 2, 7, 7, 7, 7};
  const std::vector<std::size_t> offsets = {0, 4, 8};
  const std::vector<std::size_t> labels = {0, 0, 0, 0, 1, 1, 1, 1};
  const wf::BatchOptions options{.fit = {},
                                 .counts = {},
                                 .weights = {},
                                 .nan_policy = wf::NanPolicy::omit,
                                 .quantiles = {0.5},
                                 .return_periods = {2},
                                 .inference = wf::InferenceOptions{.draws = 0},
                                 .warning_messages = true};
  const std::vector<wf::Layout> layouts = {
      wf::GridLayout{.series = 2, .length = 4, .series_stride = 4, .value_stride = 1},
      wf::RaggedLayout{.offsets = offsets}, wf::GroupLayout{.series = 2, .labels = labels}};
  for (const wf::Layout& layout : layouts) {
    const wf::Batch batch = wf::fit_many(values, layout, wf::family("uniform"), options, {});
    check(batch.size() == 2 && batch.status[0] == wf::SeriesStatus::fitted);
    check(batch.status[1] == wf::SeriesStatus::failed && !batch.error(1).empty());
    check(batch.errors[batch.error_index[0]].empty());
    check(near(batch.params["scale"][0], 3.75) && near(batch.quantiles[1][0], 2.5));
    check(near(batch.mean[0], 2.5) && near(batch.sd[0], 3.75 / std::sqrt(12)));
    check(near(batch.unexplained[0], 1.0 / 16) && near(batch.distance[0], std::sqrt(1.25 / 16)));
    check(batch.n[0] == 4 && batch.missing[0] == 0 && batch.excluded[0] == 0);
    check(batch.warnings.contains(0) == (batch.warning_flags[0] != 0));
    check(batch.inference[0] && !batch.inference[1]);
  }
  check(wf::name_of(wf::SeriesStatus::empty) == "empty" && wf::warning_codes[3] == "outlier");
}

void use_execution() {
  const std::stop_source source;
  source.request_stop();
  const wf::Execution stopped{.threads = 2, .stop = source.get_token(), .progress = [](double) {}};
  check(throws<wf::Cancelled>([&] { wf::rank(gumbel_sample(), {}, stopped); }));
  check(wf::version().starts_with("1."));
}

}  // namespace

int main() try {
  use_distributions();
  use_samples();
  use_models();
  use_fits();
  use_inference();
  use_diagnostics();
  use_ranking_and_study();
  use_geometry();
  use_summaries();
  use_batches();
  use_execution();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
