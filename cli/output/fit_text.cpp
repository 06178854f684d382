#include "output/fit_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "text/aligned.hpp"
#include "text/console.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {

TextRows estimate_rows(const Record& fit, const Quantities& quantities) {
  const bool corrected = fit["verdict"]["use"].text() == "corrected";
  const bool errors = std::ranges::any_of(quantities, [&](const Quantity& quantity) {
    return !quantity.in(fit)["standard_error"].is_null() && !quantity.is_fixed(fit);
  });
  TextRows rows;
  const auto add = [&](const std::array<std::string, 5>& cells) {
    rows.push_back({cells[0], cells[corrected ? 1 : 3]});
    for (const auto& [shown, i] :
         {std::pair(!interval_method_text(fit).empty(), 2U), {corrected, 3U}, {errors, 4U}}) {
      rows.back().insert(rows.back().end(), shown ? 1 : 0, cells.at(i));
    }
  };
  add({"", "corrected", interval_title(fit["level"].number(), fit["side"].text()), "estimate",
       fit["robust"].flag() ? "robust std. error" : "std. error"});
  for (const Quantity& quantity : quantities) {
    const Record& estimate = quantity.in(fit);
    const auto text = [&](const char* part) { return figure_text(fit, quantity, part); };
    if (quantity.is_fixed(fit)) {
      rows.push_back({quantity.title + " (fixed)", exact_text(estimate["estimate"].number())});
    } else if (!std::isnan(estimate["estimate"].number())) {
      add({quantity.title, text("corrected"), interval_text(fit, quantity), text("estimate"),
           text("standard_error")});
    }
    if (const Record& own = estimate["observed"]; !own.is_null()) {
      const auto part = [&](const char* name) {
        return number_text(own[name].number(), quantity.resolution(fit));
      };
      add({"  the data's own", "",
           own["lower"].is_null() ? "" : part("lower") + " to " + part("upper"), part("estimate"),
           ""});
    }
  }
  return rows;
}

std::string observed_text(const Record& fit, const Quantity& quantity) {
  const Record& own = quantity.in(fit)["observed"];
  const auto part = [&](const char* name) {
    return number_text(own[name].number(), quantity.resolution(fit));
  };
  return own.is_null()
             ? ""
             : part("estimate") + (own["lower"].is_null()
                                       ? ""
                                       : " (" + part("lower") + " to " + part("upper") + ")");
}

std::string likelihood_text(const Record& fit) {
  return fmt::format("log-likelihood {:.3f}, AIC {}", fit["loglik"].number(),
                     aic_text(fit["aic"].number()));
}

Named<std::string> quality_remarks(const Record& fit) {
  const double distance = fit["distance"].number();
  std::string meaning = std::isinf(distance) ? "the model has no finite variance"
                                             : percent_text(fit["unexplained"].number()) +
                                                   " of the variance unexplained";
  if (const Record::List& range = fit["identified"].list();
      !range.empty() && (range[0].number() > 0 || range[1].number() < 1)) {
    meaning += fmt::format(", between the {:.3g} and {:.3g} quantiles", range[0].number(),
                           range[1].number());
  }
  Named<std::string> remarks;
  if (!std::isnan(distance)) {
    remarks.set("distance", fmt::format("{} ({})", number_text(distance), meaning));
  }
  if (const Record& test = fit["verdict"]["test"]; !test.is_null()) {
    remarks.set("test of fit",
                fmt::format("p = {} ({})", p_value_text(fit["p_value"].number()), test.text()));
  }
  if (!fit["loglik"].is_null()) {
    remarks.set("likelihood", likelihood_text(fit));
  }
  if (const std::uint64_t excluded = fit["excluded"].whole(); excluded > 0) {
    remarks.set("excluded", counted(excluded, "value") + " impossible under this fit");
  }
  if (const std::string method = interval_method_text(fit); !method.empty()) {
    remarks.set("intervals", method);
  }
  if (const Record& reach = fit["summary_distance"]; !reach.is_null()) {
    remarks.set("summary",
                "within a distance of " + number_text(reach.number()) + " of the values");
  }
  if (const Record::List& bounds = fit["sd_bounds"].list(); !bounds.empty()) {
    const double low = bounds[0].number();
    const double high = bounds[1].number();
    const double resolution = std::max(10 * (high - low), 1e-9 * high);
    remarks.set("sd bounds",
                fmt::format("{} to {} for a fit of the values themselves",
                            number_text(low, resolution), number_text(high, resolution)));
  }
  return remarks;
}

