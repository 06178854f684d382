#include "wasserfit/rank.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/estimator.hpp"
#include "estimation/wasserstein/projection.hpp"
#include "inference/infer.hpp"
#include "numerics/parallel.hpp"
#include "numerics/text.hpp"
#include "selection/recommendation.hpp"
#include "selection/verdict.hpp"

namespace wasserfit {
namespace detail {
namespace {

bool has_parameter(const Model& model, std::string_view name) {
  return std::ranges::find(model.parameters(), name, &Parameter::name) != model.parameters().end();
}

std::vector<Family> entrants(const RankOptions& options, bool complete = true) {
  if (!options.families.empty()) {
    return options.families;
  }
  std::vector<Family> all = families();
  const Window window = window_of(options.fit.trim);
  std::erase_if(all, [&](const Family& each) {
    return complete && options.fit.method != Method::efficient &&
           !can_have_variance(*family_of(each), window);
  });
  return all;
}

/// A record whose top is censored cannot show an upper end, and such a family would fit its end to
/// that of the record.
void drop_bounded(const Problem& shared, std::vector<Family>& all) {
  if (shared.sample.complete() || shared.window.to.upper == 0) {
    return;
  }
  std::erase_if(all, [](const Family& each) {
    const ShapeSpace space = space_of(each, {});
    return space.base(space.ordinary_shapes())->quantile(certain) == 1;
  });
}

/// Those that suit the data, and that the options do not make a second copy of a family.
std::vector<Family> forms_for(const Problem& shared, const Sampling& sampling,
                              const RankOptions& options) {
  std::vector<Family> forms;
  if (options.families.empty() && options.fit.fixed.empty() && !shared.log &&
      shared.support == Support::positive) {
    const bool has_logs =
        shared.sample.values().front() > 0 && !shared.sample.distance_from_values();
    std::ranges::copy_if(named_forms(), std::back_inserter(forms), [&](const Family& each) {
      return family_of(each)->of_logs ? has_logs : !sampling.threshold;
    });
  }
  return forms;
}

FitOptions own_options(const Family& family, const FitOptions& shared) {
  FitOptions own = shared;
  own.fixed = {};
  for (const auto& [name, value] : shared.fixed) {
    if (has_parameter(family, name)) {
      own.fixed.set(name, value);
    }
  }
  return own;
}

/// Distances must be in one unit to be compared.
void measure_against_values(const Problem& shared, Fit& fit) {
  const LawPointer law = distribution_of({fit.model, fit.params, true}).law();
  fit.distance = std::sqrt(cost_inside(shared.sample, shared.window, law, {}));
  fit.unexplained = square(fit.distance / shared.moments.sd);
  fit.distance_of_values = true;
}

/// Returns the draws, if the family may join the pool.
DrawsPointer enter(const Sample& sample, const Problem& shared, const RankOptions& options,
                   const Execution& execution, Candidate& candidate) {
  try {
    Fit fitted =
        fit(sample, candidate.family, own_options(candidate.family, options.fit), execution);
    InferenceWithDraws found = infer_with_draws(sample, fitted, options.inference, execution);
    if (fitted.options.log && !shared.log) {
      measure_against_values(shared, fitted);
    }
    candidate.fit = std::move(fitted);
    candidate.inference = std::move(found.inference);
    return candidate.inference->p_value > verdict_level ? found.draws : nullptr;
  } catch (const Error& error) {
    candidate.error = error.what();
    return nullptr;
  }
}

}  // namespace
}  // namespace detail

Ranking without_distributions(Ranking ranking) {
  for (Candidate& each : ranking.fits) {
    if (each.inference) {
      each.inference->distribution.reset();
    }
  }
  return ranking;
}

void check_options(const RankOptions& options) {
  check_options(options.inference);
  if (options.inference.shape_prior) {
    detail::fail("`shape_prior` belongs to one family's shape; use it with `fit`");
  }
  const std::vector<Family> all = detail::entrants(options);
  for (const auto& entry : options.fit.fixed) {
    const auto has_it = [&](const Family& each) {
      return detail::has_parameter(each, entry.first);
    };
    if (std::ranges::none_of(all, has_it)) {
      detail::fail("none of the families has a parameter '", entry.first, "' for `fixed`");
    }
  }
  std::vector<std::string> refusals;
  for (const Family& family : all) {
    if (std::ranges::count(all, family.name(), &Family::name) > 1) {
      detail::fail("`families` holds ", family.name(), " twice");
    }
    try {
      check_options(family, detail::own_options(family, options.fit));
    } catch (const Error& error) {
      refusals.emplace_back(error.what());
    }
  }
  if (refusals.size() == all.size()) {
    throw Error(refusals.front());
  }
}

Ranking rank(const Sample& sample, const RankOptions& options, const Execution& execution) {
  RankOptions resolved = options;
  resolved.inference = options_for(sample.sampling(), options.inference);
  check_options(resolved);
  const std::vector<Family> entrants = detail::entrants(options, sample.complete());
  // Faults of the data are raised once, and what all the fits share is made on all threads.
  const detail::Problem shared(sample.data(), entrants.front(), options.fit, execution);
  if (sample.complete()) {
    shared.sample.rule(shared.window, execution);
  } else {
    detail::check_takes_incomplete(options.fit);
  }
  Ranking ranking;
  std::vector<Family> suitable = entrants;  // A copy, since `shared` refers to the first.
  if (options.families.empty()) {
    detail::drop_bounded(shared, suitable);
  }
  for (const std::vector<Family>& list :
       {suitable, detail::forms_for(shared, sample.sampling(), options)}) {
    for (const Family& family : list) {
      ranking.fits.push_back({family});
    }
  }

  // Backwards, so that the slow families with shapes start first.
  std::vector<detail::DrawsPointer> draws(ranking.fits.size());
  detail::parallel_for(draws.size(), execution, [&](std::size_t task, const Execution& inner) {
    const std::size_t i = draws.size() - 1 - task;
    draws[i] = detail::enter(sample, shared, options, inner, ranking.fits[i]);
  });
  detail::recommend(shared, resolved, draws, ranking);
  const bool by_aic = detail::is_by_aic(ranking);
  std::ranges::stable_sort(ranking.fits, {}, [&](const Candidate& each) {
    return std::pair(!each.fit, !each.fit ? 0 : by_aic ? *each.fit->aic : each.fit->distance);
  });
  return ranking;
}

}  // namespace wasserfit
