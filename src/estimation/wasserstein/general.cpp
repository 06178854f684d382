#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "distribution/user_law.hpp"
#include "estimation/wasserstein/nearest.hpp"
#include "estimation/wasserstein/projection.hpp"
#include "families/derivative.hpp"
#include "numerics/matrix.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

constexpr int most_iterations = 300;
/// A descent has settled when a step gains under this share of 1 + the cost.
constexpr double least_gain = 1e-15;
/// A difference moves the model by this share of the data's sd, or of the model's distance.
constexpr double difference_share = 1e-5;
/// From one iteration to the next, a difference's step shrinks at most by this factor, and grows at
/// most by this part of 1 + its parameter.
constexpr double step_restraint = 1e-3;

/// The metric's diagonal is multiplied by 1 + the damping, which rises after each try and falls
/// after a step.
constexpr double first_damping = 1e-3;
constexpr Interval damping_range{1e-11, 1e9};
constexpr double damping_rise = 8;
constexpr double damping_fall = 200;

/// On a plateau, a change counts once it passes this share of (the cost + `cost_floor`).
constexpr double noticed_share = 1e-7;
constexpr double cost_floor = 1e-3;
/// A rise this many times what is noticed has overshot the plateau's edge.
constexpr double overshoot = 1e3;
constexpr double probe_growth = 16;

/// A descent is stuck, not settled, if the model fails at its shortest step, which promised to gain
/// this share of (the cost + `cost_floor`), or on both sides of a parameter.
constexpr double promised_share = 1e-4;
/// The steps of the differences shrink each time, so a descent may be stuck this often.
constexpr int most_stalls = 4;
/// A search ends at this many trials that cannot be integrated. Each costs as much as a whole fit.
constexpr int most_rough_trials = 12;

constexpr const char* infinite_variance = "its variance is infinite";

/// A point of the search. Where the model is no distribution, or has no variance, the law is null.
struct Trial {
  Vector values;
  LawPointer law;
  double cost = infinity;
};

/// Where a descent ended, and why that is no minimum, if it is not.
struct End {
  Trial at;
  std::string failure = {};
};

/// Levenberg and Marquardt's damping of Gauss-Newton, whose matrix is the metric G.
class Descent {
 public:
  explicit Descent(const Problem& problem) : problem_(problem), correlator_(problem) {}

