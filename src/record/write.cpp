#include <algorithm>
#include <cmath>

#include "record/tables.hpp"

namespace wasserfit {
namespace {

using detail::add_fields;
using detail::encode;
using Fields = Record::Fields;

Fields versioned() {
  constexpr std::size_t room_for_a_fit = 32;
  Fields fields;
  fields.reserve(room_for_a_fit);
  fields.emplace_back("format_version", encode(format_version));
  return fields;
}

/// What a fit and a failed one share.
Fields head_of(const Model& model, const FitOptions& options, std::uint64_t n,
               const Provenance& provenance) {
  Fields fields = versioned();
  fields.emplace_back("family", encode(model.name()));
  fields.emplace_back("own_model", encode(!detail::is_built_in(model)));
  add_fields(fields, provenance);
  fields.emplace_back("n", encode(n));
  add_fields(fields, options);
  return fields;
}

Record failure_of(Fields head, const std::string& error) {
  head.emplace_back("error", encode(error));
  return {std::move(head)};
}

Inference plain_estimates(const Fit& fit) {
  Inference plain{.mean = {fit.mean}, .sd = {fit.sd}};
  if (fit.zero_share) {
    plain.zero_share = {*fit.zero_share};
  }
  for (const auto& [name, value] : fit.params) {
    plain.params.set(name, {value});
  }
  return plain;
}

Record fit_record(const Fit& fit, const Inference& inference, bool inferred,
                  const Provenance& provenance) {
  Fields fields = head_of(fit.model, fit.options, fit.n, provenance);
  for (const auto& option : detail::table<InferenceOptions>) {
    if (inferred && std::ranges::count(detail::listed_options, option.name) == 0) {
      fields.emplace_back(option.name, option.get(inference.options));
    }
  }
  // An inference's options have the sample's tail and rate already.
  add_fields(fields, inferred ? Sampling{.threshold = fit.sampling.threshold} : fit.sampling);
  add_fields(fields, inference);
  add_fields(fields, fit);
  if (fit.summary_distance && !fit.sd_bounds) {
    fields.emplace_back("sd_bounds", Record());
  }
  fields.emplace_back("verdict", encode(detail::verdict_of(fit, inference, inferred)));
  Record record{std::move(fields)};
  if (!inference.warnings.empty()) {
    std::vector<Warning> all = fit.warnings;
    all.insert(all.end(), inference.warnings.begin(), inference.warnings.end());
    record.set("warnings", encode(all));
  }
  return record;
}

}  // namespace

Record record_of(const Fit& fit, const Provenance& provenance) {
  return fit_record(fit, plain_estimates(fit), false, provenance);
}

Record record_of(const Fit& fit, const Inference& inference, const Provenance& provenance) {
  Record record = fit_record(fit, inference, true, provenance);
  if (inference.distribution) {
    record.set("corrected_distribution", encode(detail::knots_of(*inference.distribution)));
  }
  return record;
}

Record record_of(const SavedFit& saved) {
  Record record = saved.inference ? record_of(saved.fit, *saved.inference, saved.provenance)
                                  : record_of(saved.fit, saved.provenance);
  for (const std::string& name : saved.unstated) {
    record.set(name, {});
  }
  return record;
}

Record record_of(const Batch& batch, std::size_t series, const Model& model,
                 const BatchOptions& options, const Provenance& provenance) {
  if (batch.status.at(series) != SeriesStatus::fitted) {
    return failure_of(head_of(model, options.fit, batch.n[series], provenance),
                      batch.error(series));
  }
  // A record shows no distribution, so none is made.
  Fit fit{.model = model,
          .options = options_for(model, options.fit),
          .distribution = Distribution(nullptr),
          .n = batch.n[series],
          .mean = batch.mean[series],
          .sd = batch.sd[series],
          .distance = batch.distance[series],
          .unexplained = batch.unexplained[series],
          .excluded = batch.excluded[series]};
  if (!batch.zero_share.empty()) {
    fit.zero_share = batch.zero_share[series];
  }
  if (const auto found = batch.warnings.find(series); found != batch.warnings.end()) {
    fit.warnings = found->second;
  }
  if (!batch.fits.empty()) {
    fit = batch.fits[series].value();
  }
  if (!batch.inference.empty()) {
    return record_of(fit, batch.inference[series].value(), provenance);
  }
  Inference plain = plain_estimates(fit);
  for (const auto& [name, values] : batch.params) {
    plain.params.set(name, {values[series]});
  }
  for (const detail::Probability p :
       detail::probabilities_of(options_for(fit.sampling, options.levels()))) {
    const std::size_t k = plain.quantiles.size();
    plain.quantiles.push_back({{batch.quantiles.at(k)[series]}, p.lower});
    if (k >= options.quantiles.size()) {
      plain.quantiles.back().return_period = options.return_periods[k - options.quantiles.size()];
    }
  }
  return fit_record(fit, plain, false, provenance);
}

Record record_of(const Ranking& ranking, const Sample& sample, const RankOptions& options,
                 const Provenance& provenance) {
  Record::List fits;
  for (const Candidate& each : ranking.fits) {
    fits.push_back(each.fit ? record_of(*each.fit, each.inference.value(), provenance)
                            : failure_of(head_of(each.family, options.fit, sample.n(), provenance),
                                         each.error));
  }
  Record record{versioned()};
  record.set("across_families", encode(ranking.across_families));
  record.set("recommended", encode(ranking.recommended));
  record.set("closest", encode(ranking.closest));
  record.set("reason", {ranking.reason});
  record.set("fits", {std::move(fits)});
  return record;
}

Record record_of(const Comparison& comparison) {
  const auto share = [&](double square) {
    const double ratio = std::sqrt(square) / comparison.distance;
    const bool divisible = std::isfinite(comparison.distance) && comparison.distance > 0;
    return divisible ? Record{ratio * ratio} : Record();
  };
  Fields fields = versioned();
  add_fields(fields, comparison);
  fields.emplace_back("location_share", share(comparison.location_squared));
  fields.emplace_back("scale_share", share(comparison.scale_squared));
  fields.emplace_back("shape_share", share(comparison.shape_squared));
  fields.emplace_back("verdict", encode(detail::verdict_of(comparison)));
  return {std::move(fields)};
}

Record record_of(const Quantizer& quantizer) {
  Fields fields = versioned();
  add_fields(fields, quantizer);
  return {std::move(fields)};
}

Record record_of(const std::vector<StudyRow>& rows, const Member& truth,
                 const StudyOptions& options) {
  Fields fields = versioned();
  fields.emplace_back("model", encode(truth.model.name()));
  fields.emplace_back("params", encode(truth.params));
  fields.emplace_back("family",
                      encode(options.family ? options.family->name() : truth.model.name()));
  add_fields(fields, options);
  fields.emplace_back("rows", encode(rows));
  return {std::move(fields)};
}

Record record_of(const std::vector<Family>& list) {
  Record::List entries;
  for (const Family& each : list) {
    entries.push_back({Fields{{"name", {each.name()}},
                              {"scipy_name", {each.scipy_name()}},
                              {"description", {each.description()}},
                              {"parameters", encode(each.parameters())}}});
  }
  return {std::move(entries)};
}

}  // namespace wasserfit
