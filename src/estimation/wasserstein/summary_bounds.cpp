// The bounds are derived in docs/summaries.md.

#include "estimation/wasserstein/summary_bounds.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/line_search.hpp"
#include "estimation/wasserstein/projection.hpp"
#include "observations/bucket_means.hpp"

namespace wasserfit::detail {
namespace {

/// Covers the relative errors of L, of the rule and of the search for a maximum.
constexpr double evaluation_error = 1e-9;

/// What is not known of the values inside the buckets, in units of the data's sd in the window.
class Uncertainty {
 public:
  explicit Uncertainty(const Problem& problem)
      : sample_(problem.sample), buckets_(*sample_.blur()), unit_(problem.moments.sd) {
    const Ranks kept = sample_.ranks(problem.window);
    for (std::size_t i = kept.first; i <= kept.last; ++i) {
      const double share = sample_.share(i) / problem.window.length();
      spread_ += share * square(sd_of(i));
      drift_ += share * square(rounding_of(i) * buckets_.width[i] / unit_);
      residual_ += share * square(buckets_.residual[i] / unit_);
    }
    spread_ = std::sqrt(spread_);
    drift_ = std::sqrt(drift_) + 8 * epsilon;
    residual_ = std::sqrt(residual_);
    gather_runs();
  }

  /// Bounds the W2 distance from the exact means of the buckets to the computed ones.
  double drift() const { return drift_; }
  /// Bounds the W2 distance from the values to the sample, inside the window.
  double distance() const { return spread_ + drift_ + residual_; }
  /// Bounds the relative change in sigma from the rounding of the buckets' weights.
  double weight_error() const {
    return sample_.weighting() == Weighting::weights
               ? 2 * epsilon * static_cast<double>(buckets_.rows)
               : 0;
  }

  /// Bounds the sum over the buckets of weight * covariance(x, q), for q the standardised law.
  double gap(const Law& law) const {
    const double sd = law.sd();
    double sum = 0;
    std::optional<std::pair<std::size_t, double>> previous;
    for (const Run& run : runs_) {
      const double from = previous && previous->first == run.first
                              ? previous->second
                              : law.quantile(sample_.edge(run.first));
      previous = {run.end, law.quantile(sample_.edge(run.end))};
      // In a bucket, the sd of q is at most half its rise.
      sum += run.height * std::abs(previous->second - from) / sd / 2;
    }
    sum += end_gap(0, law, sd) + end_gap(sample_.size() - 1, law, sd);
    return sum < spread_ ? sum : spread_;
  }

 private:
  /// Inner buckets from `first` up to `end`, in none of which weight * sd exceeds `height`.
  struct Run {
    std::size_t first = 0;
    std::size_t end = 0;
    double height = 0;
  };

  /// Bounds the error of a bucket's mean over its width, and of its variance over the square.
  double rounding_of(std::size_t i) const {
    const auto rows = static_cast<double>(buckets_.rows);
    const bool counts = sample_.weighting() == Weighting::counts;
    return 16 * epsilon * ((counts ? std::min(rows, sample_.weights()[i]) : rows) + 64);
  }

  double sd_of(std::size_t i) const {
    return std::hypot(buckets_.sd[i], std::sqrt(rounding_of(i)) * buckets_.width[i]) / unit_;
  }

  // A few dozen runs need Q at their ends only, and loosen the bound two or three times.
  void gather_runs() {
    double limit = -infinity;
    for (std::size_t i = 1; i + 1 < sample_.size(); ++i) {
      const double height = sample_.share(i) * sd_of(i);
      if (height == 0) {
        continue;
      }
      if (sample_.edge(i + 1).logit() > limit) {
        const double start = sample_.edge(i).logit();
        limit = start + std::max(0.5, std::abs(start) / 16);
        runs_.push_back({.first = i});
      }
      runs_.back().end = i + 1;
      runs_.back().height = std::max(runs_.back().height, height);
    }
  }

  // Here q may be unbounded. The gaps in the bucket add up to at most its width, and each is
  // multiplied by the depth of L below its chord, which is at most twice the depth at the middle.
  double end_gap(std::size_t i, const Law& law, double sd) const {
    if (buckets_.width[i] == 0) {
      return 0;
    }
    const Window bucket{sample_.edge(i), sample_.edge(i + 1)};
    const double depth =
        law.integral(i == 0 ? bucket.to : bucket.from) - 2 * law.integral(bucket.at(0.5));
    return std::min(std::sqrt(sample_.share(i)) * sd_of(i),
                    buckets_.width[i] / unit_ * std::abs(depth) / sd);
  }

