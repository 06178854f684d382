#include "report/fit_sections.hpp"

#include <fmt/format.h>

#include "output/fit_table.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "report/phrases.hpp"
#include "report/threshold_figures.hpp"
#include "text/text.hpp"
#include "wasserfit/titles.hpp"

namespace wasserfit::cli {

FitSections::FitSections(const Record& record, const Origin& origin, const Sample& sample,
                         const Fit& fit, const InferenceOptions& options, const Cover& cover,
                         const Execution& execution)
    : record_(record),
      origin_(origin),
      fit_(fit),
      cover_(cover),
      execution_(execution),
      options_(options_for(sample.sampling(), options)),
      diagnostics_(diagnose(sample, fit, options_, execution)),
      glosses_(glosses_of(fit.model, fit.options.log, options_, sample.sampling(),
                          diagnostics_.life_study)) {}

Quantities FitSections::requested() const {
  return worth_showing(requested_quantities(options_), diagnostics_.life_study);
}

std::string FitSections::answer(const Record& result) const {
  const Quantities asked = requested();
  return asked.empty() ? "" : statement_of(result, asked.back(), glosses_, cover_.unit);
}

std::string FitSections::summary() const {
  std::vector<std::string> named;
  for (const auto& [name, value] : fit_.params) {
    if (const std::string* symbol = glosses_.find(name)) {
      named.push_back(
          *symbol + "&nbsp;=&nbsp;" +
          phrase::figures(figure_column(parameter_quantity(name), false).cell(record_)));
    }
  }
  const Trim trim = fit_.options.trim;
  return fmt::format(
      "The fitted {}{} lies at a distance of {} from the {}{}, and leaves {} of their variance "
      "unexplained.{}",
      html::escape(title_of(fit_.model, fit_.options.log)),
      named.empty() ? "" : ", with " + joined(named, " and ") + ",", phrase::number(fit_.distance),
      fit_.options.log && !fit_.distance_of_values ? "logarithms of the values" : "values",
      fit_.identified            ? " over the range that they identify"
      : trim.low + trim.high > 0 ? " left by the trim"
                                 : "",
      percent_text(fit_.unexplained), phrase::test("they come from this family", record_));
}

/// The terminal's table, verdict and remarks.
std::string FitSections::estimates() const {
  const Record& verdict = record_["verdict"];
  std::string aside = unit_sentence(cover_);
  for (const char* sentences : {"advice", "units"}) {
    for (const Record& sentence : verdict[sentences].list()) {
      aside += html::escape(sentence.text()) + " ";
    }
  }
  if (verdict["use"].text() == "corrected") {
    aside +=
        "Each row is corrected on its own, so take a quantile from its row, not from the "
        "corrected parameters.";
  }
  std::vector<std::string> remarks;
  for (const auto& [label, remark] : quality_remarks(record_)) {
    remarks.push_back(phrase::sentence(fmt::format("{}: {}", label, remark)));
  }
  const Quantities quantities = worth_showing(
      all_quantities(fit_.model.parameters(), fit_.options, options_), diagnostics_.life_study);
  return table_of(estimate_rows(record_, quantities), glosses_, verdict["use"].text(),
                  verdict["endorsed"].flag()) +
         html::paragraph("aside", aside) + html::list("aside", remarks);
}

std::string FitSections::details() const {
  const std::string axis = phrase::axis(origin_, cover_.unit);
  return html::section("Estimates", estimates()) + phrase::notes(record_) +
         html::section("Figures", html::gallery(fit_figures(diagnostics_, axis))) +
         html::section("The choice of threshold",
                       origin_.extremes
                           ? threshold_gallery(*origin_.extremes, options_, axis, execution_)
                           : "");
}

std::vector<std::string> facts_of(const Origin& origin, const Sample& sample,
                                  const FitOptions& options) {
  std::vector<std::string> facts = phrase::counts(origin, sample.n(), sample.censored());
  if (!sample.weights().empty()) {
    facts.emplace_back("weighted");
  }
  facts.push_back(fmt::format("method: {}", name_of(options.method)));
  if (options.log) {
    facts.emplace_back("fitted to the natural logarithms");
  }
  if (options.trim.low + options.trim.high > 0) {
    facts.push_back(fmt::format("trimmed: {} below, {} above", exact_percent_text(options.trim.low),
                                exact_percent_text(options.trim.high)));
  }
  return facts;
}

}  // namespace wasserfit::cli
