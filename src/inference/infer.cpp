#include "inference/infer.hpp"

#include <algorithm>
#include <cmath>

#include "distribution/zero_mass.hpp"
#include "inference/bootstrap.hpp"
#include "inference/corrected_law.hpp"
#include "inference/corrected_warnings.hpp"
#include "inference/fit_profile.hpp"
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
  const bool other = !fit.distance_of_values && std::abs(distance - fit.distance) > tolerance;
  if (fit.n != problem.all.n() || fit.censored != problem.all.censored() || other) {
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
  const double margin = normal_quantile(Probability::from_upper(tail_risk(options))) *
                        *estimate.standard_error / slope;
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
    if (method == Method::mle) {
      add_profile_figures();
    } else if (estimator_of(method).equations == nullptr) {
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
    add_requested(figures_, problem_, fit_, recipe_, result_);
    if (problem_.zero_share) {
      result_.zero_share = zero_share_estimate();
    }
    if (continuous_draws_) {
      std::ranges::move(corrected_warnings(problem_, fit_, *continuous_draws_, result_.quantiles),
                        std::back_inserter(result_.warnings));
    }
    return {std::move(result_), draws_};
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

  /// The effective numbers of zeros and of other values.
  std::pair<double, double> zero_counts() const {
    const double zeros = problem_.zero_share.value_or(0) * problem_.all.effective_n();
    return {zeros, problem_.all.effective_n() - zeros};
  }

  double zero_share_error() const {
    const auto [zeros, others] = zero_counts();
    return std::sqrt(zeros * others / (zeros + others)) / (zeros + others);
  }

  /// With Jeffreys' interval, which is that of the draws.
  Estimate zero_share_estimate() const {
    const auto [zeros, others] = zero_counts();
    Estimate share{*problem_.zero_share, zero_share_error()};
    if (result_.interval_method != IntervalMethod::none) {
      const auto tail = Probability::from_lower(tail_risk(options_));
      const auto at = [a = zeros + 0.5, b = others + 0.5](Probability p) {
        return rank_quantile(a, b, p).lower;
      };
      share.corrected = draws_ ? std::optional(at(one_half)) : std::nullopt;
      share.lower = options_.side == Side::upper || zeros == 0 ? 0 : at(tail);
      share.upper = options_.side == Side::lower ? 1 : at(tail.mirrored());
    }
    return share;
  }

  /// The covariance is of the continuous part, on the scale that was fitted. The share of zeros is
  /// independent of it.
  double standard_error(const Covariance& covariance, const Figure& figure) const {
    Quantity fitted = figure.quantity;
    const double mass = problem_.zero_share.value_or(0);
    if (fitted.kind == QuantityKind::probability) {
      fitted.value = fit_.options.log ? std::log(std::max(fitted.value, 0.0)) : fitted.value;
      const double above = Probability::from_logit(figure.estimate.estimate).upper / (1 - mass);
      return std::hypot((1 - mass) * covariance.standard_error(fitted), above * zero_share_error());
    }
    if (fitted.kind != QuantityKind::quantile) {
      return covariance.standard_error(fitted);
    }
    fitted.p = beyond_mass(fitted.p, mass);
    if (fitted.p == impossible) {
      return not_a_number;
    }
    const LocalModel& local = *covariance.local;
    const double slope = mass > 0 ? local.placement().scale / local.base()->density_at(fitted.p) *
                                        fitted.p.upper / (1 - mass)
                                  : 0;
    return std::hypot(covariance.standard_error(fitted), slope * zero_share_error()) *
           (fit_.options.log ? figure.estimate.estimate : 1);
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
      const double error = standard_error(covariance, figure);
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

  void add_profile_figures() {
    if (problem_.space(0).free_count() == 0) {
      return;
    }
    const FitProfile likelihood(problem_, values_);
    const std::string why =
        options_.robust ? "`method` mle gives no `robust` ones" : likelihood.obstacle();
    if (!why.empty()) {
      note("there are no standard errors or intervals, since ", why);
      return;
    }
    const Profiler profiler = likelihood.profiler();
    for_each_free([&](Figure& figure) {
      if (figure.quantity.kind != QuantityKind::loc || !likelihood.holds_loc()) {
        profiler.fill(figure, options_);
      }
    });
    const std::vector<Quantity> quantities = parameters_and_moments(fit_.model);
    Matrix slopes(profiler.peak.covariance().rows(), std::ssize(quantities));
    for (std::size_t k = 0; k < quantities.size(); ++k) {
      slopes.col(index_of(k)) = profiler.gradient(quantities[k]);
    }
    result_.covariance = rows_of(slopes.transpose() * profiler.peak.covariance() * slopes);
    if (likelihood.holds_loc()) {
      note(
          "loc lies on the least value, where likelihood gives it no interval, and the other "
          "intervals take it as known; `method` efficient includes the doubt about it");
    }
    if (options_.draws > 0) {
      result_.interval_method = IntervalMethod::profile_likelihood;
      result_.interval_estimator = Method::mle;
      note_open_sides(problem_.space(0));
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
    if (footing.method != fit_.options.method) {
      warn_of_limits(local.space(), footing.values);
    }
    if (footing.method == Method::efficient) {
      note_tied_maximum();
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
      continuous_draws_ = as_reported(bootstrap.draws, local, fit_.options.log, options_);
      const auto with_zeros = [zeros = problem_.zero_share.has_value(), counts = zero_counts(),
                               seed = options_.seed](const DrawsPointer& draws) {
        return zeros ? with_zero_mass(draws, counts.first, counts.second, seed) : draws;
      };
      draws_ = with_zeros(continuous_draws_);
      recipe_ = [with_zeros, held = footing.equations, log = fit_.options.log, options = options_] {
        return with_zeros(as_reported(implicit_bootstrap(*held, options, {.threads = 1}).draws,
                                      held->local(), log, options));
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

  /// The fit has warned of its own estimate. A limit that is another family does no harm.
  void warn_of_limits(const ShapeSpace& space, const Vector& values) {
    for (const Axis& axis : space.axes()) {
      const double value = values[axis.parameter()];
      if (axis.at_limit(value) && axis.limit_near(value).family.empty()) {
        result_.warnings.push_back(
            {"corrected_at_limit",
             join("the efficient estimate of ", fit_.model.parameters()[axis.parameter()].name,
                  " ran to ", value,
                  ", the end of its range, so the corrected values and the "
                  "test say little; try other families with `rank`")});
      }
    }
  }

  void note_tied_maximum() {
    const Observations& data = problem_.sample;
    const auto x = data.values();
    const std::uint64_t tied = data.observations(
        static_cast<std::size_t>(std::ranges::lower_bound(x, x.back()) - x.begin()), x.size());
    if (problem_.window.to.upper == 0 && data.is_exact(x.size() - 1) && tied > 3 &&
        tied >= data.n() / 20) {
      note(tied,
           " values share the maximum, and count as that much or more; if it is a real cap, "
           "figures beyond it do not apply");
    }
  }

  void check_prior(const Quantity& shape) {
    constexpr double least_effective_draws = 100;
    constexpr double widest_conflict = 3.5;  // In standard deviations of the difference.
    const auto [mean, sd] = *options_.shape_prior;
    std::vector<Outcome> shapes = draws_->all(shape);
    const double effective = effective_size(shapes);
    Vector sorted(shapes.size());
    std::ranges::transform(shapes, sorted.begin(), &Outcome::value);
    std::ranges::sort(sorted);
    const double median = sorted[sorted.size() / 2];
    const double one_sd = sorted[sorted.size() * (mean < median ? 1 : 5) / 6] - median;
    if (std::abs(mean - median) > widest_conflict * std::hypot(sd, one_sd)) {
      fail("the data contradict `shape_prior`: they put ", name_of(shape), " near ", median,
           "; check the prior's sign, widen it, or hold ", name_of(shape), " with `fixed`");
    }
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
           std::ceil(1 / tail_risk(options_) - 1 - 1e-6));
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
  /// Without and with any mass at zero.
  DrawsPointer continuous_draws_;
  DrawsPointer draws_;
  DrawsRecipe recipe_;
  Inference result_;
};

/// Where the values of a fit can lie, whatever its free parameters.
Interval fixed_support(const Model& model, const FitOptions& fitting) {
  const ShapeSpace space = space_of(model, fitting);
  const std::optional<double> loc = space.fixed().loc;
  return {loc && space.starts_at_loc() ? *loc : -infinity, infinity};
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
      figure.range.lower = fitting.zeros ? 0
                           : fitting.log ? std::exp(support.lower)
                                         : support.lower;
    }
    figures.push_back(figure);
  }
  return figures;
}

InferenceWithDraws infer_with_draws(const Sample& sample, const Fit& fit,
                                    const InferenceOptions& options, const Execution& execution) {
  const InferenceOptions resolved = options_for(sample.sampling(), options);
  check_options(fit.model, fit.options, resolved);
  const Problem problem(sample.data(), fit.model, fit.options, execution);
  check_made_from(problem, fit);
  return InferenceBuilder(problem, fit, resolved).run();
}

}  // namespace detail

Inference infer(const Sample& sample, const Fit& fit, const InferenceOptions& options,
                const Execution& execution) {
  return detail::infer_with_draws(sample, fit, options, execution).inference;
}

Inference infer_to_save(const Sample& sample, const Fit& fit, const InferenceOptions& options,
                        const Execution& execution) {
  auto [inference, draws] = detail::infer_with_draws(sample, fit, options, execution);
  if (inference.distribution) {
    detail::work_out(*inference.distribution, draws, execution);
  }
  return std::move(inference);
}

}  // namespace wasserfit
