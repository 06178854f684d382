#include "data.hpp"

#include <algorithm>
#include <cmath>

namespace wasserfit::r {
namespace {

Limits limits_in(const Request& sample) {
  Limits limits{.censor_below = sample["censor_below"].number(),
                .censor_above = sample["censor_above"].number()};
  const auto pairs = sample["also_below"].numbers();
  for (std::size_t i = 1; i < pairs.size(); i += 2) {
    limits.also_below.push_back({pairs[i - 1], pairs[i]});
  }
  if (const auto ends = sample["truncated"].numbers(); ends.size() == 2) {
    limits.truncated = {ends[0], ends[1]};
  }
  return limits;
}

ExtremesOptions taking_in(const Request& named) {
  ExtremesOptions options{.year_start = parse_month(named["year_start"].text()),
                          .min_coverage = named["min_coverage"].record().number(),
                          .tail = named["tail"].text() == "lower" ? Tail::lower : Tail::upper,
                          .window = named["window"].record().whole(),
                          .threshold = named["threshold"].number(),
                          .per_year = named["per_year"].number()};
  if (!named["block"].is_null()) {
    options.block = parse_period(named["block"].text());
  }
  if (!named["separation"].is_null()) {
    options.separation = parse_duration(named["separation"].text());
  }
  return options;
}

Regression regression_in(const Request& request, std::span<const double> values,
                         const SampleOptions& rows) {
  Covariates covariates;
  for (const std::string& name : request["covariates"].names()) {
    if (const Request column = request["covariates"][name]; column.is_text()) {
      covariates.set(name, column.texts());
    } else {
      const auto numbers = column.numbers();
      covariates.set(name, std::vector(numbers.begin(), numbers.end()));
    }
  }
  const Family& model = family(request["family"].text());
  const auto fitting = request.options<FitOptions>();
  RegressOptions options{.loc = request["loc"].texts(),
                         .scale = request["scale"].texts(),
                         .fixed = fitting.fixed,
                         .log = fitting.log};
  for (const std::string& name : request["levels"].names()) {
    options.label_order.set(name, request["levels"][name].texts());
  }
  auto& of_formula =
      options_for(model, fitting).fixed.contains("loc") ? options.scale : options.loc;
  const std::vector<std::string> terms = request["terms"].texts();
  of_formula.insert(of_formula.begin(), terms.begin(), terms.end());
  return regress(values, rows, covariates, model, options, request.execution());
}

}  // namespace

Rows::Rows(const Request& sample)
    : values(sample["values"].numbers()),
      options{.counts = sample["counts"].numbers(),
              .weights = sample["weights"].numbers(),
              .nan_policy = NanPolicy::omit,
              .censored = sample["censored"].numbers(),
              .upper = sample["upper"].numbers(),
              .entry = sample["entry"].numbers(),
              .limits = limits_in(sample)},
      times(sample["times"].numbers()) {
  if (!sample["name"].is_null()) {
    provenance.column = sample["name"].text();
  }
  if (!sample["taking"].is_null()) {
    taking = taking_in(sample["taking"]);
    provenance.missing = static_cast<std::uint64_t>(
        std::ranges::count_if(values, [](double value) { return std::isnan(value); }));
  }
}

std::optional<Extremes> Rows::taken() const {
  return taking ? std::optional(extremes(times, values, *taking)) : std::nullopt;
}

Sample Rows::sample(const std::optional<Extremes>& extremes, const Execution& execution) const {
  return extremes ? extremes->sample(options.limits) : Sample(values, options, execution);
}

Distribution distribution_in(const Request& side, const Execution& execution) {
  if (!side["expression"].is_null()) {
    return distribution_of(parse_model(side["expression"].text()));
  }
  if (side["json"].is_null()) {
    const Rows rows(side);
    return rows.sample(rows.taken(), execution);
  }
  const Record record = parse_json(side["json"].text());
  if (is_regression(record)) {
    return read_regression(record).regression.distribution(given_in(side["given"]));
  }
  const SavedFit saved = read_fit(record);
  if (!side["corrected"].record().flag()) {
    return saved.fit.distribution;
  }
  if (saved.inference && saved.inference->distribution) {
    return *saved.inference->distribution;
  }
  throw Error(
      "this fit has no corrected distribution; use `corrected` = FALSE, or `wf_fit` with "
      "draws and a method that is simulated");
}

Given given_in(const Request& row) {
  Given given;
  for (const std::string& name : row.names()) {
    if (row[name].is_text()) {
      given.set(name, row[name].text());
    } else {
      given.set(name, row[name].record().number());
    }
  }
  return given;
}

Regressed::Regressed(const Request& request)
    : rows(request["sample"]),
      taken(rows.taken()),
      regression(regression_in(request, taken ? taken->values : rows.values, rows.options)),
      options(
          options_for(taken ? taken->sampling : Sampling(), request.options<InferenceOptions>())) {
  rows.provenance.missing += regression.missing;
}

}  // namespace wasserfit::r