  Trial trial(Vector values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Parameter& parameter = problem_.model.parameters()[i];
      values[i] =
          problem_.fixed[i].value_or(std::clamp(values[i], parameter.lower, parameter.upper));
    }
    try {
      const LawPointer law = problem_.model.definition()->law(values);
      const double cost = project(problem_.moments, correlator_.exact(law), {0, 1}).unexplained;
      if (std::isfinite(cost)) {
        return {values, law, cost};
      }
      obstacle_ = law->sd() == 0 ? "it has no spread" : infinite_variance;
      met_infinite_variance_ = met_infinite_variance_ || law->sd() != 0;
    } catch (const RoughFunction& error) {
      obstacle_ = error.what();
      if (++rough_trials_ == most_rough_trials) {
        fail("the fit of ", problem_.model.name(), " keeps meeting parameters at which ", obstacle_,
             ", or bound the parameters");
      }
    } catch (const Error& error) {
      obstacle_ = error.what();
    }
    return {values, nullptr};
  }

  End descend(Trial at) {
    steps_.clear();
    for (const double value : at.values) {
      steps_.push_back(difference_share * (value == 0 ? 1 : std::abs(value)));
    }
    double damping = first_damping;
    int stalls = 0;
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
      const Slope slope = slope_at(at);
      Trial next;
      for (; !(next.cost <= at.cost) && damping < damping_range.upper; damping *= damping_rise) {
        next = damped_step(at, slope, damping);
      }
      const bool stuck = slope.incomplete || (!next.law && promises_gain(at, slope));
      damping = std::max(damping / damping_fall, damping_range.lower);
      const double gain = at.cost - next.cost;
      const bool settled = gain < 0 || (iteration > 1 && gain < least_gain * (1 + at.cost));
      at = gain < 0 ? at : next;
      if (settled) {
        const std::optional<Trial> lower = escape(at);
        if (!lower && !stuck) {
          return {at};
        }
        if (!lower && ++stalls == most_stalls) {
          return {at, "is stuck where the model fails (" + obstacle_ + ")"};
        }
        at = lower.value_or(at);
        damping = first_damping;
      }
    }
    return {at, "did not settle"};
  }

  /// Why no start serves. Guesses outside the model's domain say less than an infinite variance.
  std::string obstacle() const { return met_infinite_variance_ ? infinite_variance : obstacle_; }

 private:
  /// Half the cost's gradient, and G, over the parameters that are free to move downhill.
  struct Slope {
    std::vector<std::size_t> moving;
    Column gradient;
    Matrix metric;
    /// Whether a free parameter could be moved to neither side.
    bool incomplete = false;
  };

  Slope slope_at(const Trial& at) {
    const Window window = problem_.window;
    const auto nodes = at.law->tabulate(window, 2, at.law->quantile(window.at(0.5))).nodes();
    const Column weights = column_of(nodes, [&](const Tabulation::Node& node) {
      return std::sqrt(node.weight / window.length()) / problem_.moments.sd;
    });
    std::vector<std::size_t> moving;
    Vector gradient;
    bool incomplete = false;
    Matrix tangents(weights.size(), std::ssize(at.values));
    for (std::size_t i = 0; i < at.values.size(); ++i) {
      std::map<LawPointer, Trial> tried;
      const auto law_at = [&](double value) {
        Vector values = at.values;
        values[i] = value;
        const Trial moved = value == at.values[i] ? at : trial(values);
        return moved.values[i] == value ? tried.emplace(moved.law, moved).first->first : nullptr;
      };
      const Derivative derivative =
          problem_.fixed[i] ? Derivative() : Derivative(law_at, at.values[i], steps_[i]);
      if (!derivative.exists()) {
        steps_[i] *= step_restraint;  // Its range is narrower than the step.
        incomplete = incomplete || !problem_.fixed[i];
        continue;
      }
      const Column tangent = weights.cwiseProduct(derivative.of([&](const LawPointer& law) {
        return column_of(nodes,
                         [&](const Tabulation::Node& node) { return law->quantile(node.p); });
      }));
      incomplete = incomplete || !tangent.allFinite();  // The step has shrunk to nothing.
      const double slope =
          derivative.of([&](const LawPointer& law) { return tried.at(law).cost; }) / 2;
      const bool blocked = std::ranges::none_of(derivative.terms(), [&](const Term& term) {
        return (tried.at(term.law).values[i] - at.values[i]) * slope < 0;
      });
      steps_[i] = std::clamp(difference_share * std::sqrt(1 + at.cost) / tangent.norm(),
                             step_restraint * steps_[i],
                             step_restraint * (1 + std::abs(at.values[i])) + steps_[i]);
      if (tangent.norm() > 0 && !blocked) {
        tangents.col(std::ssize(moving)) = tangent;
        moving.push_back(i);
        gradient.push_back(slope);
      }
    }
    const auto used = tangents.leftCols(std::ssize(moving));
    return {moving, as_column(gradient), used.transpose() * used, incomplete};
  }

  static bool promises_gain(const Trial& at, const Slope& slope) {
    return (slope.gradient.array().square() >
            promised_share * (cost_floor + at.cost) * slope.metric.diagonal().array())
        .any();
  }

  Trial damped_step(const Trial& at, const Slope& slope, double damping) {
    Matrix damped = slope.metric;
    damped.diagonal() *= 1 + damping;
    const auto inverted = inverse(damped);
    if (!inverted) {
      return {};
    }
    const Column move = *inverted * slope.gradient;
    Vector values = at.values;
    for (std::size_t j = 0; j < slope.moving.size(); ++j) {
      values[slope.moving[j]] -= move[index_of(j)];
    }
    return trial(values);
  }

  /// A lower point along one parameter. A start in the wrong unit lies on a plateau, where a small
  /// step changes nothing and the descent takes that for the minimum.
  std::optional<Trial> escape(const Trial& at) {
    for (std::size_t i = 0; i < at.values.size(); ++i) {
      for (const double sign : {1.0, -1.0}) {
        if (auto lower = problem_.fixed[i] ? std::nullopt : probe(at, i, sign)) {
          steps_[i] = std::max(steps_[i], std::abs(lower->values[i] - at.values[i]) / probe_growth);
          return lower;
        }
      }
    }
    return std::nullopt;
  }

  // Steps grow until the cost changes; one that overshoots the plateau's edge is bisected.
  std::optional<Trial> probe(const Trial& at, std::size_t i, double sign) {
    const double noticed = noticed_share * (cost_floor + at.cost);
    double flat = 0;
    double steep = infinity;
    for (double step = steps_[i]; step < 1e300 && flat < 0.999 * steep;
         step = std::isinf(steep) ? probe_growth * step : std::midpoint(flat, steep)) {
      Vector values = at.values;
      values[i] += sign * step;
      Trial moved = trial(values);
      const double rise = moved.cost - at.cost;
      if (rise < -noticed) {
        return moved;
      }
      const bool changed = rise > noticed;
      if (changed ? flat == 0 || rise < overshoot * noticed : moved.values[i] != values[i]) {
        break;
      }
      (changed ? steep : flat) = step;
    }
    return std::nullopt;
  }

  const Problem& problem_;
  Correlator correlator_;
  Vector steps_;
  std::string obstacle_;
  bool met_infinite_variance_ = false;
  int rough_trials_ = 0;
};

