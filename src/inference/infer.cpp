#include <algorithm>
#include <cmath>

#include "inference/intervals.hpp"
#include "inference/standard_errors.hpp"
#include "numerics/parallel.hpp"
#include "numerics/text.hpp"
#include "wasserfit/inference.hpp"

namespace wasserfit {
namespace detail {
namespace {

constexpr std::size_t max_quantiles = 10'000;

Quantities quantities_of(const Model& model, const InferenceOptions& options) {
  Quantities quantities{model.parameters().size(), {}};
  for (const double p : options.quantiles) {
    quantities.probabilities.push_back(Probability::from_lower(p));
  }
  for (const double period : options.return_periods) {
    quantities.probabilities.push_back(Probability::from_upper(1 / period));
  }
  return quantities;
}

/// Why no sample like the data can be simulated; empty if one can.
std::string obstacle_to_simulation(const SampleLaw& sample) {
  if (sample.buckets()) {
    return "a summary is not simulated";
  }
  if (sample.weighting() == Weighting::weights) {
    return "data with `weights` are not simulated";
  }
  return sample.n() > max_simulated_n
             ? join("more than ", max_simulated_n, " values are not simulated")
             : "";
}

/// (1 + exceedances) / (1 + draws).
double p_value_of(std::span<const Draw> draws, double observed) {
  const auto exceedances = std::ranges::count_if(
      draws, [&](const Draw& draw) { return !(draw.unexplained < observed * (1 - 1e-9)); });
  return static_cast<double>(1 + exceedances) / static_cast<double>(1 + draws.size());
}

/// An interval of no width belongs to a quantity that `fixed` settles.
bool lies_outside(const Estimate& figures) {
  return figures.lower && figures.upper && *figures.lower < *figures.upper &&
         (figures.estimate < *figures.lower || figures.estimate > *figures.upper);
}

/// Gathers the figures of one inference, all on the scale that was fitted.
class Inquiry {
 public:
  Inquiry(const Fit& fit, const InferenceOptions& options)
      : fit_(fit), options_(options), quantities_(quantities_of(fit.model, options)) {
    for (const auto& [name, value] : fit.params) {
      estimates_.push_back({value});
    }
    estimates_.insert(estimates_.end(), {{fit.mean}, {fit.sd}});
    const Distribution fitted = fit.model.distribution(fit.params);
    for (const Probability p : quantities_.probabilities) {
      estimates_.push_back({fitted.law()->quantile(p)});
    }
  }

  void note(const auto&... parts) { result_.notes.push_back(join(parts...)); }

  void run(const Chart& chart) {
    if (chart.free_count() > 0) {
      add_standard_errors(chart);
    }
    if (options_.draws == 0) {
      return;
    }
    if (const std::string why = obstacle_to_simulation(chart.problem().sample); !why.empty()) {
      add_asymptotic_intervals(chart, join(why, ", so there is no test of fit"));
      return;
    }
    simulate(chart);
  }

  Inference finish() && {
    result_.level = options_.level;
    result_.options = options_;
    for (std::size_t i = 0; i < quantities_.parameters; ++i) {
      result_.params.set(fit_.model.parameters()[i].name, estimates_[i]);
    }
    result_.mean = estimates_[quantities_.mean()];
    result_.sd = estimates_[quantities_.sd()];
    for (std::size_t i = 0; i < quantities_.probabilities.size(); ++i) {
      const Estimate& fitted = estimates_[quantities_.quantile(i)];
      QuantileEstimate& quantile = result_.quantiles.emplace_back(
          QuantileEstimate{fit_.options.log ? exponentiated(fitted) : fitted});
      quantile.probability = quantities_.probabilities[i].lower;
      if (i >= options_.quantiles.size()) {
        quantile.return_period = options_.return_periods[i - options_.quantiles.size()];
      }
    }
    return std::move(result_);
  }

 private:
  static Estimate exponentiated(Estimate figures) {
    figures.estimate = std::exp(figures.estimate);
    if (figures.standard_error) {
      *figures.standard_error *= figures.estimate;
    }
    for (std::optional<double>* figure : {&figures.corrected, &figures.lower, &figures.upper}) {
      if (*figure && **figure != -infinity) {
        *figure = std::exp(**figure);
      }
    }
    return figures;
  }

