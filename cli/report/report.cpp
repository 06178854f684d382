#include "report/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "output/fit_text.hpp"
#include "output/text.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "report/phrases.hpp"

namespace wasserfit::cli {
namespace {

std::vector<std::string> data_facts(const Origin& origin, const Sample& sample) {
  std::vector<std::string> facts{
      fmt::format("{} from {}", counted(sample.n(), "value"), html::escape(origin.name, 200))};
  if (origin.missing > 0) {
    facts.push_back(fmt::format("{} missing", origin.missing));
  }
  if (!sample.weights().empty()) {
    facts.emplace_back("weighted");
  }
  return facts;
}

void add_option_facts(std::vector<std::string>& facts, const FitOptions& options) {
  facts.push_back(fmt::format("method: {}", name_of(options.method)));
  if (options.log) {
    facts.emplace_back("fitted to the natural logarithms");
  }
  if (options.trim.low + options.trim.high > 0) {
    facts.push_back(fmt::format("trimmed: {} below, {} above", exact_percent_text(options.trim.low),
                                exact_percent_text(options.trim.high)));
  }
}

std::string quantile_name(const QuantileEstimate& quantile) {
  return quantile.return_period ? fmt::format("level for return period {}", *quantile.return_period)
                                : fmt::format("{} quantile", quantile.probability);
}

/// All that a page says of one fit.
class FitView {
 public:
  FitView(const Fit& fit, const Inference& inference)
      : fit_(fit), inference_(inference), record_(record_of({}, fit, inference)) {}

  /// The quantile that was asked for last, if any.
  std::string answer() const {
    if (inference_.quantiles.empty()) {
      return "";
    }
    const QuantileEstimate& q = inference_.quantiles.back();
    const double unit = resolution_of(record_, q);
    const std::string range = interval(q, unit);
    return fmt::format("The {} is <b>{}</b> ({}{}). ", quantile_name(q),
                       phrase::number(q.corrected.value_or(q.estimate), unit),
                       q.corrected ? "corrected" : "plain estimate, not corrected",
                       range.empty() ? "" : "; " + interval_title(inference_.level) + " " + range);
  }

  std::string verdict() const {
    std::string text = fmt::format(
        "The fitted {} lies at a distance of {} from the {}{}, and leaves {} of their variance "
        "unexplained.",
        html::escape(fit_.model.name()), phrase::number(fit_.distance),
        fit_.options.log ? "logarithms of the values" : "values",
        fit_.options.trim.low + fit_.options.trim.high > 0 ? " left by the trim" : "",
        percent_text(fit_.unexplained));
    if (inference_.p_value) {
      text += fmt::format(" The test of fit {} the family at the 5% level {}.",
                          *inference_.p_value > 0.05 ? "does not reject" : "<b>rejects</b>",
                          phrase::p_value(*inference_.p_value));
    }
    return text;
  }

  std::string warnings() const {
    std::vector<std::string> items;
    items.reserve(fit_.warnings.size());
    for (const Warning& warning : fit_.warnings) {
      items.push_back(fmt::format("<b>Warning ({}).</b> {}", html::escape(warning.code),
                                  phrase::sentence(warning.message)));
    }
    return html::list("warnings", items);
  }

  std::string estimates(const InferenceOptions& options) const {
    std::vector<html::Row> rows;
    rows.reserve(inference_.quantiles.size() + inference_.params.size() + 2);
    for (const QuantileEstimate& quantile : inference_.quantiles) {
      rows.push_back(row(quantile_name(quantile), quantile, resolution_of(record_, quantile)));
    }
    for (const auto& [name, estimate] : inference_.params) {
      const double unit = resolution_of(record_, name, estimate);
      rows.push_back(fit_.options.fixed.contains(name)
                         ? html::Row{{html::escape(name) + " (fixed)", "", "",
                                      exact_text(estimate.estimate), ""}}
                         : row(html::escape(name), estimate, unit));
    }
    rows.push_back(row("mean", inference_.mean, resolution_of(record_, "mean", inference_.mean)));
    rows.push_back(row("sd", inference_.sd, resolution_of(record_, "sd", inference_.sd)));
    const bool corrected =
        std::ranges::any_of(rows, [](const html::Row& one) { return !one.cells[1].empty(); });
    std::string aside =
        corrected
            ? "Use the corrected value: it is as likely to be too low as too high, while the "
              "plain estimate leans to light tails in small samples. Each row is corrected on its "
              "own, so take a quantile from its row, not from the corrected parameters."
            : "These are plain estimates, which lean to light tails in small samples. This fit has "
              "no corrected values.";
    if (inference_.interval_method != IntervalMethod::none) {
      aside += " Intervals: " + interval_method_text(inference_.interval_method, options) + ".";
    }
    if (fit_.options.log) {
      aside +=
          " The parameters, mean and sd describe the natural logarithms; quantiles are in the "
          "original unit.";
    }
    return html::table("stacked",
                       {{""},
                        {"Corrected (use this)", "use"},
                        {interval_title(inference_.level)},
                        {"Plain estimate", corrected ? "minor" : "use"},
                        {options.robust ? "Robust standard error" : "Standard error", "minor"}},
                       rows) +
           html::paragraph("aside", aside);
  }