/// Values worth trying for a parameter, the likeliest first.
Vector guesses(const Parameter& parameter, const Moments& data) {
  if (parameter.start) {
    return {*parameter.start};
  }
  Vector values;
  if (std::isfinite(parameter.lower) && std::isfinite(parameter.upper)) {
    for (const double share : {0.5, 0.01, 0.1, 0.3, 0.7, 0.9, 0.99}) {
      values.push_back(std::lerp(parameter.lower, parameter.upper, share));
    }
    return values;
  }
  for (const double size : {1.0, 0.1, 10.0, data.sd, 1 / data.sd, data.mean()}) {
    values.push_back(std::isfinite(parameter.lower)   ? parameter.lower + std::abs(size)
                     : std::isfinite(parameter.upper) ? parameter.upper - std::abs(size)
                                                      : size);
  }
  return values;
}

/// The likeliest guesses, and the best that changing one at a time makes of them.
std::vector<Trial> starts(const Problem& problem, Descent& descent) {
  std::vector<Vector> candidates;
  Vector first;
  for (const Parameter& parameter : problem.model.parameters()) {
    candidates.push_back(guesses(parameter, problem.moments));
    first.push_back(candidates.back().front());
  }
  const Trial plain = descent.trial(first);
  Trial best = plain;
  for (std::size_t turn = 0; turn < 2 * first.size(); ++turn) {
    const std::size_t i = turn % first.size();
    for (const double guess : candidates[i]) {
      Vector values = best.values;
      if (std::exchange(values[i], guess) != guess) {
        const Trial tried = descent.trial(values);
        best = tried.cost < best.cost ? tried : best;
      }
    }
  }
  if (!best.law) {
    fail(problem.model.name(),
         " cannot be fitted from any start that was tried: ", descent.obstacle(),
         "; give each parameter a start, or use `trim`");
  }
  return plain.law && plain.values != best.values ? std::vector{best, plain} : std::vector{best};
}

/// The least wins. A descent that failed well below one that settled shows that to be no answer.
double merit(const End& end) {
  return end.at.cost + (end.failure.empty() ? 0 : promised_share * (cost_floor + end.at.cost));
}

}  // namespace

Solution nearest_general(const Problem& problem) {
  Descent descent(problem);
  End best;
  for (const Trial& start : starts(problem, descent)) {
    if (End end = descent.descend(start); merit(end) < merit(best)) {
      best = std::move(end);
    }
  }
  if (!best.failure.empty()) {
    fail("the fit of ", problem.model.name(), " ", best.failure,
         "; give its parameters bounds, or starts nearer to the answer");
  }
  return {best.at.values, best.at.cost};
}

}  // namespace wasserfit::detail
