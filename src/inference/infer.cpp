#include <algorithm>
#include <cmath>

#include "estimation/estimator.hpp"
#include "inference/bootstrap.hpp"
#include "inference/standard_errors.hpp"
#include "numerics/parallel.hpp"
#include "numerics/special.hpp"
#include "numerics/text.hpp"
#include "wasserfit/inference.hpp"

namespace wasserfit {
namespace detail {
namespace {

constexpr std::size_t max_quantiles = 10'000;

void check_made_from(const Problem& problem, const Fit& fit) {
  const double distance =
      problem.moments.sd *
      std::sqrt(with_distance(problem, values_in_order(fit.params)).unexplained);
  const double tolerance = 1e-5 * (problem.moments.sd + std::min(distance, fit.distance)) +
                           1e-12 * std::abs(problem.moments.centre);
  if (fit.n != problem.sample.n() || std::abs(distance - fit.distance) > tolerance) {
    fail("the fit was not made from this sample");
  }
}

/// An interval of no width belongs to a quantity that `fixed` settles.
bool lies_outside(const Estimate& figures) {
  return figures.lower && figures.upper && *figures.lower < *figures.upper &&
         (figures.estimate < *figures.lower || figures.estimate > *figures.upper);
}

/// From the standard error, on a log scale if the quantity is positive.
void set_asymptotic_interval(bool positive, double level, Estimate& estimate) {
  const double centre = estimate.estimate;
  const double margin =
      normal_quantile(Probability::from_upper((1 - level) / 2)) * *estimate.standard_error;
  estimate.lower = positive ? centre * std::exp(-margin / centre) : centre - margin;
  estimate.upper = positive ? centre * std::exp(margin / centre) : centre + margin;
}

Estimate exponentiated(Estimate figures) {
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

/// Gathers the figures of one inference, all on the scale that was fitted.
class InferenceBuilder {
 public:
  InferenceBuilder(const Problem& problem, const Fit& fit, const InferenceOptions& options)
      : problem_(problem), fit_(fit), options_(options) {
    Vector plain = values_in_order(fit.params);
    plain.insert(plain.end(), {fit.mean, fit.sd});
    for (const Quantity& quantity : parameters_and_moments(fit.model)) {
      figures_.push_back({quantity, {plain[figures_.size()]}});
    }
    const Distribution fitted = fit.model.distribution(fit.params);
    for (const Probability p : probabilities_of(options.quantiles, options.return_periods)) {
      figures_.push_back({{.p = p}, {fitted.law()->quantile(p)}});
    }
  }

  void add_uncertainty() {
    const Estimator& estimator = estimator_of(fit_.options.method);
    if (estimator.equations == nullptr) {
      note("standard errors, intervals and the test of fit come only with `method` wasserstein");
      return;
    }
    const LocalModel local(problem_, problem_.space(estimator.moment_order),
                           values_in_order(fit_.params));
    if (local.space().free_count() > 0) {
      add_standard_errors(local);
    }
    if (options_.draws == 0) {
      return;
    }
    if (const std::string why = estimator.why_no_equations(problem_); !why.empty()) {
      add_asymptotic_intervals(join(why, ", so there is no test of fit"));
    } else {
      simulate(*estimator.equations(problem_, local));
    }
  }

  Inference finish() && {
    result_.level = options_.level;
    result_.options = options_;
    for (const auto& [quantity, estimate] : figures_) {
      if (quantity.is_parameter()) {
        result_.params.set(name_of(quantity), estimate);
      } else if (quantity.kind == Quantity::Kind::quantile) {
        result_.quantiles.push_back(
            {fit_.options.log ? exponentiated(estimate) : estimate, quantity.p.lower});
      } else {
        (quantity.kind == Quantity::Kind::mean ? result_.mean : result_.sd) = estimate;
      }
    }
    for (std::size_t i = 0; i < options_.return_periods.size(); ++i) {
      result_.quantiles[options_.quantiles.size() + i].return_period = options_.return_periods[i];
    }
    return std::move(result_);
  }

 private:
  struct Figure {
    Quantity quantity;
    Estimate estimate;
  };

  void note(const auto&... parts) { result_.notes.push_back(join(parts...)); }
  const std::string& name_of(const Quantity& parameter) const {
    return fit_.model.parameters()[parameter.parameter].name;
  }

  void for_each_free(auto use) {
    for (Figure& figure : figures_) {
      checkpoint(problem_.execution, 1);
      // A Cauchy mean is undefined, and has no figures.
      if (figure.quantity.is_parameter() ? !problem_.fixed[figure.quantity.parameter]
                                         : !std::isnan(figure.estimate.estimate)) {
        use(figure.quantity, figure.estimate);
      }
    }
  }

  void add_standard_errors(const LocalModel& local) {
    const Covariance covariance =
        local.at_limit() ? Covariance{.obstacle = "an estimate lies at the end of its range"}
                         : wasserstein_covariance(problem_, local, options_.robust);
    if (!covariance.obstacle.empty()) {
      note("there are no standard errors, since ", covariance.obstacle);
      return;
    }
    for_each_free([&](const Quantity& quantity, Estimate& estimate) {
      const double error = covariance.standard_error(quantity.gradient(local));
      if (std::isfinite(error) && std::isfinite(estimate.estimate)) {
        estimate.standard_error = error;
      }
    });
    const std::vector<Quantity> listed = parameters_and_moments(fit_.model);
    Matrix gradients(covariance.directions.rows(), std::ssize(listed));
    for (std::size_t k = 0; k < listed.size(); ++k) {
      gradients.col(index_of(k)) = listed[k].gradient(local);
    }
    result_.covariance = rows_of(covariance.of(gradients));
    if (options_.robust) {
      note(
          "`robust` standard errors see only the tail that the data show: in a short or "
          "heavy-tailed sample they may be half the true size");
    }
  }

  void add_asymptotic_intervals(const std::string& why) {
    if (result_.covariance.empty()) {
      note(why, "; without standard errors there are no intervals");
      return;
    }
    note(why, "; the intervals are asymptotic",
         problem_.sample.effective_n() < 1000 ? ", which makes them too narrow in a small sample"
                                              : "",
         ", and there are no corrected values");
    result_.interval_method = IntervalMethod::asymptotic;
    for_each_free([&](const Quantity& quantity, Estimate& estimate) {
      const bool positive = quantity.is_parameter()
                                ? fit_.model.parameters()[quantity.parameter].lower >= 0
                                : !quantity.shifts();
      if (estimate.standard_error) {
        set_asymptotic_interval(positive, options_.level, estimate);
      }
    });
  }

  void simulate(const Equations& equations) {
    const LocalModel& local = equations.local();
    const std::size_t free = local.space().free_count();
    if (equations.size() < free) {
      note("there are fewer values than parameters, and so no intervals and no test of fit");
      return;
    }
    const Bootstrap bootstrap = implicit_bootstrap(equations, options_, problem_.execution);
    if (!bootstrap.draws) {
      note("there are no intervals, since ", local.at_limit()
                                                 ? "an estimate lies at the end of its range"
                                                 : "the parameters cannot be told apart");
    } else if (free > 0) {
      if (bootstrap.first_order) {
        note(local.space().family() != nullptr ? "with two free shapes" : "for a general model",
             " the implicit bootstrap is solved to first order, so the intervals and corrected "
             "values are approximate");
      }
      add_percentiles(*bootstrap.draws);
      note_open_sides(local.space().widest());
    }
    if (equations.distinct() > free) {
      result_.p_value = bootstrap.p_value;
    } else {
      note("there is no test of fit, since there are no more distinct values than parameters");
    }
  }

  void add_percentiles(const Draws& draws) {
    result_.interval_method = IntervalMethod::implicit_bootstrap;
    for_each_free([&](const Quantity& quantity, Estimate& estimate) {
      // A general model's infinite moment has no tangent.
      if (family_of(fit_.model) != nullptr || !std::isinf(estimate.estimate)) {
        set_percentiles(draws.outcomes(quantity), options_.level, estimate);
      }
    });
    if (draws_in_tail(options_.draws, options_.level) == 0) {
      note("there are no intervals, since `level` ", options_.level, " needs `draws` of at least ",
           std::ceil(2 / (1 - options_.level) - 1 - 1e-6));
    }
    if (options_.robust) {
      note(
          "`robust` changes the standard errors only: the intervals assume that the family is "
          "right");
    }
    if (std::ranges::any_of(figures_, lies_outside, &Figure::estimate)) {
      note(
          "an interval excludes its own plain estimate: under this model, data like these usually "
          "give an estimate that far off; heed any warning, and the test of fit");
    }
  }

  void note_open_sides(const ShapeSpace& widest) {
    for (const Axis& axis : widest.axes()) {
      const Figure& shape = figures_[axis.parameter()];
      for (const bool upper : {false, true}) {
        if (!std::isinf((upper ? shape.estimate.upper : shape.estimate.lower).value_or(0))) {
          continue;
        }
        const Limit& limit = axis.limit_near(upper ? axis.range().upper : axis.range().lower);
        const bool loc_runs_off = !limit.family.empty() && limit.diverges && !widest.fixed().loc;
        note(
            "the interval for ", name_of(shape.quantity), " is open ", upper ? "above" : "below",
            ": the data cannot rule out ",
            limit.family.empty() ? "the end of its range" : join("its limit, ", limit.family),
            loc_runs_off ? "; if the lower bound is known, give it with `fixed`, as in loc=0" : "");
      }
    }
  }

  const Problem& problem_;
  const Fit& fit_;
  const InferenceOptions& options_;
  std::vector<Figure> figures_;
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
  const detail::Problem problem(sample, fit.model, fit.options, execution);
  detail::check_made_from(problem, fit);
  detail::InferenceBuilder builder(problem, fit, options);
  builder.add_uncertainty();
  return std::move(builder).finish();
}

}  // namespace wasserfit