  const Observations& sample_;
  const Buckets& buckets_;
  double unit_;
  double spread_ = 0;
  double drift_ = 0;
  double residual_ = 0;
  std::vector<Run> runs_;
};

/// The buckets' means less the median. With a large offset they have more digits than the means.
Observations::Parts centred_means(const Problem& problem) {
  const Observations& sample = problem.sample;
  Observations::Parts parts{Buffer(sample.size()),
                            {sample.weights().begin(), sample.weights().end()},
                            sample.weighting()};
  double mean = -infinity;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    mean =
        std::max(mean, (sample.values()[i] - problem.moments.centre) + sample.blur()->residual[i]);
    parts.values.span()[i] = mean;
  }
  return parts;
}

/// On the greatest correlation between the values and the family, whose shapes may be free.
Interval correlation_bounds(const Problem& problem, const Uncertainty& unknown,
                            const Vector& fitted_shapes) {
  const Observations means(centred_means(problem));
  const double shrinkage = means.sd() / problem.moments.sd;
  Correlator correlator(means, {}, problem.execution);
  const LawPointer fitted = problem.family().standard(fitted_shapes);
  const double low = shrinkage * correlator.exact(fitted).correlation;
  double high = low + unknown.gap(*fitted);

  const ShapeSpace space = problem.space(2);
  if (!space.axes().empty() && unknown.distance() > evaluation_error / 2) {
    const auto cost_by = [&](Overlap (Correlator::*measure)(const LawPointer&)) {
      return [&, measure](std::span<const double> t) {
        const LawPointer law = space.base_at(t);
        const double correlation = shrinkage * (correlator.*measure)(law).correlation;
        // No gap can lift a shape that is this far behind.
        const bool behind = correlation + unknown.distance() + 1e-5 < low;
        return -(correlation + (behind ? 0 : unknown.gap(*law)));
      };
    };
    const Objective exact = cost_by(&Correlator::exact);
    high =
        std::max(high, -exact(best_coordinates(cost_by(&Correlator::rough), exact, space.box())));
  }
  const double margin = (evaluation_error + unknown.weight_error()) * high + 2 * unknown.drift();
  return {low - margin, high + margin};
}

std::optional<Interval> sd_bounds(const Problem& problem, const Fit& fit) {
  if (family_of(problem.model) == nullptr || fit.options.method != Method::wasserstein ||
      !std::isfinite(fit.sd)) {
    return std::nullopt;
  }
  // The bounds on the best shape's correlation say nothing of its sd unless the two are one.
  const bool plain = problem.window.whole() && !problem.fixed_loc() && !problem.fixed_scale();
  if (!plain && !problem.space(0).axes().empty()) {
    return std::nullopt;
  }
  if (problem.fixed_scale()) {
    return Interval{fit.sd, fit.sd};
  }
  const Vector shapes = values_in_order(fit.params);
  const Uncertainty unknown(problem);
  const LawPointer law = problem.family().standard(shapes);
  const Restriction base = law->restricted(problem.window);
  if (problem.window.whole()) {
    const auto sd_at = [&](double correlation) {
      const Overlap overlap{base.mean, base.sd, correlation};
      return project(problem.moments, overlap, {problem.fixed_loc()}).placement.scale * base.sd;
    };
    const auto [low, high] = correlation_bounds(problem, unknown, shapes);
    // With a fixed loc, the rounding of the mean enters too.
    const double margin = (4 * epsilon + unknown.weight_error()) * fit.sd;
    return Interval{sd_at(low) - margin, sd_at(high) + margin};
  }
  if (problem.sample.weighting() == Weighting::weights) {
    return std::nullopt;  // Rounded weights could move a far value across the window's edge.
  }
  // A projection moves no further than what is projected.
  const double norm = std::hypot(base.sd, problem.fixed_loc() ? base.mean : 0);
  const double reach =
      unknown.distance() * problem.moments.sd * (law->sd() / norm) + evaluation_error * fit.sd;
  return Interval{fit.sd - reach, fit.sd + reach};
}

}  // namespace

void add_summary_bounds(const Problem& problem, Fit& fit) {
  fit.summary_distance = problem.sample.distance_from_values();
  if (!fit.summary_distance) {
    return;
  }
  if (const std::optional<Interval> bounds = sd_bounds(problem, fit)) {
    fit.sd_bounds = {std::clamp(bounds->lower, 0.0, fit.sd), std::max(bounds->upper, fit.sd)};
  }
}

}  // namespace wasserfit::detail
