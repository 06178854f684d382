#include "wasserfit/rank.hpp"

#include <algorithm>
#include <tuple>

#include "estimation/estimator.hpp"
#include "numerics/parallel.hpp"
#include "numerics/text.hpp"
#include "selection/verdict.hpp"
#include "selection/warnings.hpp"

namespace wasserfit {
namespace detail {
namespace {

bool has_parameter(const Model& model, std::string_view name) {
  return std::ranges::find(model.parameters(), name, &Parameter::name) != model.parameters().end();
}

std::vector<Family> entrants(const RankOptions& options) {
  if (!options.families.empty()) {
    return options.families;
  }
  std::vector<Family> all = families();
  const Window window = window_of(options.fit.trim);
  std::erase_if(all,
                [&](const Family& each) { return !can_have_variance(*family_of(each), window); });
  return all;
}

FitOptions options_for(const Family& family, const FitOptions& shared) {
  FitOptions own = shared;
  own.fixed = {};
  for (const auto& [name, value] : shared.fixed) {
    if (has_parameter(family, name)) {
      own.fixed.set(name, value);
    }
  }
  return own;
}

void enter(const Sample& sample, const RankOptions& options, const Execution& execution,
           Candidate& candidate) {
  try {
    Fit fitted =
        fit(sample, candidate.family, options_for(candidate.family, options.fit), execution);
    candidate.inference = infer(sample, fitted, options.inference, execution);
    candidate.fit = std::move(fitted);
  } catch (const Error& error) {
    candidate.error = error.what();
  }
}

/// Why the data allow no recommendation at all; empty if they do.
std::string obstacle_in_data(const Fit& fit) {
  if (has_warning(fit, "heavy_tail") || has_warning(fit, "outlier")) {
    return join("a few extreme values decide the distances; ",
                fit.options.log ? "" : "try `log`, or ", "cut them with `trim`");
  }
  return has_warning(fit, "few_distinct_values")
             ? "the data have too few distinct values to tell families apart"
             : "";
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

void recommend(const Problem& problem, const RankOptions& options, Ranking& ranking) {
  const Candidate& closest = ranking.fits.front();
  if (!closest.fit) {
    ranking.reason = "no family could be fitted";
    return;
  }
  ranking.reason = obstacle_in_data(*closest.fit);
  if (!ranking.reason.empty()) {
    return;
  }
  const auto tested = [](const Candidate& each) {
    return each.inference && each.inference->p_value;
  };
  if (std::ranges::none_of(ranking.fits, tested)) {
    ranking.reason = join(closest.family.name(), " is closest, but no test of fit was run: ",
                          why_untested(problem, options), "; judge by the share unexplained");
    return;
  }
  if (1 / static_cast<double>(options.inference.draws + 1) > verdict_level) {
    ranking.reason = join(closest.family.name(),
                          " is closest, but the test can reject nothing with so few `draws`");
    return;
  }
  const auto merit = [](const Candidate* each) {
    const Fit& fit = *each->fit;
    return std::tuple(fit.params.size() - fit.options.fixed.size(), fit.excluded > 0, fit.distance);
  };
  std::vector<const Candidate*> passed;
  for (const Candidate& each : ranking.fits) {
    if (tested(each) && *each.inference->p_value > verdict_level &&
        !has_warning(*each.fit, "outside_support")) {
      passed.push_back(&each);
    }
  }
  if (passed.empty()) {
    ranking.reason =
        "each family fails the test of fit, or makes over 5% of the values impossible; the data "
        "may mix several populations";
    return;
  }
  const Candidate& best = **std::ranges::min_element(passed, {}, merit);
  ranking.recommended = best.family.name();
  ranking.reason = join(
      "of the families that pass the test of fit and allow the data, it has the fewest parameters",
      best.fit->excluded > 0
          ? join(", though it makes ", best.fit->excluded, " of the values impossible")
          : ", and is the closest of those that make no value impossible");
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
      check_options(family, detail::options_for(family, options.fit));
    } catch (const Error& error) {
      refusals.emplace_back(error.what());
    }
  }
  if (refusals.size() == all.size()) {
    throw Error(refusals.front());
  }
}

Ranking rank(const Sample& sample, const RankOptions& options, const Execution& execution) {
  check_options(options);
  Ranking ranking;
  for (const Family& family : detail::entrants(options)) {
    ranking.fits.push_back({family});
  }
  // Faults of the data are raised once, and what all the fits share is made on all threads.
  const Family any = ranking.fits.front().family;
  const detail::Problem shared(sample, any, options.fit, execution);
  shared.sample.rule(shared.window, execution);

  // Backwards, so that the slow families with shapes start first.
  const std::size_t count = ranking.fits.size();
  detail::parallel_for(count, execution, [&](std::size_t i, const Execution& inner) {
    detail::enter(sample, options, inner, ranking.fits[count - 1 - i]);
  });
  std::ranges::stable_sort(ranking.fits, {}, [](const Candidate& each) {
    return std::pair(!each.fit, each.fit ? each.fit->distance : 0);
  });
  detail::recommend(shared, options, ranking);
  return ranking;
}

}  // namespace wasserfit
