#include "output/quantities.hpp"

#include <fmt/format.h>

#include <cmath>

#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

/// An item of one of a fit's lists, which a failed fit does not have.
auto item_of(const char* list, std::size_t index) {
  return [=](const Record& fit) -> const Record& {
    return fit[list].is_null() ? fit[list] : fit[list].list().at(index);
  };
}

/// A stand-in for the standard error from one value.
double unit_error(const Quantity& quantity, const Record& fit) {
  const Record& estimate = quantity.in(fit);
  const bool quantile = !estimate["probability"].is_null();
  if (const std::string& name = quantity.csv_name; !quantile && name != "loc" && name != "mean") {
    return name == "scale" || name == "sd" ? estimate["estimate"].number() : 1;
  }
  // The scale is finite even where the sd is not.
  const double sd = fit["sd"]["estimate"].number();
  const double spread = std::isfinite(sd) ? sd : fit["params"]["scale"]["estimate"].number();
  return quantile && fit["log"].flag() ? spread * estimate["estimate"].number() : spread;
}

}  // namespace

double Quantity::resolution(const Record& fit) const {
  const double error = in(fit)["standard_error"].number();
  if (const double size = in(fit)["estimate"].number();
      is_rate && (size == 1 || !(error > 0 && std::isfinite(error)))) {
    return (size < 1 ? std::min(size, 1 - size) : size) / 2;
  }
  return error > 0 && std::isfinite(error) ? error
                                           : unit_error(*this, fit) / std::sqrt(fit["n"].number());
}

Quantity parameter_quantity(const std::string& name) {
  return {name, name, name,
          [=](const Record& fit) -> const Record& { return fit["params"][name]; }};
}

Quantities requested_quantities(const InferenceOptions& options) {
  Quantities all;
  for (const double probability : options.quantiles) {
    const std::string p = exact_text(probability);
    all.push_back(
        {"quantile " + p, p + " quantile", "quantile_" + p, item_of("quantiles", all.size())});
  }
  for (const double period : options.return_periods) {
    const std::string t = exact_text(period);
    const std::string label = period_label(period, options.tail, options.per_year.has_value());
    all.push_back({label, options.per_year ? label : "level for the " + label, "return_level_" + t,
                   item_of("quantiles", all.size())});
  }
  for (std::size_t i = 0; i < options.at.size(); ++i) {
    const std::string x = exact_text(options.at[i]);
    const std::string period = fmt::format("{} return period of {}, {}", name_of(options.tail), x,
                                           options.per_year ? "years" : "values");
    const auto item = item_of("probabilities", i);
    const auto part = [=](const char* name) {
      return [=](const Record& fit) -> const Record& { return item(fit)[name]; };
    };
    all.push_back(
        {"P(at most " + x + ")", "probability of at most " + x, "probability_" + x, item, true});
    all.push_back({"P(above " + x + ")", "probability of more than " + x, "exceedance_" + x,
                   part("exceedance"), true});
    all.push_back({period, period, "return_period_of_" + x, part("return_period"), true, true});
  }
  return all;
}

Quantities all_quantities(const std::vector<Parameter>& parameters, const FitOptions& fitting,
                          const InferenceOptions& options) {
  Quantities all = requested_quantities(options);
  Quantities first;
  for (const Parameter& parameter : parameters) {
    first.push_back(parameter_quantity(parameter.name));
  }
  for (const char* name : {"mean", "sd"}) {
    first.push_back(
        {name, name, name, [=](const Record& fit) -> const Record& { return fit[name]; }});
  }
  if (fitting.zeros) {
    first.push_back({"share of zeros", "share of zeros", "zero_share",
                     [](const Record& fit) -> const Record& { return fit["zero_share"]; }, true});
  }
  all.insert(all.begin(), first.begin(), first.end());
  return all;
}

std::string warning_codes_text(const Record& fit) {
  std::vector<std::string> codes;
  for (const Record& warning : fit["warnings"].list()) {
    if (codes.empty() || codes.back() != warning["code"].text()) {
      codes.push_back(warning["code"].text());
    }
  }
  return joined(codes, " ");
}

}  // namespace wasserfit::cli
