#include "selection/verdict.hpp"

#include <algorithm>
#include <cmath>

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

/// A heavy tail steers the Wasserstein fit, but not the efficient one.
bool is_undermined(const Fit& fit, const Inference& inference) {
  const auto undermines = [&](const Warning& warning) {
    return warning.code != "heavy_tail" || inference.interval_estimator != Method::efficient;
  };
  return !inference.warnings.empty() || std::ranges::any_of(fit.warnings, undermines);
}

/// What the free shapes mean for the tail that return periods count; empty if none is free.
std::string tail_in_words(const Fit& fit, const Inference& inference) {
  const FamilyDefinition* family = family_of(fit.model);
  if (family == nullptr || std::ranges::all_of(family->shapes, [&](const Shape& shape) {
        return fit.options.fixed.contains(shape.name);
      })) {
    return "";
  }
  const bool upper = inference.options.tail == Tail::upper;
  const auto kind_at = [&](std::optional<double> Estimate::* part) -> std::string_view {
    Vector shapes;
    for (const Shape& shape : family->shapes) {
      const Estimate& estimate = inference.params[shape.name];
      shapes.push_back(
          std::clamp((estimate.*part).value_or(estimate.corrected.value_or(estimate.estimate)),
                     shape.domain.lower, shape.domain.upper));
    }
    const double index = upper ? family->tails(shapes).upper : family->tails(shapes).lower;
    // A light tail of the logarithms may be a heavy one of the values.
    return index > 0 ? "heavy"
           : std::isfinite(family->standard(shapes)->quantile(upper ? certain : impossible))
               ? "bounded"
           : fit.options.log ? "unbounded"
                             : "unbounded, but lighter than a power law";
  };
  const std::string_view kind = kind_at(&Estimate::corrected);
  const std::string_view other =
      kind_at(&Estimate::lower) != kind ? kind_at(&Estimate::lower) : kind_at(&Estimate::upper);
  return join("The shape means that the ", name_of(inference.options.tail), " tail",
              fit.options.log ? " of the logarithms" : "", " is ", kind,
              kind == "heavy" ? ", a power law" : "",
              other != kind
                  ? join("; its interval also allows ",
                         other.starts_with("un") ? "an unbounded" : join("a ", other), " one")
                  : "",
              ".");
}

std::string range_in_words(const Fit& fit) {
  const auto rounded = [](double p) {
    const double step = std::pow(10, std::floor(std::log10(std::min(p, 1 - p))) - 1);
    return step > 0 ? std::round(p / step) * step : p;
  };
  const auto [from, to] = *fit.identified;
  if (from == 0 && to == 1) {
    return fit.truncated ? "The distance is over the range that could have been seen." : "";
  }
  return join("The data identify the quantiles from ", rounded(from), " to ", rounded(to),
              fit.truncated ? " of what could have been seen" : "",
              ". The distance is over that range; beyond it, figures rest on the family alone.");
}

void add_method_advice(const Fit& fit, bool inferred, std::vector<std::string>& advice) {
  if (fit.options.method == Method::mle && (inferred || fit.identified)) {
    advice.emplace_back(
        "The fit is by maximum likelihood, which has no test of fit: look at the pictures before "
        "you quote a figure.");
  } else if (fit.identified) {
    advice.emplace_back("The fit is by the efficient estimator, which allows for the censoring.");
  }
  if (fit.truncated) {
    advice.emplace_back("The figures describe the whole population, with what could not be seen.");
  }
  if (const std::string range = fit.identified ? range_in_words(fit) : ""; !range.empty()) {
    advice.push_back(range);
  }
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

Verdict verdict_of(const Fit& fit, const Inference& inference, bool inferred) {
  const FitOptions& options = fit.options;
  Verdict verdict = verdict_of(inference.p_value);
  const double least_p_value = 1 / static_cast<double>(inference.options.draws + 1);
  if (verdict.test && least_p_value > verdict_level) {
    verdict.test = at_level("too few draws to reject");
  }
  if (has_corrected(options.fixed, inference)) {
    verdict.use = "corrected";
    const bool passes = verdict.rejected == false && least_p_value <= verdict_level;
    verdict.endorsed = passes && !is_undermined(fit, inference);
    if (verdict.endorsed) {
      verdict.advice.emplace_back(
          "Use the corrected values: each is as likely to be too low as too high.");
    } else if (verdict.rejected != true) {
      verdict.advice.emplace_back(
          passes
              ? "A warning puts this model in doubt: heed it before you quote a figure."
              : "No test has checked this model: look at the pictures before you quote a figure.");
    }
    if (inference.interval_estimator.value_or(options.method) != options.method) {
      verdict.advice.emplace_back(
          "Corrected values, intervals and the test rest on the efficient estimator; the estimate "
          "and its standard error are the Wasserstein fit's.");
    }
  } else if (inferred && inference.options.draws == 0 &&
             estimator_of(options.method).equations != nullptr) {
    verdict.advice.emplace_back(
        "These are plain estimates: `draws` 0 gives no corrected values or intervals.");
  }
  add_method_advice(fit, inferred, verdict.advice);
  if (verdict.rejected.value_or(false)) {
    verdict.advice.emplace_back(
        "The test rejects this model, which every figure assumes; `rank` tries others.");
  } else if (inference.interval_method != IntervalMethod::none) {
    verdict.advice.emplace_back(
        "The intervals assume this family; `rank` gives one across families.");
  }
  if (const std::string tail = inferred ? tail_in_words(fit, inference) : ""; !tail.empty()) {
    verdict.advice.push_back(tail);
  }
  if (options.zeros) {
    verdict.units = {"Parameters, mean, sd and distance describe the values above zero."};
  }
  if (options.log) {
    verdict.units = {join(
        fit.distance_of_values ? "Parameters, mean and sd" : "Parameters, mean, sd and distance",
        " describe the natural logarithms", options.zeros ? " of the values above zero." : ".")};
    if (!inference.quantiles.empty() || !inference.probabilities.empty()) {
      verdict.units.emplace_back("Quantiles and return levels are in the data's own unit.");
    }
  }
  return verdict;
}

}  // namespace wasserfit::detail
