#include "data.hpp"
#include "jobs.hpp"

namespace wasserfit::r {
namespace {

/// R keeps the JSON, to save the result and to rebuild its distribution.
Record with_json(Record record) {
  record.set("json", {to_json(record)});
  return record;
}

/// The data of a fit or a ranking.
struct Subject {
  explicit Subject(const Request& request)
      : rows(request["sample"]),
        taken(rows.taken()),
        sample(rows.sample(taken, request.execution())) {
    rows.provenance.missing += sample.missing();
  }

  Record described(const Record& result) const {
    return taken ? with_extremes(result, *taken, rows.provenance) : result;
  }

  Rows rows;
  std::optional<Extremes> taken;
  Sample sample;
};

}  // namespace

Reply run_fit(const Request& request) {
  const Subject data(request);
  const Execution execution = request.execution();
  const Fit fitted =
      fit(data.sample, family(request["family"].text()), request.options<FitOptions>(), execution);
  const Inference inference =
      infer_to_save(data.sample, fitted, request.options<InferenceOptions>(), execution);
  return with_json(data.described(record_of(fitted, inference, data.rows.provenance)));
}

Reply run_rank(const Request& request) {
  const Subject data(request);
  RankOptions options{.fit = request.options<FitOptions>(),
                      .inference = request.options(RankOptions().inference)};
  for (const std::string& name : request["families"].texts()) {
    options.families.push_back(family(name));
  }
  const Ranking ranking = without_distributions(rank(data.sample, options, request.execution()));
  Record record = data.described(record_of(ranking, data.sample, options, data.rows.provenance));
  Record::List fits;
  for (const Record& each : record["fits"].list()) {
    fits.push_back(with_json(data.described(each)));
  }
  record.set("fits", {fits});
  return record;
}

Reply run_extremes(const Request& request) {
  const Rows rows(request["sample"]);
  const Extremes taken = extremes(rows.times, rows.values, rows.taking.value_or(ExtremesOptions()));
  return fields({{"account", with_extremes({}, taken, rows.provenance)["extremes"]},
                 {"year", taken.years},
                 {"time", taken.times},
                 {"value", taken.values},
                 {"coverage", taken.coverage}});
}

Reply run_regress(const Request& request) {
  const auto [rows, taken, regression, options] = Regressed(request);
  std::vector<Given> given;
  for (const Request& row : request["given"].items()) {
    given.push_back(given_in(row));
  }
  const Record record = record_of(
      regression, infer(regression, given, options, request.execution()), rows.provenance);
  return with_json(taken ? with_extremes(record, *taken, rows.provenance) : record);
}

Reply run_load(const Request& request) {
  const Record record = parse_json(request["json"].text());
  // Written anew, the fields are checked and in their order.
  return with_json(is_regression(record) ? record_of(read_regression(record))
                                         : record_of(read_fit(record)));
}

}  // namespace wasserfit::r