  void for_each_free(const Chart& chart, auto use) {
    for (std::size_t k = 0; k < estimates_.size(); ++k) {
      checkpoint(chart.problem().execution, 1);
      // A Cauchy mean is undefined, and has no figures.
      if (k < quantities_.parameters ? !chart.problem().fixed[k]
                                     : !std::isnan(estimates_[k].estimate)) {
        use(k, estimates_[k]);
      }
    }
  }

  void add_standard_errors(const Chart& chart) {
    StandardErrors found = standard_errors(chart, quantities_, options_.robust);
    if (found.errors.empty()) {
      note("there are no standard errors, since ", found.obstacle);
      return;
    }
    for_each_free(chart, [&](std::size_t k, Estimate& estimate) {
      if (std::isfinite(found.errors[k]) && std::isfinite(estimate.estimate)) {
        estimate.standard_error = found.errors[k];
      }
    });
    result_.covariance = std::move(found.covariance);
    if (options_.robust) {
      note(
          "`robust` standard errors see only the tail that the data show: in a short or "
          "heavy-tailed sample they may be half the true size");
    }
  }

  void add_asymptotic_intervals(const Chart& chart, const std::string& why) {
    if (result_.covariance.empty()) {
      note(why, "; without standard errors there are no intervals");
      return;
    }
    note(why, "; the intervals are asymptotic",
         chart.problem().sample.effective_n() < 1000
             ? ", which makes them too narrow in a small sample"
             : "",
         ", and there are no corrected values");
    result_.interval_method = IntervalMethod::asymptotic;
    for_each_free(chart, [&](std::size_t k, Estimate& estimate) {
      const bool positive = k < quantities_.parameters ? fit_.model.parameters()[k].lower >= 0
                                                       : k == quantities_.sd();
      set_asymptotic_interval(positive, options_.level, estimate);
    });
  }

  void simulate(const Chart& chart) {
    const Cells cells(chart.problem());
    if (cells.size() < chart.free_count()) {
      note("there are fewer values than parameters, and so no intervals and no test of fit");
      return;
    }
    const Equations equations(chart, cells);
    const std::vector<Draw> draws = chart.t().size() > (chart.is_family() ? 1U : 0U)
                                        ? bootstrap_to_first_order(chart, cells, equations)
                                        : bootstrap(chart, cells, equations);
    if (cells.distinct() <= chart.free_count()) {
      note("there is no test of fit, since there are no more distinct values than parameters");
      return;
    }
    result_.p_value = p_value_of(draws, fit_.unexplained);
  }

  /// Adds the intervals, and returns the draws that serve the test; so does the next.
  std::vector<Draw> bootstrap(const Chart& chart, const Cells& cells, const Equations& equations) {
    std::vector<Draw> draws = (chart.t().empty() ? draws_at_estimate : draws_with_shape)(
        chart, cells, equations, options_);
    if (chart.free_count() > 0) {
      add_percentiles(chart, draws, [&](std::size_t k, const Draw& draw) {
        return family_outcome(chart, quantities_, k, draw);
      });
    }
    if (chart.at_limit()) {
      return draws_at_estimate(chart, cells, equations, options_);
    }
    const std::size_t stranded =
        std::erase_if(draws, [](const Draw& draw) { return draw.stranded != nullptr; });
    // Fewer than 19 draws could reject nothing at 5%.
    if (stranded > 9 * draws.size() || (stranded > 0 && draws.size() < 19)) {
      return draws_to_first_order(chart, cells, equations, {chart, cells, quantities_}, options_);
    }
    return draws;
  }

  std::vector<Draw> bootstrap_to_first_order(const Chart& chart, const Cells& cells,
                                             const Equations& equations) {
    const Linearisation linear(chart, cells, quantities_);
    std::vector<Draw> draws = draws_to_first_order(chart, cells, equations, linear, options_);
    if (!linear.complete()) {
      note("there are no intervals, since ", chart.at_limit()
                                                 ? "an estimate lies at the end of its range"
                                                 : "the parameters cannot be told apart");
      return draws;
    }
    note(chart.is_family() ? "with two free shapes" : "for a general model",
         " the implicit bootstrap is solved to first order, so the intervals and corrected values "
         "are approximate");
    add_percentiles(chart, draws, [&](std::size_t k, const Draw& draw) {
      // A shape held at a limiting family no longer offsets the other, and would lighten the tail.
      const bool held = draw.stranded != nullptr && !draw.stranded->family.empty();
      return chart.is_family() && !(held && k >= quantities_.parameters)
                 ? family_outcome(chart, quantities_, k, draw)
                 : linear_outcome(chart, linear, quantities_, k, estimates_[k].estimate, draw);
    });
    return draws;
  }

