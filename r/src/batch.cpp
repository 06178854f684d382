#include "data.hpp"
#include "jobs.hpp"

namespace wasserfit::r {
namespace {

/// Complete series come as one vector, for the library's fast path, and others as "samples".
Batch batch_in(const Request& request, BatchOptions options) {
  const Family& model = family(request["family"].text());
  const Execution execution = request.execution();
  if (request["samples"].is_null()) {
    const Rows rows(request["sample"]);
    const std::size_t count = request["count"].record().whole();
    const std::vector<std::size_t> labels = request["labels"].places();
    options.counts = rows.options.counts;
    options.weights = rows.options.weights;
    const Layout layout = request["labels"].is_null()
                              ? Layout(GridLayout{count, rows.values.size() / count})
                              : Layout(GroupLayout{count, labels});
    return fit_many(rows.values, layout, model, options, execution);
  }
  std::vector<Rows> all;
  for (const Request& sample : request["samples"].items()) {
    all.emplace_back(sample);
  }
  const auto sample = [&](std::size_t i) { return all[i].sample(all[i].taken(), {.threads = 1}); };
  Batch batch = fit_many(all.size(), sample, model, options, execution);
  for (std::size_t i = 0; i < all.size(); ++i) {
    batch.missing[i] += all[i].provenance.missing;
  }
  return batch;
}

/// The parameters, mean, sd, quantiles, return levels and probabilities, each with its parts.
std::vector<Reply> figures_in(const Batch& batch, const InferenceOptions& asked) {
  std::vector<Reply> figures;
  if (batch.intervals) {
    const std::size_t count = batch.params.size() + 2 + batch.quantiles.size() + asked.at.size();
    for (std::size_t i = 0; i < count; ++i) {
      using enum BatchIntervals::Part;
      figures.push_back(each_of(std::array{estimate, standard_error, corrected, lower, upper},
                                [&](auto part) { return batch.intervals->figures(i, part); }));
    }
    return figures;
  }
  const auto add = [&](const auto& estimates) { figures.push_back(fields({{"", estimates}})); };
  for (const auto& parameter : batch.params) {
    add(parameter.second);
  }
  add(batch.mean);
  add(batch.sd);
  std::ranges::for_each(batch.quantiles, add);
  return figures;
}

std::string warnings_of(const Batch& batch, std::size_t series) {
  std::string codes;
  const auto add = [&](std::string_view code) { codes.append(codes.empty() ? "" : " ") += code; };
  for (std::size_t k = 0; k < warning_codes.size(); ++k) {
    if (((batch.warning_flags[series] >> k) & 1) != 0) {
      add(warning_codes.at(k));
    }
  }
  if (series < batch.fits.size()) {
    if (const std::optional<Fit>& whole = batch.fits[series]) {
      for (const Warning& warning : whole->sampling.warnings) {
        add(warning.code);
      }
    }
  }
  return codes;
}

}  // namespace

Reply run_fit_many(const Request& request) {
  const auto asked = request.options<InferenceOptions>();
  const bool inferring = !request["options"]["draws"].is_null();
  const Batch batch =
      batch_in(request, {.fit = request.options<FitOptions>(),
                         .quantiles = asked.quantiles,
                         .return_periods = asked.return_periods,
                         .intervals = inferring ? std::optional(asked) : std::nullopt,
                         .tail = asked.tail,
                         .per_year = asked.per_year});
  std::vector<std::string> parameters;
  for (const auto& parameter : batch.params) {
    parameters.push_back(parameter.first);
  }
  std::vector<std::string> warnings(batch.size());
  for (std::size_t i = 0; i < batch.size(); ++i) {
    warnings[i] = warnings_of(batch, i);
  }
  std::vector<double> censored;
  std::vector<double> loglik;
  for (const std::optional<Fit>& whole : batch.fits) {
    censored.push_back(whole ? static_cast<double>(whole->censored) : NA_REAL);
    loglik.push_back(whole ? whole->loglik.value_or(NA_REAL) : NA_REAL);
  }
  return fields({{"counts", fields({{"n", as_numbers(batch.n)},
                                    {"missing", as_numbers(batch.missing)},
                                    {"censored", censored}})},
                 {"parameters", parameters},
                 {"figures", figures_in(batch, asked)},
                 {"quality", fields({{"zero_share", batch.zero_share},
                                     {"distance", batch.distance},
                                     {"unexplained", batch.unexplained},
                                     {"excluded", as_numbers(batch.excluded)},
                                     {"loglik", loglik},
                                     {"p_value", batch.p_value},
                                     {"warnings", warnings}})},
                 {"errors", batch.errors},
                 {"error_index", as_numbers(batch.error_index)}});
}

}  // namespace wasserfit::r