std::string fit_text(const Record& fit, const Quantities& quantities) {
  Aligned estimates("<>>>>");
  for (const auto& row : estimate_rows(fit, quantities)) {
    estimates.add(row);
  }
  Aligned quality("<");
  for (const auto& [label, remark] : quality_remarks(fit)) {
    quality.add({label}, remark);
  }
  std::string advice;
  for (const char* kind : {"advice", "units"}) {
    for (const Record& sentence : fit["verdict"][kind].list()) {
      advice += wrapped(sentence.text());
    }
  }
  return estimates.take() + "\n" + quality.take() + (advice.empty() ? "" : "\n" + advice);
}

std::string subject_text(const Origin& origin, const FitOptions& options) {
  std::string text = options.log ? "the logarithms of " : "";
  text += (origin.bounded ? "values from " : "") + printable(origin.title());
  if (options.method != Method::wasserstein) {
    text += fmt::format(" by {}", name_of(options.method));
  }
  const auto [low, high] = options.trim;
  std::vector<std::string> cuts;
  if (low > 0) {
    cuts.push_back("lowest " + exact_percent_text(low));
  }
  if (high > 0) {
    cuts.push_back("highest " + exact_percent_text(high));
  }
  return cuts.empty() ? text : fmt::format("{}, {} trimmed", text, joined(cuts, " and "));
}

std::string count_text(const Record& fit) {
  // The missing cells of a series are not among its extremes.
  const bool taken = !fit["extremes"]["description"].text().empty();
  return values_text(fit["n"].whole(), taken ? 0 : fit["missing"].whole(), fit["censored"].whole());
}

std::string figure_text(const Record& fit, const Quantity& quantity, const std::string& part) {
  const Record& estimate = quantity.in(fit);
  const double value = estimate[part].number();
  const double resolution = quantity.resolution(fit);
  if (part == "estimate" || part == "standard_error") {
    return number_text(value, resolution);
  }
  const auto figure = [&](const char* name) {
    return estimate[name].is_null() ? std::nullopt : std::optional(estimate[name].number());
  };
  const double step = last_steady_digit(
      {.corrected = figure("corrected"), .lower = figure("lower"), .upper = figure("upper")}, value,
      fit["draws"].whole());
  if (step > 0) {
    return rounded_text(value, step);
  }
  // A bound very far from the estimate needs none of its fine digits, but keeps its own size.
  const double reach = std::abs(value - estimate["estimate"].number());
  return number_text(
      value, std::min(reach > 1000 * resolution ? reach / 10 : resolution, 1e8 * std::abs(value)));
}

std::string interval_text(const Record& fit, const Quantity& quantity) {
  return quantity.in(fit)["lower"].is_null()
             ? "-"
             : figure_text(fit, quantity, "lower") + " to " + figure_text(fit, quantity, "upper");
}

std::string interval_title(double level, std::string_view side) {
  return exact_percent_text(level) +
         (side == "lower" || side == "upper" ? " one-sided interval" : " interval");
}

std::string interval_method_text(const Record& fit) {
  const std::string& method = fit["interval_method"].text();
  return method == "implicit_bootstrap"
             ? fmt::format("implicit bootstrap of the {} estimate, {}",
                           fit["interval_estimator"].text(), counted(fit["draws"].whole(), "draw"))
         : method == "asymptotic"         ? "asymptotic, from the standard errors"
         : method == "profile_likelihood" ? "profile likelihood"
         : method == "none"               ? ""
                                          : method;
}

void tell_warnings(const Record& result) {
  for (const Record& warning : result["warnings"].list()) {
    tell("warning (" + warning["code"].text() + ")", warning["message"].text());
  }
  for (const Record& remark : result["notes"].list()) {
    note(remark.text());
  }
}

}  // namespace wasserfit::cli
