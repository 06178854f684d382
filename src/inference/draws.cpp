#include "inference/draws.hpp"

#include <algorithm>
#include <cmath>

namespace wasserfit::detail {
namespace {

using Kind = Quantity::Kind;

Outcome shape_outcome(const Axis& widest, const Draw& draw) {
  const double shape = draw.shapes[widest.parameter()];
  const double allowed = std::clamp(shape, widest.range().lower, widest.range().upper);
  return {allowed, draw.base ? draw.limit != nullptr && widest.at_limit(shape) : allowed != shape};
}

Outcome member_outcome(const Quantity& quantity, const Draw& draw) {
  const auto [loc, scale] = draw.placement;
  const double standard = quantity.of(*draw.base);
  const double stretched = standard == 0 ? 0 : scale * standard;
  // Towards a limiting family the distribution settles, though loc and scale may not.
  const bool unsettled =
      draw.limit != nullptr &&
      (draw.limit->family.empty() || (quantity.is_parameter() && draw.limit->diverges));
  return {quantity.shifts()       ? loc + stretched
          : std::isnan(stretched) ? infinity
                                  : stretched,
          unsettled};
}

}  // namespace

std::vector<Outcome> Draws::outcomes(const Quantity& quantity) const {
  std::vector<Outcome> all(sets_.size());
  if (quantity.kind == Kind::shape) {
    const Axis widest =
        *std::ranges::find(local_.space().widest().axes(), quantity.parameter, &Axis::parameter);
    std::ranges::transform(sets_, all.begin(),
                           [&](const Draw& draw) { return shape_outcome(widest, draw); });
    return all;
  }
  const bool first_order = sets_[0].move.size() > 0;
  const Column gradient = first_order ? quantity.gradient(local_) : Column();
  const double estimate =
      member_outcome(quantity, {.placement = local_.placement(), .base = local_.base()}).value;
  std::ranges::transform(sets_, all.begin(), [&](const Draw& draw) {
    // A shape held at a limiting family no longer offsets the other, and would lighten the tail.
    const bool held = first_order && draw.limit != nullptr && !draw.limit->family.empty();
    if (draw.base && (!held || quantity.is_parameter())) {
      return member_outcome(quantity, draw);
    }
    const double value = estimate + gradient.dot(draw.move);
    return Outcome{quantity.shifts() ? value : std::max(value, 0.0)};
  });
  return all;
}

std::size_t draws_in_tail(std::size_t draws, double level) {
  return static_cast<std::size_t>(static_cast<double>(draws + 1) * (1 - level) / 2 + 1e-9);
}

void set_percentiles(std::vector<Outcome> outcomes, double level, Estimate& estimate) {
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    // Undefined, as a Cauchy mean is: it counts on either side.
    if (std::isnan(outcomes[i].value)) {
      outcomes[i].value = i % 2 == 0 ? -infinity : infinity;
    }
  }
  std::ranges::sort(outcomes, {}, &Outcome::value);

  const Outcome& below = outcomes[(outcomes.size() - 1) / 2];
  const Outcome& above = outcomes[outcomes.size() / 2];
  const double median = below.value / 2 + above.value / 2;
  const auto cut_short =
      static_cast<std::size_t>(std::ranges::count_if(outcomes, &Outcome::cut_short));
  if (2 * cut_short < outcomes.size() && !std::isnan(median)) {
    estimate.corrected = median;
  }
  if (const std::size_t tail = draws_in_tail(outcomes.size(), level); tail > 0) {
    const auto end = [](std::span<const Outcome> beyond, const Outcome& edge, double open) {
      return std::ranges::all_of(beyond, &Outcome::cut_short) ? open : edge.value;
    };
    const std::span<const Outcome> all(outcomes);
    estimate.lower = end(all.first(tail), all[tail - 1], -infinity);
    estimate.upper = end(all.last(tail), all[all.size() - tail], infinity);
  }
}

}  // namespace wasserfit::detail