  void add_percentiles(const Chart& chart, std::span<const Draw> draws, auto outcome_of) {
    result_.interval_method = IntervalMethod::implicit_bootstrap;
    for_each_free(chart, [&](std::size_t k, Estimate& estimate) {
      // A general model's infinite moment has no tangent.
      if (!chart.is_family() && std::isinf(estimate.estimate)) {
        return;
      }
      std::vector<Outcome> outcomes(draws.size());
      std::ranges::transform(draws, outcomes.begin(),
                             [&](const Draw& draw) { return outcome_of(k, draw); });
      set_percentiles(std::move(outcomes), options_.level, estimate);
    });
    if (draws_in_tail(draws.size(), options_.level) == 0) {
      note("there are no intervals, since `level` ", options_.level, " needs `draws` of at least ",
           std::ceil(2 / (1 - options_.level) - 1 - 1e-6));
    }
    if (options_.robust) {
      note(
          "`robust` changes the standard errors only: the intervals assume that the family is "
          "right");
    }
    if (std::ranges::any_of(estimates_, lies_outside)) {
      note(
          "an interval excludes its own plain estimate: under this model, data like these usually "
          "give an estimate that far off; heed any warning, and the test of fit");
    }
    for (const Chart::Coordinate& coordinate : chart.coordinates()) {
      note_open_sides(chart, coordinate.parameter);
    }
  }

  void note_open_sides(const Chart& chart, std::size_t index) {
    for (const bool upper : {false, true}) {
      if (!std::isinf((upper ? estimates_[index].upper : estimates_[index].lower).value_or(0))) {
        continue;
      }
      Limit limit;
      if (chart.is_family()) {
        const Axis axis = chart.problem().axis(index, 0);
        limit = axis.limit_near(upper ? axis.range().upper : axis.range().lower);
      }
      const bool loc_runs_off = !limit.family.empty() && limit.diverges && !chart.fixed_loc();
      note("the interval for ", fit_.model.parameters()[index].name, " is open ",
           upper ? "above" : "below", ": the data cannot rule out ",
           limit.family.empty() ? "the end of its range" : join("its limit, ", limit.family),
           loc_runs_off ? "; if the lower bound is known, give it with `fixed`, as in loc=0" : "");
    }
  }

  const Fit& fit_;
  const InferenceOptions& options_;
  Quantities quantities_;
  std::vector<Estimate> estimates_;
  Inference result_;
};

}  // namespace
}  // namespace detail

std::string_view name_of(IntervalMethod method) {
  constexpr std::array<std::string_view, 3> names{"none", "implicit_bootstrap", "asymptotic"};
  return names.at(static_cast<std::size_t>(method));
}

void check_options(const InferenceOptions& options) {
  using detail::fail;
  if (!(options.level > 0 && options.level < 1)) {
    fail("`level` must lie between 0 and 1, as 0.95 does, and ", options.level, " does not");
  }
  if (options.draws > max_draws) {
    fail("`draws` must be at most ", max_draws, ", not ", options.draws);
  }
  if (options.quantiles.size() + options.return_periods.size() > detail::max_quantiles) {
    fail("ask for at most ", detail::max_quantiles, " `quantiles` and `return_periods`");
  }
  for (const double p : options.quantiles) {
    if (!(p > 0 && p < 1)) {
      fail("`quantiles` must lie between 0 and 1, as 0.99 does, and ", p, " does not");
    }
  }
  for (const double period : options.return_periods) {
    if (!(period > 1) || std::isinf(period)) {
      fail("`return_periods` must be finite and above 1, and ", period, " is not");
    }
  }
}

Inference infer(const Sample& sample, const Fit& fit, const InferenceOptions& options,
                const Execution& execution) {
  check_options(options);
  if (fit.n != sample.n()) {
    detail::fail("the fit was not made from this sample");
  }
  detail::Inquiry inquiry(fit, options);
  if (fit.options.method == Method::wasserstein) {
    const detail::Problem problem(sample, fit.model, fit.options, execution);
    inquiry.run(detail::Chart(problem, fit));
  } else {
    inquiry.note(
        "standard errors, intervals and the test of fit come only with `method` wasserstein");
  }
  return std::move(inquiry).finish();
}

}  // namespace wasserfit
