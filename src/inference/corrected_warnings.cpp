#include "inference/corrected_warnings.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/likelihood/support_ends.hpp"
#include "numerics/special.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

constexpr double least_chance_of_the_record = 0.01;
/// A median for a warning needs no more.
constexpr std::size_t draws_consulted = 999;

}  // namespace

Warning impossible_warning(const std::string& finding) {
  return {"impossible_values",
          join(finding,
               ", where the data have none; choose a form that starts at 0, such as lognormal2 or "
               "log_pearson3, or give `support` real if negative values can occur")};
}

std::vector<Warning> corrected_warnings(const Problem& problem, const Fit& fit, const Draws& draws,
                                        std::span<const QuantileEstimate> quantiles) {
  const auto corrected = [&](Probability p) {
    std::vector<Outcome> outcomes =
        draws.outcomes({.p = p}, std::min(draws.size(), draws_consulted));
    return median_of(outcomes);
  };
  std::vector<Warning> warnings;
  if (problem.support == Support::positive && !problem.log &&
      std::ranges::count(fit.warnings, "impossible_values", &Warning::code) == 0) {
    const auto negative = std::ranges::find_if(
        quantiles, [](const QuantileEstimate& each) { return each.corrected.value_or(0) < 0; });
    if (negative != quantiles.end() || corrected(most_below_zero) < 0) {
      warnings.push_back(impossible_warning(
          join("the corrected ",
               negative != quantiles.end() ? negative->probability : most_below_zero.lower,
               " quantile is below zero")));
    }
  }
  // The greatest of n values lies above this probability with that least chance.
  const Probability highest = from_exponent(-std::log1p(-least_chance_of_the_record) /
                                            static_cast<double>(problem.sample.n()));
  for (const bool upper : {true, false}) {
    const double fitted = problem.sample.quantile(upper ? certain : impossible);
    const double extreme = problem.log ? std::exp(fitted) : fitted;
    const bool trimmed = (upper ? problem.window.to.upper > 0 : problem.window.from.lower > 0) ||
                         !is_exact_at(problem.sample, upper ? certain : impossible);
    // An extreme that rounding has tied with others, or put on a fixed loc, says little of the tail
    // beyond it.
    const auto equal = std::ranges::equal_range(problem.sample.values(), fitted);
    const auto first = static_cast<std::size_t>(equal.begin() - problem.sample.values().begin());
    const bool on_loc = problem.space(0).fixed().loc == fitted;
    if (!trimmed && !on_loc && problem.sample.observations(first, first + equal.size()) <= 3 &&
        (upper ? corrected(highest) < extreme : corrected(highest.mirrored()) > extreme)) {
      warnings.push_back(
          {"record_improbable",
           join("the corrected curve gives under a 1% chance that ", problem.sample.n(),
                " values reach as ", upper ? "high" : "low", " as the observed ", extreme,
                ", so its ", upper ? "upper" : "lower",
                " tail is too short; check that value, or try other families with `rank`")});
    }
  }
  return warnings;
}

}  // namespace wasserfit::detail
