#include "inference/intervals.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/special.hpp"

namespace wasserfit::detail {

Outcome family_outcome(const Chart& chart, const Quantities& quantities, std::size_t index,
                       const Draw& draw) {
  const Limit* limit = draw.stranded;
  if (index < chart.problem().shapes()) {
    const double shape = draw.shapes[index];
    return {shape, limit != nullptr && chart.problem().axis(index, 0).at_limit(shape)};
  }
  // Towards a limiting family the distribution settles, though loc and scale may not.
  const bool unsettled = limit != nullptr && limit->family.empty();
  if (index < quantities.parameters) {
    return {index + 1 < quantities.parameters ? draw.loc : draw.scale,
            unsettled || (limit != nullptr && limit->diverges)};
  }
  const double standard = quantities.of(*draw.base, index);
  const double stretched = standard == 0 ? 0 : draw.scale * standard;
  if (index == quantities.sd()) {
    return {std::isnan(stretched) ? infinity : stretched, unsettled};
  }
  return {draw.loc + stretched, unsettled};
}

Outcome linear_outcome(const Chart& chart, const Linearisation& linear,
                       const Quantities& quantities, std::size_t index, double estimate,
                       const Draw& draw) {
  if (index < quantities.parameters) {
    const Parameter& parameter = chart.problem().model.parameters()[index];
    const double value = std::clamp(draw.shapes[index], parameter.lower, parameter.upper);
    return {value, value != draw.shapes[index]};
  }
  const double value = estimate + linear.change(draw.move, index);
  return {index == quantities.sd() ? std::max(value, 0.0) : value};
}

std::size_t draws_in_tail(std::size_t draws, double level) {
  return static_cast<std::size_t>(static_cast<double>(draws + 1) * (1 - level) / 2 + 1e-9);
}

void set_percentiles(std::vector<Outcome> outcomes, double level, Estimate& estimate) {
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (std::isnan(
            outcomes[i].value)) {  // Undefined, as a Cauchy mean is: it counts on either side.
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

void set_asymptotic_interval(bool positive, double level, Estimate& estimate) {
  if (!estimate.standard_error) {
    return;
  }
  const double centre = estimate.estimate;
  const double margin =
      normal_quantile(Probability::from_upper((1 - level) / 2)) * *estimate.standard_error;
  estimate.lower = positive ? centre * std::exp(-margin / centre) : centre - margin;
  estimate.upper = positive ? centre * std::exp(margin / centre) : centre + margin;
}

}  // namespace wasserfit::detail
