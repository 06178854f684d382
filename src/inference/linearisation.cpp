#include "inference/linearisation.hpp"

#include <algorithm>
#include <cmath>

#include "estimation/wasserstein/projection.hpp"

namespace wasserfit::detail {

Linearisation::Linearisation(const Equations& equations)
    : equations_(equations),
      local_(equations.local()),
      table_(equations),
      row_(table_.row(*local_.base())),
      tangents_(local_.tangents([this](const Deviation& q) { return table_.values(q); }) *
                equations.directions() / row_.unit.spread),
      bias_(table_.bias(equations)) {
  if (local_.space().family() != nullptr && local_.t().size() > 1) {
    outline_ = outline(*local_.base());
    Matrix slopes = local_.tangents([this](const Deviation& q) {
      const Normalisation seen = outline(q.law());
      return Column{{seen.centre - q.origin(), seen.spread}};
    });
    slopes(1, 0) *= local_.space().fixed().loc ? 1 : 0;
    centre_slopes_ = slopes.row(0);
    spread_slopes_ = slopes.row(1);
  }
}

// Cells pin the mean and sd. Marks pin quantiles, above all the extreme one where values crowd
// against a bound.
Normalisation Linearisation::outline(const Law& law) const {
  const Window window = local_.window();
  const auto positions = equations_.positions();
  if (positions.empty()) {
    const Restriction inside = law.restricted(window);
    return {inside.mean, inside.sd};
  }
  const Probability low = local_.pivot() == positions.front() ? positions.front() : window.at(0.15);
  const Probability high = local_.pivot() == positions.back() ? positions.back() : window.at(0.85);
  const double from = law.quantile(low);
  return {from, law.quantile(high) - from};
}

Draw Linearisation::draw(Scratch& scratch) const {
  table_.locate(scratch);
  QuantileTable::interpolate(as_span(row_.values), scratch, as_span(scratch.y));
  scratch.y -= bias_;
  scratch.tangents.resize(scratch.y.size(), tangents_.cols());
  for (Index j = 0; j < tangents_.cols(); ++j) {
    QuantileTable::interpolate(as_span(tangents_.col(j)), scratch,
                               as_span(scratch.tangents.col(j)));
  }
  const Column steps =
      solve_linear(row_.unit.spread * equations_.rows().lazyProduct(scratch.tangents),
                   equations_.shortfall(scratch.y, row_.unit));
  // A shift changes no misfit, and its rounding would swamp the values that crowd against a bound.
  const Index shown = steps.size() - (local_.space().fixed().loc ? 0 : 1);
  scratch.y += scratch.tangents.rightCols(shown).lazyProduct(steps.tail(shown));
  const auto y = as_span(scratch.y);
  Draw draw{.misfit = equations_.misfit(y, equations_.sums(y), row_.unit),
            .move = equations_.directions() * steps};
  draw.shapes = shapes_after(draw.move);
  if (centre_slopes_.size() > 0) {
    place_member(draw);
  }
  return draw;
}

Vector Linearisation::shapes_after(const Column& move) const {
  const ShapeSpace& space = local_.space();
  Vector shapes = space.shapes_at(local_.t());
  for (std::size_t j = 0; j < local_.t().size(); ++j) {
    const std::size_t i = space.axes()[j].parameter();
    const double step = move[local_.place_of(j)] * local_.shape_slope(j);
    const double power = space.family() != nullptr ? space.family()->shapes[i].linear_power : 1;
    shapes[i] = power == 1
                    ? shapes[i] + step
                    : shapes[i] * std::pow(std::max(1 + power * step / shapes[i], 0.0), 1 / power);
  }
  return shapes;
}

void Linearisation::place_member(Draw& draw) const {
  for (const Axis& axis : local_.space().axes()) {
    const auto [lower, upper] = axis.range();
    if (double& shape = draw.shapes[axis.parameter()]; !(shape > lower && shape < upper)) {
      shape = shape > lower ? upper : lower;
      // An end without a limiting family leaves more unsettled than one with.
      if (draw.limit == nullptr || !draw.limit->family.empty()) {
        draw.limit = &axis.limit_near(shape);
      }
    }
  }
  draw.base = local_.space().base(draw.shapes);
  const auto [loc, scale] = local_.placement();
  const Moments moved{
      loc, scale * (outline_.centre + centre_slopes_.dot(draw.move)),
      scale * std::max(outline_.spread + spread_slopes_.dot(draw.move), epsilon * outline_.spread)};
  const Normalisation member = outline(*draw.base);
  draw.placement =
      project(moved, {member.centre, member.spread, 1}, local_.space().fixed()).placement;
}

}  // namespace wasserfit::detail
