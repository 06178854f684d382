#include "distribution/law.hpp"

#include <cmath>

namespace wasserfit::detail {

Tabulation Law::tabulate(Window window, int power, double centre) const {
  const auto cuts = breakpoints();
  return {[&](Probability p) { return quantile(p) - centre; },
          {.window = window,
           .breakpoints = cuts,
           .power = power,
           .upper_resolution = upper_resolution(),
           .noise = 4 * epsilon * std::abs(centre),
           .noisy = slow()}};  // A slow Q is iterated, or an outsider's.
}

Restriction Law::restricted(Window window) const {
  if (window.whole()) {
    return {mean(), sd(), [this](Probability p) { return integral(p); }};
  }
  const double centre = quantile(window.at(0.5));
  const auto table = std::make_shared<const Tabulation>(tabulate(window, 2, centre));
  const double length = window.length();
  const double offset = table->moment(1) / length;
  const double unit = table->unit();
  const double spread = unit * std::sqrt(table->moment(2, offset, unit) / length);
  return {centre + offset, spread, [=](Probability p) {
            return (p < window.at(0.5) ? table->below(p) - offset * (p - window.from)
                                       : offset * (window.to - p) - table->above(p)) /
                   length;
          }};
}

double Law::standardised_moment(int power) const {
  return std::isfinite(sd()) ? tabulate({}, power, mean()).moment(power, 0, sd()) : not_a_number;
}

}  // namespace wasserfit::detail
