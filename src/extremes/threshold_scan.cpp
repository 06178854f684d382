#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "extremes/takers.hpp"
#include "numerics/parallel.hpp"

namespace wasserfit {
namespace {

constexpr std::size_t fewest_peaks = 15;

/// Evenly spaced in the logarithm of the number of exceedances.
std::vector<double> thresholds_to_try(const detail::HighValues& high, double chosen) {
  constexpr int steps = 20;
  std::vector<double> ranked = high.values;
  std::ranges::sort(ranked, std::greater());
  std::vector<double> thresholds{chosen, high.floor};
  const double ratio = static_cast<double>(ranked.size()) / fewest_peaks;
  for (int k = 0; k < steps && ratio > 1; ++k) {
    const auto rank = static_cast<std::size_t>(fewest_peaks * std::pow(ratio, 1.0 * k / steps));
    // Halfway to the next value, where rounded values cross it.
    const auto below = std::ranges::upper_bound(ranked, ranked[rank - 1], std::greater());
    if (below != ranked.end()) {
      thresholds.push_back(std::midpoint(*(below - 1), *below));
    }
  }
  std::ranges::sort(thresholds);
  thresholds.erase(std::ranges::unique(thresholds).begin(), thresholds.end());
  return thresholds;
}

}  // namespace

std::vector<ThresholdFit> scan_thresholds(const Extremes& peaks, const InferenceOptions& options,
                                          const Execution& execution) {
  if (!peaks.high) {
    return {};
  }
  const InferenceOptions asked{.return_periods = options.return_periods.empty()
                                                     ? std::vector{100.0}
                                                     : options.return_periods,
                               .level = options.level,
                               .draws = 999,
                               .seed = options.seed};
  const double chosen = *peaks.options.threshold;
  const std::vector<double> thresholds = thresholds_to_try(*peaks.high, chosen);
  std::vector<ThresholdFit> scan(thresholds.size());
  detail::parallel_for(scan.size(), execution, [&](std::size_t i, const Execution& inner) {
    std::vector<double> values;
    for (const std::size_t k :
         detail::peaks_over(*peaks.high, thresholds[i], *peaks.options.separation)) {
      values.push_back(peaks.high->values[k]);
    }
    if (values.size() < fewest_peaks && thresholds[i] != chosen) {
      return;
    }
    try {
      const Sample sample = Sample(values).with_sampling(
          {.per_year = static_cast<double>(values.size()) / *peaks.years_observed,
           .threshold = thresholds[i]});
      const Fit fitted = fit(sample, family("gpd"), {.method = Method::efficient}, inner);
      const Inference inference = infer(sample, fitted, asked, inner);
      scan[i] = {thresholds[i],
                 values.size(),
                 inference.params["xi"],
                 {inference.quantiles.begin(), inference.quantiles.end()}};
    } catch (const Error&) {
      // Such as peaks that are all tied, or too few for a short return period.
      scan[i].peaks = 0;
    }
  });
  std::erase_if(scan, [](const ThresholdFit& each) { return each.peaks == 0; });
  return scan;
}

}  // namespace wasserfit
