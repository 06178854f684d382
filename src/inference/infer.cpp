#include "inference/infer.hpp"

#include <algorithm>
#include <cmath>

#include "inference/bootstrap.hpp"
#include "inference/standard_errors.hpp"
#include "numerics/parallel.hpp"
#include "numerics/special.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace detail {
namespace {

using QuantityKind = Quantity::Kind;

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

/// From the standard error: on a log scale if the quantity is positive, and in logits for a
/// probability.
void set_asymptotic_interval(const InferenceOptions& options, bool positive, Figure& figure) {
  Estimate& estimate = figure.estimate;
  const double centre = estimate.estimate;
  const Probability p = Probability::from_logit(centre);
  const double slope = figure.quantity.kind == QuantityKind::probability ? p.lower * p.upper
                       : positive                                        ? centre
                                                                         : 1;
  const double tail = (1 - options.level) / (options.side == Side::both ? 2 : 1);
  const double margin =
      normal_quantile(Probability::from_upper(tail)) * *estimate.standard_error / slope;
  const auto moved = [&](double by) { return positive ? centre * std::exp(by) : centre + by; };
  estimate.lower = options.side == Side::upper ? -infinity : moved(-margin);
  estimate.upper = options.side == Side::lower ? infinity : moved(margin);
}

/// In the data's own unit, and weighted by any prior.
DrawsPointer as_reported(DrawsPointer draws, const LocalModel& local, bool log,
                         const InferenceOptions& options) {
  if (options.shape_prior) {
    draws = with_prior(draws, {QuantityKind::shape, local.space().axes()[0].parameter()},
                       *options.shape_prior);
  }
  return log ? exponentiated(draws) : draws;
}

/// An estimate on which a simulation rests, with its equations.
struct Footing {
  Method method;
  Vector values;
  std::shared_ptr<const Equations> equations;
};

class InferenceBuilder {
 public:
  InferenceBuilder(const Problem& problem, const Fit& fit, const InferenceOptions& options)
      : problem_(problem),
        fit_(fit),
        options_(options),
        values_(values_in_order(fit.params)),
        figures_(figures_of(fit.model, fit.options, options)) {
    for (Figure& figure : figures_) {
      const QuantityKind kind = figure.quantity.kind;
      if (kind < QuantityKind::quantile) {
        figure.estimate.estimate = kind == QuantityKind::mean ? fit.mean
                                   : kind == QuantityKind::sd ? fit.sd
                                                              : values_[figure.quantity.parameter];
      } else {
        estimate_from(*fit.distribution.law(), figure);
      }
    }
  }

  InferenceWithDraws run() && {
    const Method method = fit_.options.method;
    if (estimator_of(method).equations == nullptr) {
      note("`method` ", wasserfit::name_of(method),
           " gives no standard errors, intervals or test of fit");
    } else {
      add_standard_errors();
      if (options_.draws > 0) {
        add_intervals();
      }
    }
    result_.level = options_.level;
    result_.options = options_;
    for (const Figure& figure : figures_) {
      if (figure.quantity.is_parameter()) {
        result_.params.set(name_of(figure.quantity), within_range(figure));
      } else if (figure.quantity.kind < QuantityKind::quantile) {
        (figure.quantity.kind == QuantityKind::mean ? result_.mean : result_.sd) =
            within_range(figure);
      }
    }
    add_requested(figures_, recipe_, result_);
    return {std::move(result_), draws_, recipe_};
  }

 private:
  void note(const auto&... parts) { result_.notes.push_back(join(parts...)); }
  const std::string& name_of(const Quantity& parameter) const {
    return fit_.model.parameters()[parameter.parameter].name;
  }
  bool is_log_quantile(const Figure& figure) const {
    return fit_.options.log && figure.quantity.kind == QuantityKind::quantile;
  }

  void for_each_free(auto use) {
    for (Figure& figure : figures_) {
      checkpoint(problem_.execution, 1);
      // A Cauchy mean is undefined, and has no figures.
      if (figure.quantity.is_parameter() ? !problem_.fixed[figure.quantity.parameter]
                                         : !std::isnan(figure.estimate.estimate)) {
        use(figure);
      }
    }
  }

