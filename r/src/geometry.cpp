#include <algorithm>

#include "data.hpp"
#include "jobs.hpp"
#include "wasserfit/gradient.hpp"

namespace wasserfit::r {

Reply run_evaluate(const Request& request) {
  const Execution execution = request.execution();
  const Distribution law = distribution_in(request["distribution"], execution);
  const std::string what = request["what"].text();
  if (what == "draw") {
    return law.draw(request["n"].record().whole(), request["seed"].record().whole(), 0, execution);
  }
  const Named<double (Distribution::*)(double) const> functions{
      {"quantile", &Distribution::quantile},
      {"cdf", &Distribution::cdf},
      {"upper_cdf", &Distribution::upper_cdf},
      {"density", &Distribution::density}};
  const auto points = request["at"].numbers();
  std::vector<double> values(points.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = (law.*functions[what])(points[i]);
    if (i % 4096 == 0) {
      execution.progress(0);
    }
  }
  return values;
}

Reply run_distance(const Request& request) {
  const Execution execution = request.execution();
  return Record{distance(distribution_in(request["a"], execution),
                         distribution_in(request["b"], execution), execution)};
}

Reply run_compare(const Request& request) {
  const Execution execution = request.execution();
  return record_of(compare(distribution_in(request["a"], execution),
                           distribution_in(request["b"], execution),
                           request.options<CompareOptions>(), execution));
}

Reply run_map(const Request& request) {
  const Execution execution = request.execution();
  const auto options = request.options<MapOptions>();
  const auto values = request["values"].numbers();
  const auto end = [&](const Request& side) {
    return side.is_null() ? std::nullopt : std::optional(distribution_in(side, execution));
  };
  std::vector<MapGroup> groups;
  for (const Request& group : request["groups"].items()) {
    groups.push_back({group["label"].text(), end(group["from"]), end(group["to"])});
  }
  std::vector<double> mapped(values.size());
  const MapTally tally =
      request["groups"].is_null()
          ? TransportMap(distribution_in(request["from"], execution),
                         distribution_in(request["to"], execution), options, execution)
                .apply(values, mapped, execution)
          : map_groups(values, request["places"].places(), groups, mapped, options, execution);
  const auto warning = [](const Warning& each) {
    return fields({{"code", Record{each.code}}, {"message", Record{each.message}}});
  };
  return fields({{"values", mapped}, {"warnings", each_of(tally.warnings(), warning)}});
}

Reply run_quantize(const Request& request) {
  const Execution execution = request.execution();
  return record_of(quantize(distribution_in(request["distribution"], execution),
                            request["levels"].record().whole(), execution));
}

Reply run_cost_gradient(const Request& request) {
  const Execution execution = request.execution();
  const auto values = request["values"].numbers();
  const GradientOptions options{.series = request["series"].record().whole()};
  return request["family"].is_null()
             ? cost_gradient(values, distribution_in(request["target"], execution), options,
                             execution)
             : cost_gradient(values, family(request["family"].text()),
                             request.options<FitOptions>().fixed, options, execution);
}

}  // namespace wasserfit::r
