#include "output/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "output/comparison.hpp"
#include "output/performance.hpp"
#include "output/text.hpp"

namespace wasserfit::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string dumped(const Json& json, int indent) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

std::string document(const Json& json) { return dumped(json, 2) + '\n'; }

Json real(const std::optional<double>& value) {
  if (!value || std::isnan(*value)) {
    return nullptr;
  }
  return std::isinf(*value) ? Json(*value > 0 ? "inf" : "-inf") : Json(*value);
}

Json json_of(const Params& params) {
  Json json = Json::object();
  for (const auto& [name, value] : params) {
    json[name] = real(value);
  }
  return json;
}

Json json_of(const Trim& trim) { return Json::array({trim.low, trim.high}); }

Json json_of(const Estimate& estimate, Json json = Json::object()) {
  json["estimate"] = real(estimate.estimate);
  json["standard_error"] = real(estimate.standard_error);
  json["corrected"] = real(estimate.corrected);
  json["lower"] = real(estimate.lower);
  json["upper"] = real(estimate.upper);
  return json;
}

void add_findings(Json& json, const Record& record) {
  const Inference& inference = record.inference;
  for (const auto& [name, estimate] : inference.params) {
    json["params"][name] = json_of(estimate);
  }
  json["mean"] = json_of(inference.mean);
  json["sd"] = json_of(inference.sd);
  json["distance"] = real(record.distance);
  json["unexplained"] = real(record.unexplained);
  json["excluded"] = record.excluded;
  json["quantiles"] = Json::array();
  for (const QuantileEstimate& quantile : inference.quantiles) {
    Json head = {{"probability", quantile.probability}};
    if (quantile.return_period) {
      head["return_period"] = *quantile.return_period;
    }
    json["quantiles"].push_back(json_of(quantile, std::move(head)));
  }
  json["p_value"] = real(inference.p_value);
  json["warnings"] = Json::array();
  for (const auto& [code, message] : record.warnings) {
    json["warnings"].push_back({{"code", code}, {"message", message}});
  }
  if (record.summary_distance) {
    const auto& bounds = record.sd_bounds;
    json["sd_bounds"] = bounds ? Json::array({real((*bounds)[0]), real((*bounds)[1])}) : Json();
    json["summary_distance"] = real(record.summary_distance);
  }
  json["log"] = record.options.log;
  json["fixed"] = json_of(record.options.fixed);
  json["trim"] = json_of(record.options.trim);
  json["level"] = inference.level;
  json["interval_method"] = name_of(inference.interval_method);
  json["notes"] = inference.notes;
}

Json json_of(const Record& record) {
  Json json;
  if (record.group) {
    json["group"] = *record.group;
  }
  json["family"] = record.family;
  json["method"] = name_of(record.options.method);
  json["column"] = record.column.empty() ? Json() : Json(record.column);
  json["n"] = record.n;
  json["missing"] = record.missing;
  if (record.error.empty()) {
    add_findings(json, record);
  } else {
    json["error"] = record.error;
  }
  return json;
}

Json json_of(const StudyRow& row) {
  Json json;
  json["method"] = name_of(row.method);
  json["n"] = row.n;
  json["failures"] = row.failures;
  json["mean_cost"] = real(row.mean_cost);
  json["rejected"] = real(row.rejected);
  json["quantities"] = Json::object();
  for (const auto& [name, performance] : row.quantities) {
    for (const Measure& measure : measures) {
      json["quantities"][name][measure.key] = real(performance.*measure.member);
    }
  }
  return json;
}

Json array_of(const auto& items) {
  Json json = Json::array();
  for (const auto& item : items) {
    json.push_back(json_of(item));
  }
  return json;
}

}  // namespace

std::string fit_json(const Record& record) { return document(json_of(record)); }

std::string group_json(const Record& record) { return dumped(json_of(record), -1); }

std::string rank_json(const Ranking& ranking, const std::vector<Record>& records) {
  Json json;
  json["recommended"] = ranking.recommended ? Json(*ranking.recommended) : Json();
  json["reason"] = with_flags(ranking.reason);
  json["fits"] = array_of(records);
  return document(json);
}

std::string compare_json(const Comparison& comparison) {
  Json json;
  for (const auto& [name, figure] : figures_of(comparison)) {
    json[name] = real(figure);
  }
  return document(json);
}

std::string study_json(const Member& truth, const StudyOptions& options,
                       const std::vector<StudyRow>& rows) {
  Json json;
  json["model"] = truth.model.name();
  json["params"] = json_of(truth.params);
  json["family"] = options.family ? options.family->name() : truth.model.name();
  json["fixed"] = json_of(options.fixed);
  json["trim"] = json_of(options.trim);
  json["repetitions"] = options.repetitions;
  json["quantile"] = options.quantile;
  json["level"] = options.level;
  json["draws"] = options.draws;
  json["seed"] = options.seed;
  json["rows"] = array_of(rows);
  return document(json);
}

std::string families_json() {
  Json json;
  for (const Family& each : families()) {
    Json entry;
    entry["name"] = each.name();
    entry["scipy_name"] = each.scipy_name();
    entry["description"] = each.description();
    for (const Parameter& parameter : each.parameters()) {
      entry["parameters"].push_back({{"name", parameter.name},
                                     {"lower", real(parameter.lower)},
                                     {"upper", real(parameter.upper)}});
    }
    json.push_back(std::move(entry));
  }
  return document(json);
}

}  // namespace wasserfit::cli
