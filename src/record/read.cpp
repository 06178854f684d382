#include <algorithm>

#include "record/saved.hpp"
#include "record/tables.hpp"
#include "selection/complete_fit.hpp"

namespace wasserfit {
namespace {

using detail::check_version;
using detail::decoded;
using detail::fail;
using detail::field_of;
using detail::has_field;
using detail::undamaged;

void check_one_fit(const Record& record) {
  const char* const cure = "; save one fit, as from 'wasserfit fit --format json'";
  if (record.kind() != Record::Kind::fields) {
    fail("this JSON is not one fit", record.kind() == Record::Kind::list ? " but a list" : "",
         cure);
  }
  check_version(record);
  if (is_regression(record)) {
    fail("this JSON is a regression, whose distribution changes with its covariates", cure);
  }
  if (has_field(record, "fits") || has_field(record, "rows") || !has_field(record, "family")) {
    fail("this JSON is not one fit", has_field(record, "fits") ? " but a ranking" : "", cure);
  }
  if (has_field(record, "error")) {
    fail("this JSON holds no fit, only why there is none: ",
         field_of<std::string>(record, "error"));
  }
}

Model model_of(const Record& record, const std::optional<Model>& given) {
  const auto name = field_of<std::string>(record, "family");
  // Version 0 has no such field, and calls its one kind of own model "reference".
  const bool own = has_field(record, "format_version") ? field_of<bool>(record, "own_model")
                                                       : name == "reference";
  if (given && (given->name() != name || !detail::is_built_in(*given) != own)) {
    fail("this is a fit of ", own ? "a user's own '" : "the built-in '", name,
         "', and the model given is another");
  }
  if (own && !given) {
    fail("'", name, "' is a user's own model, which a file cannot rebuild; load the fit in Python ",
         "or C++ with that model, or save a fit of a built-in family");
  }
  return own ? *given : detail::saved_family(name);
}

/// Only what a version lacks may be unstated: a default for any other could be a wrong number.
template <class Struct>
void read_fields(const Record& record, Struct& to, std::vector<std::string>& unstated) {
  for (const Field<Struct>& field : detail::table<Struct>) {
    if (std::same_as<Struct, InferenceOptions> &&
        std::ranges::count(detail::listed_options, field.name) > 0) {
      continue;
    }
    const bool absent = !has_field(record, field.name);
    if (absent ? field.since > record["format_version"].whole()
               : field.since > 0 && record[field.name].is_null()) {
      unstated.emplace_back(field.name);
    } else if (absent && !field.sparse) {
      fail("'", field.name, "' is missing");
    } else {
      detail::in_field(field.name, [&] { field.set(to, record[field.name]); });
    }
  }
}

/// Puts the estimates in the model's order, which is that of the covariance, and into the fit.
void take_estimates(Inference& inference, Fit& fit) {
  Named<Estimate> ordered;
  for (const Parameter& parameter : fit.model.parameters()) {
    const Estimate& estimate = inference.params[parameter.name];
    const double* fixed = fit.options.fixed.find(parameter.name);
    if (fixed != nullptr && *fixed != estimate.estimate) {
      fail(parameter.name, " is not at its fixed value");
    }
    ordered.set(parameter.name, estimate);
    fit.params.set(parameter.name, estimate.estimate);
  }
  if (ordered.size() != inference.params.size()) {
    fail("'params' has a name that ", fit.model.name(), " lacks");
  }
  const auto fits_params = [&](const auto& list) { return list.size() == ordered.size() + 2; };
  const auto& covariance = inference.covariance;
  if (!covariance.empty() &&
      !(fits_params(covariance) && std::ranges::all_of(covariance, fits_params))) {
    fail("'covariance' must have a row and a column for each parameter, the mean and the sd");
  }
  inference.params = std::move(ordered);
  fit.mean = inference.mean.estimate;
  fit.sd = inference.sd.estimate;
  if (fit.options.zeros != inference.zero_share.has_value() ||
      (fit.options.zeros &&
       !(inference.zero_share->estimate >= 0 && inference.zero_share->estimate < 1))) {
    fail("'zero_share' must be a share under 1 if 'zeros' is true, and absent otherwise");
  }
  if (options_for(fit.model, fit.options).log != fit.options.log) {
    fail("'log' must be true for ", fit.model.name());
  }
  fit.zero_share = fit.options.zeros ? std::optional(inference.zero_share->estimate) : std::nullopt;
  fit.distribution = detail::fitted_scale_member(fit.model, fit.params);
  fit.distribution = detail::in_data_unit(fit);
}

void read_inference_options(const Record& record, Inference& inference,
                            std::vector<std::string>& unstated) {
  InferenceOptions& options = inference.options;
  read_fields(record, options, unstated);
  for (const QuantileEstimate& quantile : inference.quantiles) {
    (quantile.return_period ? options.return_periods : options.quantiles)
        .push_back(quantile.return_period.value_or(quantile.probability));
  }
  for (const ProbabilityEstimate& probability : inference.probabilities) {
    options.at.push_back(probability.value);
  }
  detail::in_field("corrected_distribution", [&] {
    if (auto knots = decoded<std::optional<detail::Knots>>(record["corrected_distribution"])) {
      inference.distribution = detail::distribution_through(std::move(*knots));
    }
  });
  inference.level = options.level;
  check_options(options);
}

}  // namespace

SavedFit read_fit(const Record& record, const std::optional<Model>& model) {
  check_one_fit(record);
  SavedFit saved{Fit{.model = model_of(record, model),
                     .options = {},
                     .distribution = Distribution(nullptr),
                     .n = field_of<std::uint64_t>(record, "n")}};
  undamaged([&] {
    Inference inference;
    read_fields(record, saved.provenance, saved.unstated);
    read_fields(record, saved.fit.options, saved.unstated);
    read_fields(record, saved.fit, saved.unstated);
    read_fields(record, inference, saved.unstated);
    take_estimates(inference, saved.fit);
    check_options(saved.fit.model, saved.fit.options);
    if (has_field(record, "level") || has_field(record, "draws") ||
        inference.interval_method != IntervalMethod::none) {
      read_inference_options(record, inference, saved.unstated);
      saved.inference = std::move(inference);
    }
    read_fields(record, saved.fit.sampling, saved.unstated);
    if (saved.inference) {  // The tail and the rate are then its options.
      saved.fit.sampling = {.threshold = saved.fit.sampling.threshold};
    }
  });
  return saved;
}

}  // namespace wasserfit
