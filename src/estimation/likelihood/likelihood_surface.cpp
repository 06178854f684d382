#include "estimation/likelihood/likelihood_surface.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/likelihood/support_ends.hpp"
#include "numerics/parallel.hpp"
#include "numerics/solve.hpp"
#include "numerics/sum.hpp"

namespace wasserfit::detail {
namespace {

/// The logarithm of a spread so small, beside the data's, that the model has collapsed on a value.
constexpr double collapsed = -25;

/// Those of the window, but far enough apart to measure a spread.
Window quartiles_of(Window window) {
  const double middle = window.at(0.5).logit();
  return {std::min(window.at(0.25), Probability::from_logit(middle - 0.5)),
          std::max(window.at(0.75), Probability::from_logit(middle + 0.5))};
}

}  // namespace

LikelihoodSurface::LikelihoodSurface(const Problem& problem, FixedValues fixed)
    : problem_(problem),
      fixed_(std::move(fixed)),
      space_(problem.space(0)),
      free_shapes_(space_.axes().size()),
      box_(space_.box()),
      middle_(problem.window.at(0.5)),
      quartiles_(quartiles_of(problem.window)),
      kinked_(std::ranges::count(space_.base(space_.ordinary_shapes())->breakpoints(), one_half) >
              0) {
  box_.resize(static_cast<std::size_t>(std::ranges::count(fixed_, std::optional<double>())),
              {-infinity, infinity});

  const Observations& sample = problem.sample;
  centre_ = fixed_loc().value_or(problem.moments.centre);
  unit_ = spread_of(sample, centre_);
  unit_ = unit_ > 4 * epsilon * std::abs(centre_) + 1e-305 ? unit_ : problem.moments.sd;
  for (const Probability end : {impossible, certain}) {
    if (end_is_held(problem.family(), fixed_, space_.ordinary_shapes(), end)) {
      stride_ = std::min(1.0, problem.moments.sd / unit_);
    } else if (is_exact_at(sample, end)) {
      moving_ends_.push_back(end);
    }
  }
  extremes_ = {(sample.values().front() - centre_) / unit_,
               (sample.values().back() - centre_) / unit_};
  merged_ = standardised(Detail::condensed);
  all_ = kinked_ ? standardised(Detail::full) : Cells();
}

Cells LikelihoodSurface::standardised(Detail detail) const {
  Cells cells = problem_.sample.cells(detail);
  CompensatedSum total;
  for (const Cell& cell : cells) {
    total += std::max(cell.count, 0.0);
  }
  for (Cell& cell : cells) {
    cell = {(cell.lower - centre_) / unit_, (cell.upper - centre_) / unit_,
            cell.count / total.value()};
  }
  return cells;
}

/// The interquartile range, or with a fixed loc the distance of the farther quartile from it.
double LikelihoodSurface::spread_of(const Law& law, double origin) const {
  const double low = law.quantile(quartiles_.from) - origin;
  const double high = law.quantile(quartiles_.to) - origin;
  return fixed_loc() ? std::max(-low, high) : high - low;
}

Vector LikelihoodSurface::shapes_at(std::span<const double> point) const {
  Vector t(free_shapes_);
  for (std::size_t j = 0; j < t.size(); ++j) {
    t[j] = std::clamp(point[j], box_[j].lower, box_[j].upper);
  }
  return space_.shapes_at(t);
}

LikelihoodSurface::Placement LikelihoodSurface::place(std::span<const double> point) const {
  const LawPointer base = problem_.family().standard(shapes_at(point));
  const double scale = fixed_.back() ? *fixed_.back() / unit_
                                     : std::exp(stride_ * point.back()) / spread_of(*base, 0);
  return {base, fixed_loc() ? 0 : point[free_shapes_] - scale * base->quantile(middle_), scale};
}

Vector LikelihoodSurface::values_at(std::span<const double> point) const {
  const Placement placement = place(point);
  Vector values = shapes_at(point);
  values.push_back(centre_ + unit_ * placement.loc);
  values.push_back(fixed_.back().value_or(unit_ * placement.scale));
  return values;
}

Vector LikelihoodSurface::point_at(const Vector& values) const {
  const LawPointer base = space_.base(values);
  const double scale = values.back() / unit_;
  Vector point = space_.coordinates(values);
  if (!fixed_loc()) {
    point.push_back((values[problem_.shapes()] - centre_) / unit_ +
                    scale * base->quantile(middle_));
  }
  if (!fixed_.back()) {
    point.push_back(std::log(scale * spread_of(*base, 0)) / stride_);
  }
  return point;
}

Vector LikelihoodSurface::plain_point() const {
  Vector point = space_.coordinates(space_.ordinary_shapes());
  point.resize(box_.size());
  for (std::size_t j = 0; j < free_shapes_; ++j) {
    // A shape of either sign has no end of the support at 0.
    point[j] = space_.axes()[j].range().lower < 0 ? 0 : point[j];
  }
  return point;
}

double LikelihoodSurface::least_end_power(std::span<const double> point) const {
  double least = infinity;
  for (const Probability end : moving_ends_) {
    least = std::min(least, end_power(problem_.family(), shapes_at(point), end));
  }
  return least;
}

bool LikelihoodSurface::allows(std::span<const double> point) const {
  return !(least_end_power(point) < 0 ||
           (!fixed_.back() && stride_ * point.back() < collapsed - 1));
}

double LikelihoodSurface::evaluate(std::span<const double> point, const Cells& cells) const {
  if (!allows(point)) {
    return infinity;
  }
  const Placement at = place(point);
  const double log_scale = std::log(at.scale);
  double value = -sum_over(cells.size(), problem_.execution, [&](std::size_t i) {
    const Cell& cell = cells[i];
    return cell.count *
           (log_chance(*at.base, cell, 0, at.loc, at.scale) - (cell.exact() ? log_scale : 0));
  });
  // Outside its range a shape is held at the end, and this slope leads back.
  for (std::size_t j = 0; j < free_shapes_; ++j) {
    value += 0.01 * std::abs(point[j] - std::clamp(point[j], box_[j].lower, box_[j].upper));
  }
  return std::isfinite(value) ? value : infinity;
}

/// Moves the median until the support holds the data, if it is wide enough.
void LikelihoodSurface::shift_over_data(Vector& point) const {
  const auto [base, loc, scale] = place(point);
  const double below = extremes_.lower - (loc + scale * base->quantile(impossible));
  const double above = loc + scale * base->quantile(certain) - extremes_.upper;
  const double margin = std::min(0.05, (below + above) / 2);
  point[free_shapes_] += below <= 0 ? below - margin : above <= 0 ? margin - above : 0;
}

// Each try takes the shapes further towards ordinary ones, and widens the model.
std::optional<Vector> LikelihoodSurface::repaired(const Vector& start) const {
  const Vector plain = plain_point();
  for (int attempt = 0; attempt < 100; ++attempt) {
    Vector point = start;
    for (std::size_t j = 0; j < free_shapes_; ++j) {
      point[j] = plain[j] + std::pow(0.85, attempt) * (start[j] - plain[j]);
    }
    if (!fixed_.back()) {
      point.back() += 0.02 * attempt * attempt;
    }
    if (!fixed_loc()) {
      shift_over_data(point);
    }
    if (std::isfinite(rough(point))) {
      return point;
    }
  }
  return std::nullopt;
}

Vector LikelihoodSurface::strides_at(std::span<const double> point) const {
  Vector strides(point.size(), 1);
  if (!fixed_loc()) {
    const Placement at = place(point);
    strides[free_shapes_] = at.scale * spread_of(*at.base, 0);
  }
  return strides;
}

bool LikelihoodSurface::borders_unbounded(const Vector& point) const {
  // A search stalls on the ridge along which an end closes in on a value.
  const auto [base, loc, scale] = place(point);
  for (const Probability end : moving_ends_) {
    const double x = ((end == impossible ? extremes_.lower : extremes_.upper) - loc) / scale;
    if (std::abs(x - base->quantile(end)) < 1e-6 * spread_of(*base, 0) &&
        base->cdf(x).tail() * problem_.sample.effective_n() < 1e-3 &&
        end_power(problem_.family(), shapes_at(point), end) > 10) {
      return true;
    }
  }
  if (!fixed_.back() && stride_ * point.back() < collapsed) {
    return true;
  }
  for (std::size_t j = 0; j < free_shapes_; ++j) {
    for (const double step : {-1e-3, 1e-3}) {
      Vector near = point;
      near[j] += step;
      if (least_end_power(near) < 0) {
        return true;
      }
    }
  }
  return false;
}

Terrain LikelihoodSurface::terrain(const Vector& maximum) const {
  std::vector<Interval> box = box_;
  for (std::size_t j = 0; j < free_shapes_; ++j) {
    for (double* edge : {&box[j].lower, &box[j].upper}) {
      const auto side = [&](double t) {
        Vector moved = maximum;
        moved[j] = t;
        return std::min(least_end_power(moved), 1.0) - 1e-6;
      };
      if (side(*edge) < 0 && side(maximum[j]) > 0) {
        *edge = find_root(side, {maximum[j], side(maximum[j])}, {*edge, side(*edge)}, 1e-9);
      }
    }
  }
  const double n = problem_.sample.effective_n();
  return {[this, n](std::span<const double> point) { return n * rough(point); }, maximum,
          strides_at(maximum), box, kinked_};
}

}  // namespace wasserfit::detail
