#include "selection/recommendation.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/estimator.hpp"
#include "numerics/text.hpp"
#include "selection/pool.hpp"
#include "selection/verdict.hpp"
#include "selection/warnings.hpp"

namespace wasserfit::detail {
namespace {

/// A fit is about as near as the nearest if its distance is at most this many times as long.
constexpr double near_tie = 1.1;
/// A family whose AIC is further behind has under a hundredth of the best one's weight.
constexpr double widest_aic_gap = 9.2;

using Candidates = std::vector<const Candidate*>;

Candidates those(const Candidates& all, auto keep) {
  Candidates kept;
  std::ranges::copy_if(all, std::back_inserter(kept),
                       [&](const Candidate* each) { return static_cast<bool>(keep(*each)); });
  return kept;
}

std::size_t free_parameters(const Candidate& each) {
  return each.fit->params.size() - each.fit->options.fixed.size();
}

bool is_possible(const Candidate& each) {
  return !has_warning(each.fit->warnings, "impossible_values") &&
         !has_warning(each.inference->warnings, "impossible_values");
}

const Candidate& closest_of(const Candidates& fitted) {
  const Candidates possible = those(fitted, is_possible);
  const Candidates& field = possible.empty() ? fitted : possible;
  const double least = std::ranges::min(field, {}, [](const Candidate* each) {
                         return each->fit->distance;
                       })->fit->distance;
  return *std::ranges::min(
      those(field, [&](const Candidate& each) { return each.fit->distance <= near_tie * least; }),
      {},
      [](const Candidate* each) { return std::pair(free_parameters(*each), each->fit->distance); });
}

double two_digits(double x) {
  const double step = std::pow(10, std::floor(std::log10(x)) - 1);
  return x > 0 && std::isfinite(x) ? std::round(x / step) * step : x;
}

/// The widest gap between the quantiles that are shown and the data's, over the percentiles that
/// the data reach.
std::string how_far_off(const Problem& shared, const Candidate& each) {
  const Distribution curve = each.inference->distribution.value_or(each.fit->distribution);
  const Observations& data = shared.all;
  if (data.censored() == data.n() || data.truncated()) {
    return join("its distance from the data is ", two_digits(each.fit->distance));
  }
  const auto observed = [&](Probability p) { return data.as_observed(data.quantile(p)); };
  const auto gap = [&](Probability p) { return std::abs(curve.law()->quantile(p) - observed(p)); };
  std::vector<Probability> reached{shared.window.at(0.5)};
  for (int percent = 1; percent < 100; ++percent) {
    if (const auto p = Probability::from_lower(percent / 100.0);
        shared.window.holds(p) && p.tail() * data.effective_n() >= 1) {
      reached.push_back(p);
    }
  }
  const auto [first, last] = std::ranges::minmax(reached, std::less());
  const Probability worst = std::ranges::max(reached, {}, gap);
  return join(
      "from the ", first.lower, " to the ", last.lower,
      " quantile it misses the data's by at most ", two_digits(gap(worst)), ", at the ",
      worst.lower, " quantile",
      shared.support == Support::positive && observed(worst) > 0
          ? join(", which is ", two_digits(100 * gap(worst) / observed(worst)), "% of that value")
          : "");
}

std::string why_untested(const Problem& problem, const RankOptions& options, Method method) {
  const Estimator& estimator = estimator_of(method);
  if (estimator.equations == nullptr) {
    return join("`method` ", name_of(method), " has none");
  }
  const std::string why =
      options.inference.draws == 0
          ? "`draws` is 0"
          : (options.inference.intervals == Method::efficient ? efficient_estimator : estimator)
                .why_no_equations(problem);
  return why.empty() ? "it needs more distinct values than parameters" : why;
}

/// Why the data allow no recommendation; empty if they do.
std::string fault_of_data(const Candidate& any) {
  if (has_warning(any.fit->warnings, "many_zeros")) {
    return "the data hold many zeros, which no family describes; add `zeros`";
  }
  const auto few = std::ranges::find(any.fit->warnings, "few_distinct_values", &Warning::code);
  return few == any.fit->warnings.end()
             ? ""
             : join("the data have too few distinct values to tell families apart: ", few->message);
}

/// Why the tests allow none, whatever they say; empty if they do.
std::string fault_of_test(const Problem& shared, const RankOptions& options,
                          const Candidate& closest, bool tested) {
  if (!tested) {
    return join(closest.family.name(), " is closest, but no test of fit was run: ",
                why_untested(shared, options, closest.fit->options.method), "; ",
                how_far_off(shared, closest));
  }
  if (1 / static_cast<double>(options.inference.draws + 1) > verdict_level) {
    return join(closest.family.name(),
                " is closest, but the test can reject nothing with so few `draws`");
  }
  return "";
}

std::string_view and_above_zero(const Problem& shared) {
  return shared.support == Support::positive ? " and keep above zero" : "";
}

void recommend_by_aic(const Problem& shared, const RankOptions& options, const Candidates& fitted,
                      Ranking& ranking) {
  // Among all the families, a limit has entered under its own name, or was left out on purpose.
  const Candidates possible = those(fitted, [&](const Candidate& each) {
    return is_possible(each) &&
           !(options.families.empty() && has_warning(each.fit->warnings, "shape_at_limit"));
  });
  if (possible.empty()) {
    ranking.reason = "every family puts values below zero, which `support` real would allow";
    return;
  }
  const Candidate& best =
      *std::ranges::min(possible, {}, [](const Candidate* each) { return *each->fit->aic; });
  ranking.recommended = best.family.name();
  ranking.reason = join(
      "maximum likelihood has no test of fit, so the families are ordered and weighted by AIC; of "
      "those that could be fitted",
      options.families.empty() ? " inside their shapes' ranges" : "", and_above_zero(shared),
      ", it has the least");
  std::vector<PoolMember> members;
  double lead = 0;  // Of the weight with intervals over that without.
  for (const Candidate* each : possible) {
    const double gap = *each->fit->aic - *best.fit->aic;
    const bool has_intervals = each->inference->interval_method != IntervalMethod::none;
    lead += (has_intervals ? 1 : -1) * std::exp(-gap / 2);
    if (gap < widest_aic_gap && has_intervals) {
      members.push_back({each, std::exp(-gap / 2)});
    }
  }
  if (lead > 0 && !members.empty()) {
    ranking.across_families = across_families(shared, options.inference, std::move(members));
  } else if (options.inference.draws > 0) {
    ranking.reason +=
        "; nothing is pooled, since most of the weight is with fits that have no intervals";
  }
}

std::string why_none_passes(const Candidates& unrejected, const Candidates& settled) {
  return unrejected.empty() ? "the test rejects every family, as it does for mixed populations and "
                              "for most large samples of real data"
         : settled.empty()  ? "the families that pass the test have a shape at the end of its "
                              "range, where the test says little"
                            : "the families that pass the test put values below zero, which "
                              "`support` real would allow";
}

}  // namespace

bool is_by_aic(const Ranking& ranking) {
  return std::ranges::all_of(ranking.fits,
                             [](const Candidate& each) { return !each.fit || each.fit->aic; });
}

void recommend(const Problem& shared, const RankOptions& options,
               std::span<const DrawsPointer> draws, Ranking& ranking) {
  Candidates fitted;
  for (const Candidate& each : ranking.fits) {
    fitted.insert(fitted.end(), each.fit ? 1 : 0, &each);
  }
  if (fitted.empty()) {
    ranking.reason = "no family could be fitted";
    return;
  }
  const Candidate& closest = closest_of(fitted);
  ranking.closest = closest.family.name();
  ranking.reason = fault_of_data(closest);
  if (!ranking.reason.empty()) {
    return;
  }
  if (is_by_aic(ranking)) {
    recommend_by_aic(shared, options, fitted, ranking);
    return;
  }
  const Candidates tested =
      those(fitted, [](const Candidate& each) { return each.inference->p_value.has_value(); });
  ranking.reason = fault_of_test(shared, options, closest, !tested.empty());
  if (!ranking.reason.empty()) {
    return;
  }
  const Candidates unrejected =
      those(tested, [](const Candidate& each) { return *each.inference->p_value > verdict_level; });
  const Candidates settled = those(unrejected, [](const Candidate& each) {
    return !has_warning(each.inference->warnings, "corrected_at_limit");
  });
  const Candidates passed = those(settled, is_possible);
  if (passed.empty()) {
    ranking.reason = join(why_none_passes(unrejected, settled), "; ", closest.family.name(),
                          " is closest: ", how_far_off(shared, closest));
    return;
  }
  const Candidate& best = *std::ranges::min(passed, {}, [](const Candidate* each) {
    return std::pair(free_parameters(*each), -*each->inference->p_value);
  });
  ranking.recommended = best.family.name();
  ranking.reason = join("of the families that pass the test of fit", and_above_zero(shared),
                        ", it has the fewest parameters, and then the largest p-value");
  const auto draws_of = [&](const Candidate& each) {
    return draws[static_cast<std::size_t>(&each - ranking.fits.data())];
  };
  // Draws of two shapes are solved only to first order, and those that go astray would set the
  // bounds.
  const Candidates drawn = those(passed, draws_of);
  const Candidates exact = those(drawn, [](const Candidate& each) {
    return space_of(each.family, each.fit->options).axes().size() < 2;
  });
  std::vector<PoolMember> members;
  for (const Candidate* each : exact.empty() ? drawn : exact) {
    members.push_back({each, *each->inference->p_value, draws_of(*each)});
  }
  if (!members.empty()) {
    ranking.across_families = across_families(shared, options.inference, std::move(members));
  }
}

}  // namespace wasserfit::detail
