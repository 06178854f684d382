#include "inference/equations.hpp"

#include <cmath>

namespace wasserfit::detail {

// With Q0 = sd (r + q), the scale's tangent is q if loc is free, and r + q if it is not.
Equations::Equations(const Chart& chart, const Cells& cells)
    : chart_(chart),
      cells_(cells),
      base_(cells.view(*chart.base())),
      scale_equation_{chart.fixed_loc() ? base_.mean / base_.sd : 0, 1, 0} {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    weights_.push_back({cells.masses()[i], cells.masses()[i] * base_.q[i], 0});
  }
  if (chart.is_family() && chart.t().size() == 1) {
    const Chart::Coordinate& coordinate = chart.coordinates()[0];
    add_shape_equation(cells.view(*coordinate.below), cells.view(*coordinate.above),
                       2 * coordinate.step);
  }

  const Moments& data = chart.problem().moments;
  const double above_loc = chart.fixed_loc() ? data.mean_less(*chart.fixed_loc()) : 0;
  const double unit = chart.scale() * base_.sd;
  const Sums standardised = sums(cells.data());
  observed_ = {above_loc / unit, standardised.k * data.sd / unit, standardised.a * data.sd / unit};
}

// The shape's tangent is r' + (ln sd)' (r + q) + q'. If the scale is free, the part along its
// tangent is taken out: it would swamp the rest where r is large.
void Equations::add_shape_equation(const CellView& below, const CellView& above, double span) {
  for (std::size_t i = 0; i < weights_.size(); ++i) {
    weights_[i].a = cells_.masses()[i] * (above.q[i] - below.q[i]) / span;
  }
  const double r = scale_equation_.mean;
  const double r_slope =
      chart_.fixed_loc() ? (above.mean / above.sd - below.mean / below.sd) / span : 0;
  if (chart_.fixed_scale()) {
    const double growth = std::log(above.sd / below.sd) / span;
    shape_equation_ = {r_slope + growth * r, growth, 1};
  } else {
    shape_equation_ = {r_slope / (1 + r * r), -r * r_slope / (1 + r * r), 1};
  }
}

Sums Equations::sums(std::span<const double> y) const {
  Sums total;
  for (std::size_t i = 0; i < y.size(); ++i) {
    total.mean += weights_[i].mean * y[i];
    total.k += weights_[i].k * y[i];
    total.a += weights_[i].a * y[i];
  }
  return total;
}

double Equations::combine(const Sums& factors, const Sums& sums) {
  return factors.mean * sums.mean + factors.k * sums.k + factors.a * sums.a;
}

Sums Equations::in_base_units(const Sums& y, Normalisation unit) const {
  const double ratio = unit.spread / base_.sd;
  return {unit.centre / base_.sd + ratio * y.mean, ratio * y.k, ratio * y.a};
}

Projection Equations::solve(const Sums& y, Normalisation unit) const {
  const double size = combine(scale_equation_, in_base_units(y, unit));
  const double scale = chart_.fixed_scale().value_or(
      size > 0 ? chart_.scale() * (combine(scale_equation_, observed_) / size) : infinity);
  const Moments& data = chart_.problem().moments;
  return {chart_.fixed_loc().value_or(data.centre +
                                      (data.offset - scale * (unit.centre + unit.spread * y.mean))),
          scale};
}

double Equations::residual(const Sums& y, Normalisation unit) const {
  const Sums drawn = in_base_units(y, unit);
  if (chart_.fixed_scale()) {
    return combine(shape_equation_, drawn) - combine(shape_equation_, observed_);
  }
  const double size = combine(scale_equation_, drawn);
  return size > 0 ? combine(shape_equation_, drawn) / size -
                        combine(shape_equation_, observed_) / combine(scale_equation_, observed_)
                  : not_a_number;
}

double Equations::unexplained(std::span<double> y, Normalisation unit) const {
  cells_.copy_ties(y);
  const Sums total = sums(y);
  double variance = 0;
  for (std::size_t i = 0; i < y.size(); ++i) {
    variance += cells_.masses()[i] * square(y[i] - total.mean);
  }
  const double sd = std::sqrt(variance);
  const Moments drawn{unit.centre, unit.spread * total.mean, unit.spread * sd};
  const auto held = [](const std::optional<double>& fixed, double value) {
    return fixed ? std::optional(value) : std::nullopt;
  };
  return project(drawn, {base_.mean, base_.sd, total.k / sd}, held(chart_.fixed_loc(), 0),
                 held(chart_.fixed_scale(), 1))
      .unexplained;
}

}  // namespace wasserfit::detail