  void add_standard_errors() {
    if (problem_.space(0).free_count() == 0) {
      return;
    }
    const Covariance covariance =
        covariance_of(problem_, fit_.options.method, values_, options_.robust);
    if (!covariance.obstacle.empty()) {
      note("there are no standard errors, since ", covariance.obstacle);
      return;
    }
    for_each_free([&](Figure& figure) {
      Quantity fitted = figure.quantity;
      fitted.value = fit_.options.log ? std::log(std::max(fitted.value, 0.0)) : fitted.value;
      const double error = covariance.standard_error(fitted) *
                           (is_log_quantile(figure) ? figure.estimate.estimate : 1);
      if (std::isfinite(error) && std::isfinite(figure.estimate.estimate)) {
        figure.estimate.standard_error = error;
      }
    });
    result_.covariance = rows_of(covariance.of(parameters_and_moments(fit_.model)));
    if (options_.robust) {
      note(
          "`robust` standard errors see only the tail that the data show: in a short or "
          "heavy-tailed sample they may be half the true size");
    }
  }

  /// The efficient estimate, for a Wasserstein fit; empty, with the reason, if there is none.
  std::optional<Footing> efficient_footing(std::string& why_not) const {
    why_not = efficient_estimator.why_no_equations(problem_);
    if (!why_not.empty()) {
      return std::nullopt;
    }
    Problem started = problem_;
    started.nearest = values_;
    try {
      const Vector values = efficient_estimator.estimate(started).values;
      return Footing{Method::efficient, values, efficient_estimator.equations(problem_, values)};
    } catch (const Error&) {
      why_not = "the efficient estimator has no solution for these data";
      return std::nullopt;
    }
  }

  void add_intervals() {
    const Method method = fit_.options.method;
    std::string why_not_efficient;
    if (method == Method::wasserstein && options_.intervals == Method::efficient) {
      if (const std::optional<Footing> efficient = efficient_footing(why_not_efficient)) {
        simulate(*efficient);
        return;
      }
    }
    const std::string why = estimator_of(method).why_no_equations(problem_);
    if (!why_not_efficient.empty() && why_not_efficient != why) {
      note("the intervals and the test rest on the Wasserstein estimate, since ",
           why_not_efficient);
    }
    if (why.empty()) {
      simulate({method, values_, estimator_of(method).equations(problem_, values_)});
    } else {
      add_asymptotic_intervals(join(why, ", so there is no test of fit"));
    }
  }

  void add_asymptotic_intervals(const std::string& why) {
    if (options_.shape_prior) {
      fail("`shape_prior` weights the simulated draws, and there are none: ", why);
    }
    if (result_.covariance.empty()) {
      note(why, "; without standard errors there are no intervals");
      return;
    }
    note(why, "; the intervals are asymptotic",
         problem_.sample.effective_n() < 1000 ? ", which makes them too narrow in a small sample"
                                              : "",
         ", and there are no corrected values");
    result_.interval_method = IntervalMethod::asymptotic;
    result_.interval_estimator = fit_.options.method;
    for_each_free([&](Figure& figure) {
      const Quantity& quantity = figure.quantity;
      const bool positive = quantity.is_parameter()
                                ? fit_.model.parameters()[quantity.parameter].lower >= 0
                                : !quantity.shifts() || is_log_quantile(figure);
      if (figure.estimate.standard_error) {
        set_asymptotic_interval(options_, positive, figure);
      }
    });
  }

  void simulate(const Footing& footing) {
    const Equations& equations = *footing.equations;
    const LocalModel& local = equations.local();
    const std::size_t free = local.space().free_count();
    if (equations.size() < free) {
      note("there are fewer values than parameters, and so no intervals and no test of fit");
      return;
    }
    result_.interval_estimator = footing.method;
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
      draws_ = as_reported(bootstrap.draws, local, fit_.options.log, options_);
      recipe_ = [held = footing.equations, log = fit_.options.log, options = options_] {
        return as_reported(implicit_bootstrap(*held, options, {.threads = 1}).draws, held->local(),
                           log, options);
      };
      if (options_.shape_prior) {
        check_prior(figures_[local.space().axes()[0].parameter()].quantity);
      }
      add_percentiles();
      note_open_sides(local.space().widest());
    }
    if (equations.distinct() <= free) {
      note("there is no test of fit, since there are no more distinct values than parameters");
    } else {
      result_.p_value = local.at_limit() ? p_value_at_limit(estimator_of(footing.method), problem_,
                                                            footing.values, options_)
                                         : bootstrap.p_value(equations.observed_misfit());
    }
  }

