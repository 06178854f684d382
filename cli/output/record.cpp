#include "output/record.hpp"

#include "io/console.hpp"
#include "output/text.hpp"

namespace wasserfit::cli {

void Record::set_findings(Inference found, std::vector<Warning> doubts) {
  inference = std::move(found);
  warnings = std::move(doubts);
  for (std::string& remark : inference.notes) {
    remark = with_flags(remark);
  }
  for (Warning& warning : warnings) {
    warning.message = with_flags(warning.message);
  }
}

std::vector<std::string> Record::warning_codes() const {
  std::vector<std::string> codes;
  codes.reserve(warnings.size());
  for (const Warning& warning : warnings) {
    if (codes.empty() || codes.back() != warning.code) {
      codes.push_back(warning.code);
    }
  }
  return codes;
}

Record record_of(const Origin& origin, const Fit& fit, const Inference& inference) {
  Record record{.family = fit.model.name(),
                .options = fit.options,
                .column = origin.column,
                .n = fit.n,
                .missing = origin.missing,
                .distance = fit.distance,
                .unexplained = fit.unexplained,
                .excluded = fit.excluded,
                .sd_bounds = fit.sd_bounds,
                .summary_distance = fit.summary_distance};
  record.set_findings(inference, fit.warnings);
  return record;
}

void tell_doubts(const Record& record) {
  for (const auto& [code, message] : record.warnings) {
    tell("warning (" + code + ")", message);
  }
  for (const std::string& remark : record.inference.notes) {
    note(remark);
  }
}

}  // namespace wasserfit::cli
