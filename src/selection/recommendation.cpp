#include "selection/recommendation.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/estimator.hpp"
#include "inference/figures.hpp"
#include "numerics/text.hpp"
#include "selection/verdict.hpp"
#include "selection/warnings.hpp"

namespace wasserfit::detail {
namespace {

/// A fit is about as near as the nearest if its distance is at most this many times as long.
constexpr double near_tie = 1.1;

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
  const auto observed = [&](Probability p) {
    return data.holds_logs() ? std::exp(data.quantile(p)) : data.quantile(p);
  };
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

std::string why_untested(const Problem& problem, const RankOptions& options) {
  const Estimator& estimator = estimator_of(options.fit.method);
  if (estimator.equations == nullptr) {
    return join("`method` ", name_of(options.fit.method), " has none");
  }
  const std::string why =
      options.inference.draws == 0
          ? "`draws` is 0"
          : (options.inference.intervals == Method::efficient ? efficient_estimator : estimator)
                .why_no_equations(problem);
  return why.empty() ? "it needs more distinct values than parameters" : why;
}

/// Why no family can be recommended, whatever the tests say; empty if one can.
std::string obstacle(const Problem& shared, const RankOptions& options, const Candidate& closest,
                     bool tested) {
  if (has_warning(closest.fit->warnings, "many_zeros")) {
    return "the data hold many zeros, which no family describes; add `zeros`";
  }
  if (has_warning(closest.fit->warnings, "few_distinct_values")) {
    return "the data have too few distinct values to tell families apart";
  }
  if (!tested) {
    return join(closest.family.name(),
                " is closest, but no test of fit was run: ", why_untested(shared, options), "; ",
                how_far_off(shared, closest));
  }
  if (1 / static_cast<double>(options.inference.draws + 1) > verdict_level) {
    return join(closest.family.name(),
                " is closest, but the test can reject nothing with so few `draws`");
  }
  return "";
}

/// Many families with like tails can outweigh one that suits the data as well. So the interval also
/// holds each family's own, at a risk that grows as its weight falls behind the greatest.
void widen(std::span<const std::pair<DrawsPointer, double>> parts, const InferenceOptions& options,
           Figure& figure) {
  Estimate& pooled = figure.estimate;
  for (const auto& [draws, weight] : parts) {
    InferenceOptions own = options;
    own.level = 1 - (1 - options.level) * parts.front().second / weight;
    Estimate part;
    if (own.level > 0) {
      set_percentiles(draws->all(figure.quantity), own, part);
    }
    if (part.lower && pooled.lower) {
      pooled.lower = std::min(*pooled.lower, std::max(*part.lower, figure.range.lower));
      pooled.upper = std::max(pooled.upper, part.upper);
    }
  }
}

std::string advice_for(const Candidates& pool, const Named<double>& weights) {
  double endorsed = 0;
  for (const Candidate* each : pool) {
    endorsed +=
        verdict_of(*each->fit, *each->inference, true).endorsed ? weights[each->family.name()] : 0;
  }
  if (endorsed < 0.5) {
    return "Warnings put most of the weight in doubt: heed them before you quote a figure.";
  }
  return pool.size() > 1 ? "Quote these: they include the doubt about the family."
                         : join("Only ", pool.front()->family.name(),
                                " is in the pool, so these assume that family.");
}

AcrossFamilies pool(const Problem& shared, const InferenceOptions& options, Candidates passed,
                    auto draws_of) {
  std::ranges::stable_sort(passed, std::greater(),
                           [](const Candidate* each) { return *each->inference->p_value; });
  const double total =
      column_of(passed, [](const Candidate* each) { return *each->inference->p_value; }).sum();
  AcrossFamilies across;
  std::vector<std::pair<DrawsPointer, double>> parts;
  for (const Candidate* each : passed) {
    parts.emplace_back(draws_of(*each), *each->inference->p_value / total);
    across.weights.set(each->family.name(), parts.back().second);
  }
  const DrawsPointer draws = pooled(parts);
  std::vector<Figure> figures = requested_figures(options);
  for (Figure& figure : figures) {
    std::vector<Outcome> plain;
    for (std::size_t i = 0; i < passed.size(); ++i) {
      estimate_from(*passed[i]->fit->distribution.law(), figure);
      plain.push_back({figure.estimate.estimate, parts[i].second});
    }
    figure.estimate = {median_of(plain)};
    std::vector<Outcome> outcomes = draws->all(figure.quantity);
    // A draw may reach below zero where its family as a whole does not.
    if (shared.support == Support::positive && figure.quantity.kind == Quantity::Kind::quantile) {
      figure.range.lower = 0;
      std::ranges::for_each(outcomes,
                            [](Outcome& each) { each.value = std::max(each.value, 0.0); });
    }
    set_percentiles(std::move(outcomes), options, figure.estimate);
    widen(parts, options, figure);
  }
  across.advice = advice_for(passed, across.weights);
  Inference inference{.options = options};
  add_requested(figures, shared, {}, inference);
  across.quantiles = std::move(inference.quantiles);
  across.probabilities = std::move(inference.probabilities);
  return across;
}

}  // namespace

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
  const Candidates tested =
      those(fitted, [](const Candidate& each) { return each.inference->p_value.has_value(); });
  ranking.reason = obstacle(shared, options, closest, !tested.empty());
  if (!ranking.reason.empty()) {
    return;
  }
  const Candidates unrejected = those(tested, [](const Candidate& each) {
    return *each.inference->p_value > verdict_level &&
           !has_warning(each.inference->warnings, "corrected_at_limit");
  });
  const Candidates passed = those(unrejected, is_possible);
  if (passed.empty()) {
    ranking.reason =
        join(unrejected.empty() ? "the test rejects every family, as it does for mixed populations "
                                  "and for most large samples of real data"
                                : "the families that pass the test put values below zero, which "
                                  "`support` real would allow",
             "; ", closest.family.name(), " is closest: ", how_far_off(shared, closest));
    return;
  }
  const Candidate& best = *std::ranges::min(passed, {}, [](const Candidate* each) {
    return std::pair(free_parameters(*each), -*each->inference->p_value);
  });
  ranking.recommended = best.family.name();
  ranking.reason = join("of the families that pass the test of fit",
                        shared.support == Support::positive ? " and keep above zero" : "",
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
  if (!drawn.empty()) {
    ranking.across_families =
        pool(shared, options.inference, exact.empty() ? drawn : exact, draws_of);
  }
}

}  // namespace wasserfit::detail
