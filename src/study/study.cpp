#include "wasserfit/study.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/parallel.hpp"
#include "numerics/probability.hpp"
#include "numerics/random.hpp"
#include "numerics/sum.hpp"
#include "numerics/text.hpp"
#include "numerics/vector.hpp"
#include "study/study_theory.hpp"

namespace wasserfit {
namespace detail {
namespace {

constexpr std::size_t max_sizes = 100;
constexpr std::uint64_t max_study_n = 10'000'000;
constexpr std::uint64_t max_repetitions = 100'000;
/// On the values that are drawn and fitted, and on those that the intervals simulate.
constexpr double max_fitted_values = 2e8;
constexpr double max_simulated_values = 2e10;
constexpr std::uint64_t most_marks = 200;

void check_study(const StudyOptions& options) {
  check_options(InferenceOptions{
      .quantiles = {options.quantile}, .level = options.level, .draws = options.draws});
  if (options.n.empty() || options.n.size() > max_sizes) {
    fail("`n` must list from 1 to ", max_sizes, " sample sizes");
  }
  if (options.repetitions < 2 || options.repetitions > max_repetitions) {
    fail("`repetitions` must lie between 2 and ", max_repetitions, ", not ", options.repetitions);
  }
  double fitted = 0;
  double simulated = 0;
  for (const std::uint64_t n : options.n) {
    if (n < 2 || n > max_study_n) {
      fail("each `n` must lie between 2 and ", max_study_n, ", and ", n, " does not");
    }
    const auto values = static_cast<double>(n * options.repetitions);
    fitted += values;
    simulated += static_cast<double>(std::min(n, most_marks) * options.repetitions * options.draws);
  }
  if (fitted > max_fitted_values) {
    fail("this study would fit ", fitted, " values, and the limit is ", max_fitted_values,
         "; lower `n` or `repetitions`");
  }
  if (simulated > max_simulated_values) {
    fail("this study's intervals would simulate ", simulated, " values, and the limit is ",
         max_simulated_values, "; lower `n`, `repetitions` or `draws`");
  }
}

/// Those that were asked for, which must be offered, or else all that are.
std::vector<FitOptions> study_methods(const Model& model, const StudyOptions& options, bool log) {
  const std::vector all{Method::wasserstein, Method::score, Method::mle, Method::lmoments,
                        Method::efficient};
  std::vector<FitOptions> offered;
  std::exception_ptr first_refusal;
  for (const Method method : options.methods.empty() ? all : options.methods) {
    const FitOptions candidate{options.fixed, options.trim, log, method};
    try {
      check_options(model, candidate);
      if (std::ranges::count(offered, method, &FitOptions::method) == 0) {
        offered.push_back(candidate);
      }
    } catch (const Error&) {
      first_refusal = first_refusal ? first_refusal : std::current_exception();
    }
  }
  if (first_refusal && (offered.empty() || !options.methods.empty())) {
    std::rethrow_exception(first_refusal);
  }
  return offered;
}

/// What one method made of one sample.
struct Trial {
  Named<Estimate> estimates;
  double cost = 0;
  std::optional<double> p_value = {};
};

/// The mean of `of(item)` over the items for which it has a value; empty if none has.
std::optional<double> average(const auto& items, auto of) {
  double sum = 0;
  double count = 0;
  for (const auto& item : items) {
    if (const std::optional<double> value = of(item)) {
      sum += *value;
      count += 1;
    }
  }
  return count > 0 && !std::isnan(sum) ? std::optional(sum / count) : std::nullopt;
}

Performance performance_of(std::span<const Estimate> estimates, const double* truth, double n) {
  Performance result;
  const bool known = truth != nullptr && std::isfinite(*truth);
  const double origin = known ? *truth : estimates.front().estimate;
  const auto bias = average(estimates, [&](const Estimate& e) { return e.estimate - origin; });
  double widest = 0;
  for (const Estimate& e : estimates) {
    widest = std::max(widest, std::abs(e.estimate - origin));
  }
  const auto root_mean_square = [&](double about) {
    if (std::isinf(widest)) {
      return infinity;
    }
    const double factor = normalising_factor(widest);
    const auto term = [&](const Estimate& e) {
      return square((e.estimate - origin - about) * factor);
    };
    return std::sqrt(*average(estimates, term)) / factor;
  };
  const auto count = static_cast<double>(estimates.size());
  if (bias && count > 1) {
    result.n_variance = n * count / (count - 1) * square(root_mean_square(*bias));
  }
  if (truth != nullptr && !std::isnan(*truth)) {
    result.truth = *truth;
  }
  if (!known) {
    return result;
  }
  result.bias = bias;
  result.rmse = bias ? std::optional(root_mean_square(0)) : std::nullopt;
  result.below = average(estimates, [&](const Estimate& e) { return e.estimate < origin ? 1 : 0; });
  result.corrected_below = average(estimates, [&](const Estimate& e) {
    return e.corrected ? std::optional(*e.corrected < origin ? 1.0 : 0.0) : std::nullopt;
  });
  // A sample that got no interval, where others did, counts as a miss.
  if (std::ranges::any_of(estimates, [](const Estimate& e) { return e.lower && e.upper; })) {
    result.coverage = average(estimates, [&](const Estimate& e) {
      return e.lower && e.upper && *e.lower <= origin && origin <= *e.upper ? 1 : 0;
    });
  }
  return result;
}

class Study {
 public:
  Study(const Member& truth, const StudyOptions& options, const Execution& execution)
      : options_(options),
        model_(options.family ? static_cast<const Model&>(*options.family) : truth.model),
        population_(distribution_of(truth)),
        methods_(study_methods(model_, options, truth.log)) {
    const bool own_family = model_.definition() == truth.model.definition();
    const Params all = values_of(truth, options.quantile);
    for (const auto& [name, value] : all) {
      if (own_family || name == "mean" || name == "sd" || name == "quantile") {
        truths_.set(name, value);
      }
    }
    const bool right = own_family && std::ranges::all_of(options.fixed, [&](const auto& entry) {
                         return all[entry.first] == entry.second;
                       });
    if (right) {
      bounds_ = cramer_rao_bounds(truth, options.fixed, options.quantile);
    }
    const Params nearest =
        wasserstein_variances(truth, model_, methods_.front(), options.quantile, !right, execution);
    const bool window_is_whole = options.trim.low == 0 && options.trim.high == 0;
    // Under the model, the score estimator differs from the nearest by less than 1 / sqrt(n).
    for (const FitOptions& method : methods_) {
      theory_.push_back(
          method.method == Method::wasserstein || (method.method == Method::score && right)
              ? nearest
          : method.method == Method::mle || (method.method == Method::efficient && window_is_whole)
              ? bounds_
              : Params());
    }
  }

