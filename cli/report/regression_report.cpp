#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "output/regress_text.hpp"
#include "report/estimates.hpp"
#include "report/html.hpp"
#include "report/phrases.hpp"
#include "report/regression_figures.hpp"
#include "report/report.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

std::string term_phrase(const RegressionTerm& term) {
  std::string name = html::escape(term.covariate, 80);
  switch (term.transform) {
    case Transform::log:
      return "ln(" + name + ")";
    case Transform::arrhenius:
      return "11604.518 / (" + name + " + 273.15)";
    case Transform::labels:
      return "the indicators of " + name;
    default:
      return name;
  }
}

/// What the coefficients mean.
std::string model_sentence(const Regression& regression) {
  std::vector<std::string> clauses;
  for (const bool of_scale : {false, true}) {
    std::vector<std::string> terms;
    for (const RegressionTerm& term : regression.terms) {
      terms.insert(terms.end(), term.of_scale == of_scale ? 1 : 0, term_phrase(term));
    }
    if (!terms.empty()) {
      clauses.push_back((of_scale ? "ln(scale) is linear in " : "loc is linear in ") +
                        joined(terms, " and "));
    }
  }
  std::string text =
      "In this model " + joined(clauses, ", and ") + ". The constants hold where every term is 0. ";
  for (const RegressionTerm& term : regression.terms) {
    const std::string sentence =
        term.labels.empty()
            ? ""
            : fmt::format("Each {} is compared with {}. ", html::escape(term.covariate, 80),
                          html::escape(term.labels.front(), 80));
    text += text.find(sentence) == std::string::npos ? sentence : "";
  }
  return regression.options.log
             ? text + "The coefficients describe the natural logarithms of the values. "
             : text;
}

std::string tests_sentence(const RegressionInference& inference) {
  std::vector<std::string> parts;
  parts.reserve(inference.tests.size());
  for (const TermTest& test : inference.tests) {
    parts.push_back(fmt::format("p&nbsp;=&nbsp;{} for {}", html::escape(p_value_text(test.p_value)),
                                html::escape(test.term, 100)));
  }
  return parts.empty() ? ""
                       : "Test that a term has no effect: " + joined(parts, "; ") +
                             ". A small p-value speaks for the term.";
}

std::string coefficients_section(const Regression& regression, const Record& record,
                                 const Glosses& glosses) {
  std::vector<std::string> remarks;
  for (const auto& [label, remark] : quality_remarks(record)) {
    remarks.push_back(phrase::sentence(fmt::format("{}: {}", label, remark)));
  }
  return html::section("Coefficients",
                       table_of(coefficient_rows(record), glosses, "estimate") +
                           html::paragraph("aside", model_sentence(regression) +
                                                        html::escape(record["advice"].text())) +
                           html::list("aside", remarks));
}

}  // namespace

std::string regression_report(const Origin& origin, const Regression& regression,
                              const RegressionInference& inference, const Record& record,
                              const Cover& cover) {
  const InferenceOptions& options = inference.options;
  const bool predicted = !inference.predictions.empty();
  const RegressionDiagnostics diagnostics =
      diagnose(regression, predicted ? inference.predictions.front().given : Given(), options);
  const bool life_study = inference.life_study;
  const Glosses glosses =
      glosses_of(regression.model, regression.options.log, options, {}, life_study);

  std::string answer;
  std::string predictions;
  if (predicted) {
    answer = statement_of(record, worth_showing(predicted_quantities(record, 0), life_study).back(),
                          glosses, cover.unit);
    answer.replace(0, 1, "Given " + html::escape(given_text(record["given"])) + ", t");
    for (std::size_t i = 0; i < inference.predictions.size(); ++i) {
      // A phone shows no row of titles.
      TextRows rows = prediction_rows(record, i, {life_study});
      predictions +=
          "<h3>" + html::escape(phrase::capitalised(std::exchange(rows[0][0], ""))) + "</h3>\n";
      predictions += table_of(rows, glosses, "estimate");
    }
    predictions += cover.unit.empty() ? "" : html::paragraph("aside", unit_sentence(cover));
  }
  std::vector<std::string> facts = phrase::counts(origin, regression.n, regression.censored);
  facts.emplace_back("method: maximum likelihood");
  const std::string figures =
      regression_figures(diagnostics, options.level, phrase::axis(origin, cover.unit));
  return html::page(
      {.title = phrase::heading(regression.model, regression.options.log) + " regression of " +
                phrase::name(origin),
       .facts = std::move(facts),
       .body = html::paragraph("result", answer + tests_sentence(inference)) +
               phrase::warnings(record) + html::section("Estimates", predictions) +
               coefficients_section(regression, record, glosses) +
               html::section("Tests of the terms", table_of(test_rows(record))) +
               phrase::notes(record) + html::section("Figures", html::gallery(figures)),
       .explains_distance = false},
      cover);
}

}  // namespace wasserfit::cli
