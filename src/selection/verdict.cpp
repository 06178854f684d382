#include "selection/verdict.hpp"

#include <algorithm>

#include "estimation/estimator.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

bool has_corrected(const Params& fixed, const Inference& inference) {
  const auto corrected = [](const Estimate& estimate) { return estimate.corrected.has_value(); };
  return corrected(inference.mean) || corrected(inference.sd) ||
         std::ranges::any_of(inference.quantiles, corrected) ||
         std::ranges::any_of(inference.params, [&](const auto& parameter) {
           return corrected(parameter.second) && !fixed.contains(parameter.first);
         });
}

std::string at_level(std::string_view outcome) {
  return join(outcome, " at ", 100 * verdict_level, "%");
}

}  // namespace

Verdict verdict_of(const std::optional<double>& p_value) {
  if (!p_value) {
    return {};
  }
  const bool rejected = *p_value <= verdict_level;
  return {rejected, at_level(rejected ? "rejected" : "not rejected")};
}

Verdict verdict_of(const FitOptions& options, const Inference& inference, bool inferred) {
  Verdict verdict = verdict_of(inference.p_value);
  const double least_p_value = 1 / static_cast<double>(inference.options.draws + 1);
  if (verdict.test && least_p_value > verdict_level) {
    verdict.test = at_level("too few draws to reject");
  }
  if (has_corrected(options.fixed, inference)) {
    verdict.use = "corrected";
    verdict.advice.emplace_back(
        "Use the corrected values: each is as likely to be too low as too high.");
    if (inference.interval_estimator.value_or(options.method) != options.method) {
      verdict.advice.emplace_back(
          "They, the intervals and the test rest on the efficient estimator. The estimate and its "
          "standard error are the Wasserstein fit's.");
    }
  } else if (inferred && inference.options.draws == 0 &&
             estimator_of(options.method).equations != nullptr) {
    verdict.advice.emplace_back(
        "These are plain estimates: `draws` 0 gives no corrected values or intervals.");
  }
  if (verdict.rejected.value_or(false)) {
    verdict.advice.emplace_back(
        "The test rejects this model, which every figure assumes; `rank` tries others.");
  }
  if (options.log) {
    verdict.units = {"Parameters, mean, sd and distance describe the natural logarithms."};
    if (!inference.quantiles.empty() || !inference.probabilities.empty()) {
      verdict.units.emplace_back("Quantiles and return levels are in the data's own unit.");
    }
  }
  return verdict;
}

}  // namespace wasserfit::detail
