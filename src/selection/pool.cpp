#include "selection/pool.hpp"

#include <algorithm>

#include "inference/fit_profile.hpp"
#include "numerics/parallel.hpp"
#include "numerics/text.hpp"
#include "selection/verdict.hpp"

namespace wasserfit::detail {
namespace {

/// What one member makes of a quantity.
using Outcomes = std::vector<Outcome>;

Outcomes outcomes_of(const Problem& shared, const PoolMember& member, const Quantity& quantity,
                     const Execution& execution) {
  if (member.draws) {
    return member.draws->all(quantity);
  }
  const Fit& fit = *member.candidate->fit;
  const Problem problem(shared.all, fit.model, fit.options, execution);
  return profile_outcomes(FitProfile(problem, values_in_order(fit.params)).profiler(), quantity);
}

/// Many families with like tails can outweigh one that suits the data as well. So the interval also
/// holds each family's own, at a risk that grows as its weight falls behind the greatest.
void widen(Outcomes outcomes, double share_of_greatest, InferenceOptions options, Figure& figure) {
  Estimate& pooled = figure.estimate;
  options.level = 1 - (1 - options.level) / share_of_greatest;
  Estimate part;
  if (options.level > 0) {
    set_percentiles(std::move(outcomes), options, part);
  }
  if (part.lower && pooled.lower) {
    pooled.lower = std::min(*pooled.lower, std::max(*part.lower, figure.range.lower));
    pooled.upper = std::max(pooled.upper, part.upper);
  }
}

void pool_figure(const Problem& shared, const InferenceOptions& options,
                 std::span<const PoolMember> members, Figure& figure) {
  Outcomes plain;
  for (const PoolMember& member : members) {
    estimate_from(*member.candidate->fit->distribution.law(), figure);
    plain.push_back({figure.estimate.estimate, member.weight});
  }
  figure.estimate = {median_of(plain)};

  std::vector<Outcomes> parts(members.size());
  parallel_for(parts.size(), {shared.execution.threads, shared.execution.stop},
               [&](std::size_t i, const Execution& inner) {
                 parts[i] = outcomes_of(shared, members[i], figure.quantity, inner);
               });
  if (std::ranges::any_of(parts, &Outcomes::empty)) {
    return;
  }
  // A draw may reach below zero where its family as a whole does not.
  if (shared.support == Support::positive && figure.quantity.kind == Quantity::Kind::quantile) {
    figure.range.lower = 0;
  }
  Outcomes all;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (Outcome each : parts[i]) {
      each.weight *= members[i].weight * static_cast<double>(parts.size());
      each.value = std::max(each.value, figure.range.lower);
      all.push_back(each);
    }
  }
  set_percentiles(std::move(all), options, figure.estimate);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    widen(std::move(parts[i]), members[i].weight / members[0].weight, options, figure);
  }
  if (!members[0].draws) {
    figure.estimate.corrected.reset();
  }
}

std::string advice_for(std::span<const PoolMember> members) {
  double trusted = 0;
  for (const auto& [candidate, weight, draws] : members) {
    const bool sound = draws ? verdict_of(*candidate->fit, *candidate->inference, true).endorsed
                             : candidate->fit->warnings.empty();
    trusted += sound ? weight : 0;
  }
  if (trusted < 0.5) {
    return "Warnings put most of the weight in doubt: heed them before you quote a figure.";
  }
  return join(members.size() > 1 ? "Quote these: they include the doubt about the family."
                                 : join("Only ", members[0].candidate->family.name(),
                                        " is in the pool, so these assume that family."),
              members[0].draws ? ""
                               : " The weights are by AIC, which cannot tell if all families are "
                                 "wrong: look at the pictures.");
}

}  // namespace

AcrossFamilies across_families(const Problem& shared, const InferenceOptions& options,
                               std::vector<PoolMember> members) {
  std::ranges::stable_sort(members, std::greater(), &PoolMember::weight);
  const double total = column_of(members, [](const PoolMember& each) { return each.weight; }).sum();
  AcrossFamilies across;
  for (PoolMember& member : members) {
    member.weight /= total;
    across.weights.set(member.candidate->family.name(), member.weight);
  }
  std::vector<Figure> figures = requested_figures(options);
  for (Figure& figure : figures) {
    pool_figure(shared, options, members, figure);
  }
  across.advice = advice_for(members);
  Inference inference{.options = options};
  add_requested(figures, shared, *members[0].candidate->fit, {}, inference);
  across.quantiles = std::move(inference.quantiles);
  across.probabilities = std::move(inference.probabilities);
  return across;
}

}  // namespace wasserfit::detail
