#include "inference/chart.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

constexpr double difference_step = 5e-5;

}  // namespace

Chart::Chart(const Problem& problem, const Fit& fit) : problem_(problem) {
  const auto& parameters = problem.model.parameters();
  for (std::size_t i = 0; i < (is_family() ? problem.shapes() : parameters.size()); ++i) {
    const double value = shapes_.emplace_back(fit.params[parameters[i].name]);
    if (problem.fixed[i]) {
      continue;
    }
    Coordinate& coordinate = coordinates_.emplace_back(Coordinate{.parameter = i});
    if (is_family()) {
      coordinate.axis = problem.axis(i);
    }
    coordinate.at_limit = is_family()
                              ? coordinate.axis->at_limit(value)
                              : value == parameters[i].lower || value == parameters[i].upper;
    t_.push_back(is_family() ? coordinate.axis->coordinate(value) : value);
  }
  if (is_family()) {
    scale_ = fit.params["scale"];
    fixed_loc_ = problem.fixed_loc();
    fixed_scale_ = problem.fixed_scale();
  }
  base_ = base_at(t_);

  const auto [loc, scale, unexplained] = projection(*base_);
  const double tolerance = 1e-5 * (problem.moments.sd + fit.distance);
  if (!(std::abs(problem.moments.sd * std::sqrt(unexplained) - fit.distance) <= tolerance) ||
      (is_family() && std::abs(loc - fit.params["loc"]) > tolerance + 1e-12 * std::abs(loc))) {
    fail("the fit was not made from this sample");
  }

  for (std::size_t j = 0; j < t_.size(); ++j) {
    Coordinate& coordinate = coordinates_[j];
    if (is_family() || !coordinate.at_limit) {
      coordinate.step = is_family() ? difference_step : general_step(j);
      coordinate.below = moved(j, -coordinate.step);
      coordinate.above = moved(j, coordinate.step);
    }
  }
}

bool Chart::at_limit() const { return std::ranges::any_of(coordinates_, &Coordinate::at_limit); }

Vector Chart::shapes_at(std::span<const double> t) const {
  Vector shapes = shapes_;
  for (std::size_t j = 0; j < t.size(); ++j) {
    const Coordinate& coordinate = coordinates_[j];
    shapes[coordinate.parameter] = coordinate.axis ? coordinate.axis->shape_at(t[j]) : t[j];
  }
  return shapes;
}

LawPointer Chart::base_at(std::span<const double> t) const {
  return is_family() ? problem_.family().standard(shapes_at(t))
                     : problem_.model.definition()->law(shapes_at(t));
}

double Chart::span(std::size_t j) const {
  const Coordinate& coordinate = coordinates_[j];
  const auto at = [&](double t) { return coordinate.axis ? coordinate.axis->shape_at(t) : t; };
  return at(t_[j] + coordinate.step) - at(t_[j] - coordinate.step);
}

Projection Chart::projection(const Law& base) const {
  OverlapGauge gauge(problem_.sample, problem_.window, problem_.execution);
  return project(problem_.moments, gauge.exact(base), fixed_loc_, fixed_scale_);
}

LawPointer Chart::moved(std::size_t j, double step) const {
  Vector t = t_;
  t[j] += step;
  return base_at(t);
}

// A parameter's unit is unknown, so the step is the one that moves Q by a set share of the sd.
double Chart::general_step(std::size_t j) const {
  const Parameter& parameter = problem_.model.parameters()[coordinates_[j].parameter];
  const double room = std::min(t_[j] - parameter.lower, parameter.upper - t_[j]) / 32;
  double step = std::min(difference_step * (t_[j] == 0 ? 1 : std::abs(t_[j])), room);
  for (int trial = 0; trial < 6; ++trial) {
    const LawPointer law = moved(j, step);
    double move = 0;
    for (const double share : {0.02, 0.3, 0.7, 0.98}) {
      const Probability p = problem_.window.at(share);
      move = std::max(move, std::abs(law->quantile(p) - base_->quantile(p)));
    }
    const double factor = std::clamp(difference_step * problem_.moments.sd / move, 1e-3, 1e3);
    step = std::min(step * factor, room);
    if (factor > 0.1 && factor < 10) {
      break;
    }
  }
  return step;
}

}  // namespace wasserfit::detail
