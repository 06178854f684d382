#include "report/fit_sections.hpp"
#include "report/html.hpp"
#include "report/phrases.hpp"
#include "report/report.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {

std::string fit_report(const Origin& origin, const Sample& sample, const Fit& fit,
                       const Inference& inference, const Cover& cover, const Execution& execution) {
  const Record record = with_flags(origin.added_to(record_of(fit, inference)));
  const FitSections sections(record, origin, sample, fit, inference.options, cover, execution);
  return html::page(
      {.title = phrase::heading(fit.model, fit.options.log) + " fitted to " + phrase::name(origin),
       .facts = facts_of(origin, sample, fit.options),
       .body = html::paragraph("result", sections.answer(record) + sections.summary()) +
               phrase::warnings(record) + sections.details()},
      cover);
}

}  // namespace wasserfit::cli
