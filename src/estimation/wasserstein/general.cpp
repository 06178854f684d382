#include <algorithm>
#include <cmath>
#include <numeric>

#include "estimation/projection.hpp"
#include "estimation/wasserstein/nearest.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

/// A point of the search. Where the model is no distribution, or has no variance, the law is null.
struct Trial {
  Vector values;
  LawPointer law;
  double cost = infinity;
};

/// Levenberg and Marquardt's damping of Gauss-Newton, whose matrix is the metric G.
class Descent {
 public:
  explicit Descent(const Problem& problem)
      : problem_(problem), gauge_(problem.sample, problem.window, problem.execution) {}

  Trial trial(Vector values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Parameter& parameter = problem_.model.parameters()[i];
      values[i] =
          problem_.fixed[i].value_or(std::clamp(values[i], parameter.lower, parameter.upper));
    }
    try {
      const LawPointer law = problem_.model.definition()->law(values);
      const double cost = project(problem_.moments, gauge_.exact(*law), 0, 1).unexplained;
      return std::isfinite(cost) ? Trial{values, law, cost} : Trial{values, nullptr};
    } catch (const Error& error) {
      obstacle_ = error.what();
      return {values, nullptr};
    }
  }

  /// Empty if it does not settle.
  std::optional<Trial> descend(Trial at) {
    steps_.clear();
    for (const double value : at.values) {
      steps_.push_back(1e-5 * (value == 0 ? 1 : std::abs(value)));
    }
    double damping = 1e-3;
    for (int iteration = 0; iteration < 300; ++iteration) {
      const Slope slope = slope_at(at);
      std::optional<Trial> next;
      for (; !next && damping < 1e9; damping *= 8) {
        next = damped_step(at, slope, damping);
      }
      damping = std::max(damping / 200, 1e-11);
      const bool settled = !next || (iteration > 1 && at.cost - next->cost < 1e-15 * (1 + at.cost));
      at = next.value_or(at);
      if (settled) {
        const std::optional<Trial> lower = escape(at);
        if (!lower) {
          return at;
        }
        at = *lower;
        damping = 1e-3;
      }
    }
    return std::nullopt;
  }

  const std::string& obstacle() const { return obstacle_; }

 private:
  /// Half the cost's gradient, and G, over the parameters that are free to move downhill.
  struct Slope {
    std::vector<std::size_t> moving;
    Vector gradient;
    Matrix metric;
  };

  Slope slope_at(const Trial& at) {
    const Window window = problem_.window;
    const auto nodes = at.law->tabulate(window, 2, at.law->quantile(window.at(0.5))).nodes();
    Slope slope;
    Matrix tangents;
    for (std::size_t i = 0; i < at.values.size(); ++i) {
      if (problem_.fixed[i]) {
        continue;
      }
      const Trial up = neighbour(at, i, steps_[i]);
      const Trial down = neighbour(at, i, -steps_[i]);
      const double span = up.values[i] - down.values[i];
      Vector tangent;
      for (const Tabulation::Node& node : nodes) {
        const double rise = up.law->quantile(node.p) - down.law->quantile(node.p);
        tangent.push_back(rise / problem_.moments.sd / span *
                          std::sqrt(node.weight / window.length()));
      }
      const double speed = std::sqrt(inner(tangent, tangent));
      const double gradient = (up.cost - down.cost) / span / 2;
      // The next differences move the model by 1e-5 of the data's sd, or of its distance.
      const double wanted = speed > 0 ? 1e-5 * std::sqrt(1 + at.cost) / speed : infinity;
      steps_[i] =
          std::clamp(wanted, steps_[i] / 1e3, 1e-3 * (1 + std::abs(at.values[i])) + steps_[i]);
      if (speed > 0 && (gradient > 0 ? down : up).values[i] != at.values[i]) {
        slope.moving.push_back(i);
        slope.gradient.push_back(gradient);
        tangents.push_back(std::move(tangent));
      }
    }
    for (const Vector& tangent : tangents) {
      slope.metric.push_back(times(tangents, tangent));
    }
    return slope;
  }

  /// `at` itself, where the step would leave the model.
  Trial neighbour(const Trial& at, std::size_t i, double step) {
    Vector values = at.values;
    values[i] += step;
    const Trial moved = trial(values);
    return moved.law ? moved : at;
  }

  std::optional<Trial> damped_step(const Trial& at, const Slope& slope, double damping) {
    Matrix matrix = slope.metric;
    for (std::size_t j = 0; j < matrix.size(); ++j) {
      matrix[j][j] *= 1 + damping;
    }
    const auto inverted = inverse(matrix);
    if (!inverted) {
      return std::nullopt;
    }
    const Vector move = times(*inverted, slope.gradient);
    Vector values = at.values;
    for (std::size_t j = 0; j < move.size(); ++j) {
      values[slope.moving[j]] -= move[j];
    }
    const Trial next = trial(values);
    return next.cost <= at.cost ? std::optional(next) : std::nullopt;
  }

  /// A lower point along one parameter. A start in the wrong unit lies on a plateau, where a small
  /// step changes nothing and the descent takes that for the minimum.
  std::optional<Trial> escape(const Trial& at) {
    for (std::size_t i = 0; i < at.values.size(); ++i) {
      for (const double sign : {1.0, -1.0}) {
        if (auto lower = problem_.fixed[i] ? std::nullopt : probe(at, i, sign)) {
          steps_[i] = std::max(steps_[i], std::abs(lower->values[i] - at.values[i]) / 16);
          return lower;
        }
      }
    }
    return std::nullopt;
  }

  // Steps grow until the cost changes; one that overshoots the plateau's edge is bisected.
  std::optional<Trial> probe(const Trial& at, std::size_t i, double sign) {
    const double noticed = 1e-7 * (1e-3 + at.cost);
    double flat = 0;
    double steep = infinity;
    for (double step = steps_[i]; step < 1e300 && flat < 0.999 * steep;
         step = std::isinf(steep) ? 16 * step : std::midpoint(flat, steep)) {
      Vector values = at.values;
      values[i] += sign * step;
      Trial moved = trial(values);
      const double rise = moved.cost - at.cost;
      if (rise < -noticed) {
        return moved;
      }
      const bool changed = rise > noticed;
      if (changed ? flat == 0 || rise < 1e3 * noticed : moved.values[i] != values[i]) {
        break;
      }
      (changed ? steep : flat) = step;
    }
    return std::nullopt;
  }

  const Problem& problem_;
  OverlapGauge gauge_;
  Vector steps_;
  std::string obstacle_ = "its variance is infinite";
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
  Matrix candidates;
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

}  // namespace

Solution nearest_general(const Problem& problem) {
  Descent descent(problem);
  Solution best{{}, infinity};
  for (const Trial& start : starts(problem, descent)) {
    if (const auto end = descent.descend(start); end && end->cost < best.unexplained) {
      best = {end->values, end->cost};
    }
  }
  if (best.values.empty()) {
    fail("the fit of ", problem.model.name(),
         " did not settle; give its parameters bounds, or starts nearer to the answer");
  }
  return best;
}

}  // namespace wasserfit::detail