  void check_prior(const Quantity& shape) {
    constexpr double least_effective_draws = 100;
    const auto [mean, sd] = *options_.shape_prior;
    std::vector<Outcome> shapes = draws_->all(shape);
    const double effective = effective_size(shapes);
    if (!(effective >= std::min(least_effective_draws, static_cast<double>(shapes.size()) / 10))) {
      fail("`shape_prior` leaves the weight to about ", std::round(effective),
           " of the draws: it is very narrow, or the data contradict it; check its mean, widen it, "
           "raise `draws`, or hold ",
           name_of(shape), " with `fixed`");
    }
    note("the corrected values and intervals use a normal prior on ", name_of(shape), " with mean ",
         mean, " and sd ", sd, "; the plain estimates and the test do not");
  }

  void add_percentiles() {
    result_.interval_method = IntervalMethod::implicit_bootstrap;
    for_each_free([&](Figure& figure) {
      // A general model's infinite moment has no tangent.
      if (family_of(fit_.model) != nullptr || figure.quantity.kind == QuantityKind::probability ||
          !std::isinf(figure.estimate.estimate)) {
        set_percentiles(draws_->all(figure.quantity), options_, figure.estimate);
      }
    });
    if (draws_in_tail(static_cast<double>(options_.draws), options_) == 0) {
      note("there are no intervals, since `level` ", options_.level, " needs `draws` of at least ",
           std::ceil((options_.side == Side::both ? 2 : 1) / (1 - options_.level) - 1 - 1e-6));
    }
    if (options_.robust) {
      note(
          "`robust` changes the standard errors only: the intervals assume that the family is "
          "right");
    }
    if (!options_.shape_prior && std::ranges::any_of(figures_, lies_outside, &Figure::estimate)) {
      note(
          "an interval excludes its own plain estimate, which is the less precise figure; heed any "
          "warning, and the test of fit");
    }
  }

  void note_open_sides(const ShapeSpace& widest) {
    for (const Axis& axis : widest.axes()) {
      const Figure& shape = figures_[axis.parameter()];
      for (const bool upper : {false, true}) {
        if (options_.side == (upper ? Side::lower : Side::upper) ||
            !std::isinf((upper ? shape.estimate.upper : shape.estimate.lower).value_or(0))) {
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
  Vector values_;
  std::vector<Figure> figures_;
  DrawsPointer draws_;
  DrawsRecipe recipe_;
  Inference result_;
};

/// Where the values of a fit can lie, whatever its free parameters.
Interval fixed_support(const Model& model, const FitOptions& fitting) {
  const ShapeSpace space = space_of(model, fitting);
  const bool rests_on_loc = space.family() != nullptr && space.fixed().loc &&
                            space.base(space.ordinary_shapes())->quantile(impossible) == 0;
  return {rests_on_loc ? *space.fixed().loc : -infinity, infinity};
}

}  // namespace

std::vector<Figure> figures_of(const Model& model, const FitOptions& fitting,
                               const InferenceOptions& options) {
  const Interval support = fixed_support(model, fitting);
  std::vector<Figure> figures;
  for (const Quantity& quantity : parameters_and_moments(model)) {
    const bool positive = quantity.is_parameter()
                              ? model.parameters()[quantity.parameter].lower >= 0
                              : !quantity.shifts();
    figures.push_back({quantity,
                       {},
                       positive                  ? Interval{0, infinity}
                       : quantity.is_parameter() ? Interval{-infinity, infinity}
                                                 : support});
  }
  for (Figure figure : requested_figures(options)) {
    if (figure.quantity.kind == QuantityKind::quantile) {
      figure.range.lower = fitting.log ? std::exp(support.lower) : support.lower;
    }
    figures.push_back(figure);
  }
  return figures;
}

InferenceWithDraws infer_with_draws(const Sample& sample, const Fit& fit,
                                    const InferenceOptions& options, const Execution& execution) {
  check_options(fit.model, fit.options, options);
  const Problem problem(sample, fit.model, fit.options, execution);
  check_made_from(problem, fit);
  return InferenceBuilder(problem, fit, options).run();
}

}  // namespace detail

Inference infer(const Sample& sample, const Fit& fit, const InferenceOptions& options,
                const Execution& execution) {
  return detail::infer_with_draws(sample, fit, options, execution).inference;
}

}  // namespace wasserfit
