#include "inference/fit_profile.hpp"

#include <array>
#include <cmath>

#include "estimation/likelihood/likelihood.hpp"
#include "numerics/special.hpp"

namespace wasserfit::detail {
namespace {

/// The logit of the share becomes the last coordinate.
Terrain with_zeros(Terrain terrain, double share, double n) {
  terrain.cost = [rest = terrain.cost, share, n](std::span<const double> point) {
    const double logit = point.back();
    return rest(point.first(point.size() - 1)) + n * (softplus(logit) - share * logit);
  };
  terrain.maximum.push_back(Probability::from_lower(share).logit());
  terrain.strides.push_back(1);
  terrain.box.push_back({-infinity, infinity});
  return terrain;
}

}  // namespace

FitProfile::FitProfile(const Problem& problem, const Vector& values)
    : held_(held_in_likelihood(problem)),
      holds_loc_(held_ != problem.fixed),
      log_(problem.log),
      has_zeros_(problem.zero_share > 0.0),
      space_(problem.space(0)),
      surface_(problem, held_) {
  if (problem.sample.weighting() == Weighting::weights) {
    obstacle_ = problem.sample.why_not_listed();
  } else if (space_.at_limit(values)) {
    obstacle_ = "an estimate lies at the end of its range";
  } else {
    Terrain terrain = surface_.terrain(surface_.point_at(values));
    if (has_zeros_) {
      terrain = with_zeros(std::move(terrain), *problem.zero_share, problem.all.effective_n());
    }
    peak_ = terrain.maximum.empty() ? std::nullopt : Peak::of(std::move(terrain));
    obstacle_ = peak_ ? "" : "the likelihood is not smooth at its maximum";
  }
}

Profiler FitProfile::profiler() const {
  const auto member_at = [this](std::span<const double> point) {
    const auto own = point.first(point.size() - (has_zeros_ ? 1 : 0));
    auto [base, loc, scale] = surface_.place(own);
    return PointMember{surface_.shapes_at(own),
                       std::move(base),
                       {loc, scale},
                       has_zeros_ ? Probability::from_logit(point.back()).lower : 0};
  };
  return {peak_.value(), space_, member_at, surface_.centre(), surface_.unit(), log_};
}

std::vector<Outcome> profile_outcomes(const Profiler& profiler, const Quantity& quantity) {
  constexpr std::size_t count = 1999;
  constexpr std::array roots{-3.3, -2.6, -1.96, -1.3, -0.67, 0.0, 0.67, 1.3, 1.96, 2.6, 3.3};
  const Column bounds = column_of(roots, [&](double z) { return profiler.bound(quantity, z); });
  if (bounds.hasNaN()) {
    return {};
  }
  std::vector<Outcome> outcomes(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double z = normal_quantile(cell_edge(i + 1, count + 1));
    const auto* above = std::ranges::upper_bound(roots, z);
    const double low = bounds[above - roots.begin() - 1];
    const double high = bounds[above - roots.begin()];
    outcomes[i].value = std::isfinite(high - low)
                            ? std::lerp(low, high, (z - above[-1]) / (above[0] - above[-1]))
                            : (z < 0 ? low : high);
  }
  return outcomes;
}

}  // namespace wasserfit::detail