  void run(std::uint64_t n, const Execution& execution, std::vector<StudyRow>& rows) const {
    std::vector trials(methods_.size(), std::vector<std::optional<Trial>>(options_.repetitions));
    parallel_for(options_.repetitions, execution, [&](std::size_t index, const Execution& inner) {
      const std::uint64_t stream = n * max_repetitions + index;
      const Vector values = population_.draw(n, options_.seed, stream);
      if (!std::isfinite(std::ranges::max(values) - std::ranges::min(values))) {
        return;
      }
      const Sample sample(values, {}, inner);
      const std::uint64_t seed = RandomStream(Purpose::seeds, options_.seed, stream).bits();
      for (std::size_t m = 0; m < methods_.size(); ++m) {
        trials[m][index] = attempt(sample, methods_[m], seed, inner);
      }
    });
    for (std::size_t m = 0; m < methods_.size(); ++m) {
      std::erase_if(trials[m], [](const auto& trial) { return !trial; });
      rows.push_back(row_of(m, n, trials[m]));
    }
  }

 private:
  /// Empty if the method cannot fit the sample.
  std::optional<Trial> attempt(const Sample& sample, const FitOptions& method, std::uint64_t seed,
                               const Execution& execution) const {
    try {
      const Fit found = fit(sample, model_, method, execution);
      Trial trial{.estimates = {}, .cost = square(found.distance)};
      if (options_.draws > 0) {
        const InferenceOptions request{.quantiles = {options_.quantile},
                                       .level = options_.level,
                                       .draws = options_.draws,
                                       .seed = seed};
        const Inference inference = infer(sample, found, request, execution);
        trial.estimates = estimates_of(inference);
        trial.p_value = inference.p_value;
        return trial;
      }
      for (const auto& [name, value] :
           values_of(*member_of(found.distribution), options_.quantile)) {
        trial.estimates.set(name, {value});
      }
      return trial;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  StudyRow row_of(std::size_t m, std::uint64_t n,
                  std::span<const std::optional<Trial>> trials) const {
    StudyRow row{methods_[m].method, n, options_.repetitions - trials.size()};
    if (trials.empty()) {
      return row;
    }
    for (const auto& entry : trials.front()->estimates) {
      const std::string& name = entry.first;
      if (options_.fixed.contains(name)) {
        continue;
      }
      std::vector<Estimate> estimates(trials.size());
      std::ranges::transform(trials, estimates.begin(),
                             [&](const auto& trial) { return trial->estimates[name]; });
      Performance result = performance_of(estimates, truths_.find(name), static_cast<double>(n));
      if (theory_[m].contains(name)) {
        result.theory = theory_[m][name];
      }
      if (bounds_.contains(name)) {
        result.cramer_rao = bounds_[name];
      }
      row.quantities.set(name, result);
    }
    row.mean_cost = average(trials, [](const auto& trial) { return trial->cost; });
    row.rejected = average(trials, [&](const auto& trial) {
      return trial->p_value
                 ? std::optional(*trial->p_value < 1 - options_.level + 1e-12 ? 1.0 : 0.0)
                 : std::nullopt;
    });
    return row;
  }

  const StudyOptions& options_;
  Model model_;
  Distribution population_;
  std::vector<FitOptions> methods_;
  Params truths_;
  Params bounds_;
  /// For each method.
  std::vector<Params> theory_;
};

}  // namespace
}  // namespace detail

std::vector<StudyRow> study(const Member& truth, const StudyOptions& options,
                            const Execution& execution) {
  detail::check_study(options);
  const Model& model = options.family ? static_cast<const Model&>(*options.family) : truth.model;
  StudyOptions resolved = options;
  const FitOptions fitting = options_for(model, {.fixed = options.fixed, .log = truth.log});
  resolved.fixed = fitting.fixed;
  if (fitting.log != truth.log) {
    detail::fail("a study fits ", model.name(),
                 " only to a model of logarithms, such as lp3(skew=0.2)");
  }
  const detail::Study setting(truth, resolved, execution);
  std::vector<StudyRow> rows;
  for (const std::uint64_t n : options.n) {
    setting.run(n, execution, rows);
  }
  return rows;
}

}  // namespace wasserfit
