#include "regression/surface.hpp"

#include <cmath>

#include "estimation/likelihood/likelihood.hpp"
#include "numerics/minimise.hpp"
#include "numerics/parallel.hpp"
#include "numerics/text.hpp"
#include "observations/incomplete.hpp"

namespace wasserfit::detail {
namespace {

/// A value that stands for each row: a bin's middle, or an open cell's limit.
Column typical_values(const Design& design) {
  return column_of(design.rows, [](const Row& row) {
    const auto [lower, upper, count] = row.cell;
    return std::isfinite(upper - lower) ? std::midpoint(lower, upper)
           : std::isfinite(lower)       ? lower
           : std::isfinite(upper)       ? upper
                                        : 0;
  });
}

/// With loc fixed, ln(scale) moves as the logarithm of the distance from loc does.
Column first_scale_slopes(const Design& design, const Slopes& slopes, std::optional<double> loc) {
  if (!loc) {
    return Column::Zero(slopes.size());
  }
  const Eigen::ArrayXd logs = (typical_values(design).array() - *loc).abs().log();
  const auto known = logs.isFinite();
  const double usual = known.select(logs, 0).sum() / std::max(known.cast<double>().sum(), 1.0);
  return slopes.least_squares(known.select(logs, usual));
}

}  // namespace

RegressionSurface::RegressionSurface(const Design& design, const Model& model,
                                     const RegressOptions& options, const Execution& execution,
                                     const RegressionTerm* without)
    : design_(design),
      execution_(execution),
      log_(options.log),
      plain_options_{.fixed = options.fixed},
      space_(space_of(model, plain_options_)),
      loc_(design, false, without),
      scale_(design, true, without),
      first_loc_(loc_.least_squares(typical_values(design))),
      first_scale_(first_scale_slopes(design, scale_, space_.fixed().loc)),
      residuals_(residuals()),
      problem_(*residuals_, model, plain_options_, execution),
      plain_(problem_, problem_.fixed) {}

// They only start the search, and so can do without any truncation.
std::shared_ptr<const Observations> RegressionSurface::residuals() const {
  const double origin = space_.fixed().loc.value_or(0);
  Bounds bounds;
  for (std::size_t i = 0; i < design_.rows.size(); ++i) {
    const double shift = origin + first_loc_.dot(loc_.of_row(i));
    const double stretch = std::exp(first_scale_.dot(scale_.of_row(i)));
    const auto [lower, upper, count] = design_.rows[i].cell;
    bounds.add({i,
                {origin + (lower - shift) / stretch, origin + (upper - shift) / stretch, count},
                {-infinity, infinity}});
  }
  bounds.sort();
  const Vector& exact = bounds.exact.values;
  if (bounds.complete() &&
      exact.back() - exact.front() <=
          16 * epsilon * typical_values(design_).cwiseAbs().maxCoeff() &&
      !space_.fixed().loc) {
    fail(
        "the terms give every value exactly, which leaves nothing to fit; check that no covariate "
        "is made from the values");
  }
  return observations_of(std::move(bounds));
}

RegressionSurface::Parts RegressionSurface::split(std::span<const double> point) const {
  const auto slopes = as_column(point.subspan(space_.free_count()));
  return {point.first(space_.free_count()), slopes.head(loc_.size()),
          plain_.stride() * slopes.tail(scale_.size())};
}

double RegressionSurface::cost(std::span<const double> point) const {
  const Parts parts = split(point);
  if (!plain_.allows(parts.plain)) {
    return infinity;
  }
  const LikelihoodSurface::Placement mean = plain_.place(parts.plain);
  const double log_scale = std::log(mean.scale);
  const double sum = sum_over(design_.rows.size(), execution_, [&](std::size_t i) {
    const Row& row = design_.rows[i];
    const double stretch = parts.log_scale.dot(scale_.of_row(i));
    const double loc = plain_.unit() * (mean.loc + parts.loc.dot(loc_.of_row(i)));
    const double scale = plain_.unit() * mean.scale * (stretch == 0 ? 1 : std::exp(stretch));
    const auto chance = [&](const Cell& cell) {
      return log_chance(*mean.base, cell, plain_.centre(), loc, scale);
    };
    return row.cell.count * (chance(row.cell) - chance({row.seen.lower, row.seen.upper}) -
                             (row.cell.exact() ? log_scale + stretch : 0));
  });
  return std::isfinite(sum) ? -sum : infinity;
}

double RegressionSurface::loglik(std::span<const double> point) const {
  CompensatedSum sum;
  sum += -cost(point);
  for (const auto& [index, cell, seen] : design_.rows) {
    sum += cell.exact() ? -cell.count * (std::log(plain_.unit()) + (log_ ? cell.lower : 0)) : 0;
  }
  return sum.value();
}

Terrain RegressionSurface::terrain(const Vector& point) const {
  const auto plain = split(point).plain;
  Terrain whole = plain_.terrain({plain.begin(), plain.end()});
  const double loc_stride = space_.fixed().loc ? 1 : whole.strides[space_.axes().size()];
  whole.strides.insert(whole.strides.end(), static_cast<std::size_t>(loc_.size()), loc_stride);
  whole.strides.resize(point.size(), 1);
  whole.box.resize(point.size(), {-infinity, infinity});
  whole.cost = std::bind_front(&RegressionSurface::cost, this);
  whole.maximum = point;
  return whole;
}

std::optional<Peak> RegressionSurface::peak_at(const Vector& point) const {
  const std::optional<Peak> peak = Peak::of(terrain(point));
  return peak && peak->is_regular() ? peak : std::nullopt;
}

std::optional<Vector> RegressionSurface::maximum() const {
  const Objective mean_cost = [&](std::span<const double> at) { return cost(at) / design_.n; };
  std::optional<Minimum> best;
  for (const Vector& guess : starting_points(problem_, plain_)) {
    std::optional<Vector> start = plain_.repaired(guess);
    if (!start) {
      continue;
    }
    std::ranges::copy(Column(first_loc_ / plain_.unit()), std::back_inserter(*start));
    std::ranges::copy(Column(first_scale_ / plain_.stride()), std::back_inserter(*start));
    const Terrain around = terrain(*start);
    Minimum found = quasi_newton_search(mean_cost, *start, around.box, around.strides);
    if (best && !(found.value < best->value - 1e-9)) {
      continue;
    }
    const Vector strides = terrain(found.x).strides;
    found = polish(mean_cost, found, around.box,
                   [&](std::size_t i, double) { return difference_step * strides[i]; });
    if (std::isfinite(found.value) &&
        (space_.at_limit(plain_.shapes_at(found.x)) || peak_at(found.x))) {
      best = std::move(found);
    }
  }
  return best ? std::optional(best->x) : std::nullopt;
}

Profiler RegressionSurface::profiler(const Peak& peak, std::span<const double> codes) const {
  const auto member_at = [this, loc_terms = loc_.at(codes),
                          scale_terms = scale_.at(codes)](std::span<const double> point) {
    const Parts parts = split(point);
    auto [base, loc, scale] = plain_.place(parts.plain);
    return PointMember{
        plain_.shapes_at(parts.plain),
        std::move(base),
        {loc + parts.loc.dot(loc_terms), scale * std::exp(parts.log_scale.dot(scale_terms))}};
  };
  return {peak, space_, member_at, plain_.centre(), plain_.unit(), log_};
}

RegressionSurface::Units RegressionSurface::units() const {
  const Index count = loc_.size() + scale_.size() + std::ssize(problem_.fixed);
  Units all{Column::Zero(count), Column::Ones(count)};
  all.offsets[0] = plain_.centre();
  all.factors.head(loc_.size() + 1).setConstant(plain_.unit());
  all.offsets[loc_.size() + 1] = std::log(plain_.unit());
  return all;
}

Column RegressionSurface::standard_coefficients(std::span<const double> point) const {
  const Parts parts = split(point);
  const LikelihoodSurface::Placement mean = plain_.place(parts.plain);
  const Vector shapes = plain_.shapes_at(parts.plain);
  Column all(loc_.size() + scale_.size() + 2 + std::ssize(shapes));
  all.head(loc_.size() + 1) = loc_.in_own_terms(parts.loc);
  all.segment(loc_.size() + 1, scale_.size() + 1) = scale_.in_own_terms(parts.log_scale);
  all.tail(std::ssize(shapes)) = as_column(shapes);
  all[0] += mean.loc;
  all[loc_.size() + 1] += std::log(mean.scale);
  return all;
}

}  // namespace wasserfit::detail
