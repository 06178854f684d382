#include <cmath>

#include "inference/diagnostics_parts.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace {

/// The inverse of `chance_of`.
double period_of_chance(double chance, const Sampling& sampling, double rate) {
  const double hazard = -std::log1p(-chance);
  return sampling.threshold ? 1 / hazard : -1 / (rate * std::expm1(-hazard / rate));
}

}  // namespace

double chance_of(double period, const Sampling& sampling, const InferenceOptions& options) {
  const double rate = options_for(sampling, options).per_year.value_or(1);
  return -std::expm1(sampling.threshold ? -1 / period : rate * std::log1p(-1 / (period * rate)));
}

std::string chance_meaning(const InferenceOptions& options) {
  return detail::join(options.per_year ? "annual " : "", options.tail == Tail::lower ? "non-" : "",
                      "exceedance probability");
}

void detail::set_chances(ReturnLevels& levels, const Sampling& sampling,
                         const InferenceOptions& options) {
  constexpr int most_decades = 15;
  const InferenceOptions settled = options_for(sampling, options);
  levels.chance_meaning = chance_meaning(settled);
  for (int decade = 0; decade <= most_decades; ++decade) {
    const double chance = decade == 0 ? 0.5 : 1 / std::pow(10.0, decade);
    const double period = period_of_chance(chance, sampling, settled.per_year.value_or(1));
    if (period >= levels.x_axis.low && period <= levels.x_axis.high * (1 + 1e-9)) {
      levels.chance.push_back(chance);
      levels.chance_period.push_back(period);
    }
  }
}

}  // namespace wasserfit