  std::vector<std::string> notes() const {
    std::vector<std::string> messages = inference_.notes;
    if (fit_.excluded > 0) {
      messages.push_back(fmt::format("{} would be impossible under the fitted model",
                                     counted(fit_.excluded, "value")));
    }
    if (fit_.summary_distance) {
      messages.push_back(fmt::format(
          "The fit and the figures come from a summary, at a distance of {} from the values",
          phrase::number(*fit_.summary_distance)));
    }
    return messages;
  }

 private:
  static std::string interval(const Estimate& estimate, double unit) {
    return estimate.lower && estimate.upper
               ? fmt::format("{} to {}", phrase::number(*estimate.lower, unit),
                             phrase::number(*estimate.upper, unit))
               : "";
  }

  static html::Row row(std::string name, const Estimate& estimate, double unit) {
    return {{std::move(name), estimate.corrected ? phrase::number(*estimate.corrected, unit) : "",
             interval(estimate, unit), phrase::number(estimate.estimate, unit),
             estimate.standard_error ? phrase::number(*estimate.standard_error, unit) : ""}};
  }

  const Fit& fit_;
  const Inference& inference_;
  Record record_;
};

std::string ranking_table(const Ranking& ranking) {
  std::vector<html::Row> rows;
  for (const auto& [family, fit, inference, error] : ranking.fits) {
    const std::string name = html::escape(family.name());
    if (!fit) {
      rows.push_back({{name, "", "", "", "Not fitted. " + phrase::sentence(error)}});
      continue;
    }
    const bool chosen = family.name() == ranking.recommended;
    std::string remarks = chosen ? "recommended" : "";
    const auto remark = [&](const std::string& text) {
      remarks += (remarks.empty() ? "" : ", ") + text;
    };
    for (const Warning& warning : fit->warnings) {
      remark(html::escape(warning.code));
    }
    if (fit->excluded > 0) {
      remark("excludes " + counted(fit->excluded, "value"));
    }
    rows.push_back(
        {{name, phrase::number(fit->distance), percent_text(fit->unexplained),
          inference && inference->p_value ? p_value_text(inference->p_value) : "", remarks},
         chosen ? "chosen" : ""});
  }
  return html::table("ranking",
                     {{"Family"}, {"Distance"}, {"Unexplained"}, {"p-value"}, {"Remarks", "words"}},
                     rows);
}

}  // namespace

std::string fit_report(const Origin& origin, const Sample& sample, const Fit& fit,
                       const Inference& inference, const InferenceOptions& options,
                       const Execution& execution) {
  const FitView view(fit, inference);
  auto facts = data_facts(origin, sample);
  add_option_facts(facts, fit.options);
  const std::string figures =
      fit_figures(diagnose(sample, fit, options, execution), phrase::unit(origin));
  return html::page(
      fmt::format("{} fitted to {}", html::escape(fit.model.name()), phrase::name(origin)), facts,
      html::paragraph("result", view.answer() + view.verdict()) + view.warnings() +
          html::section("Estimates", view.estimates(options)) + phrase::notes(view.notes()) +
          html::section("Figures", html::gallery(figures)));
}

std::string rank_report(const Origin& origin, const Sample& sample, const Ranking& ranking,
                        const InferenceOptions& options, const Execution& execution) {
  auto facts = data_facts(origin, sample);
  std::string result = ranking.recommended
                           ? fmt::format("Use <b>{}</b>. ", html::escape(*ranking.recommended))
                           : "<b>No family is recommended.</b> ";
  result += phrase::sentence(ranking.reason);
  std::string body = html::section("Families, closest first",
                                   html::gallery(ranking_table(ranking) + ranking_figure(ranking)));

  const auto shown = std::ranges::find_if(ranking.fits, [&](const Candidate& candidate) {
    return candidate.fit && candidate.inference &&
           (!ranking.recommended || candidate.family.name() == *ranking.recommended);
  });
  if (shown != ranking.fits.end()) {
    const FitView view(*shown->fit, *shown->inference);
    add_option_facts(facts, shown->fit->options);
    result += ranking.recommended ? " " + view.answer() : "";
    const std::string figures =
        fit_figures(diagnose(sample, *shown->fit, options, execution), phrase::unit(origin));

    body += html::section(
        fmt::format(fmt::runtime(ranking.recommended ? "The recommended fit: {}"
                                                     : "The closest fit, not recommended: {}"),
                    html::escape(shown->family.name())),
        html::paragraph("", view.verdict()) + view.warnings() + view.estimates(options));
    body += phrase::notes(view.notes()) + html::section("Figures", html::gallery(figures));
  }
  return html::page("Which family fits " + phrase::name(origin) + "?", facts,
                    html::paragraph("result", result) + body);
}

}  // namespace wasserfit::cli
