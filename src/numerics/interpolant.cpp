#include "numerics/interpolant.hpp"

#include <algorithm>
#include <cmath>

namespace wasserfit::detail {

Interpolant::Interpolant(Function f, Interval range, double tolerance, int halvings)
    : f_(std::move(f)),
      range_(range),
      tolerance_(tolerance),
      halvings_(halvings),
      cells_(static_cast<std::size_t>(std::ceil(2 * (range.upper - range.lower)))) {}

double Interpolant::operator()(double x) const {
  if (!(x > range_.lower && x < range_.upper)) {
    return ends_[x > range_.lower ? 1 : 0].get([&] { return f_(x); });
  }
  const double width = (range_.upper - range_.lower) / static_cast<double>(cells_.size());
  const std::size_t cell =
      std::min(static_cast<std::size_t>((x - range_.lower) / width), cells_.size() - 1);
  const std::vector<Panel>& panels = cells_[cell].get([&] {
    std::vector<Panel> made;
    const double from = range_.lower + width * static_cast<double>(cell);
    add_panels({from, from + width}, halvings_, made);
    return made;
  });
  const Panel& panel = *std::find_if(panels.begin(), panels.end() - 1,
                                     [&](const Panel& each) { return x < each.span.upper; });
  const auto [from, to] = panel.span;
  const double y = chebyshev::polynomial_at(panel.powers, (2 * x - from - to) / (to - from));
  switch (panel.form) {
    case Panel::Form::polynomial:
      return y;
    case Panel::Form::exponential:
      return panel.factor * std::exp(y);
    case Panel::Form::constant:
      return panel.factor;
    default:
      return f_(x);
  }
}

Interpolant::Panel Interpolant::panel_over(Interval span) const {
  chebyshev::Values values{};
  std::ranges::transform(chebyshev::nodes(), values.begin(), [&](double node) {
    return f_(std::lerp(span.lower, span.upper, (1 + node) / 2));
  });
  const double first = values[0];
  const auto same = [&](double y) { return y == first || (std::isnan(y) && std::isnan(first)); };
  if (std::ranges::all_of(values, same) && same(f_(span.lower)) && same(f_(span.upper))) {
    return {span, Panel::Form::constant, first};
  }
  // Values of one sign that span decades keep their relative accuracy as logarithms.
  const auto [least, most] = std::ranges::minmax(values);
  Panel panel{span};
  double size = std::max(most, -least);
  if (least > 0 ? most > 100 * least : most < 0 && least < 100 * most) {
    panel = {span, Panel::Form::exponential, std::copysign(1.0, first)};
    std::ranges::transform(values, values.begin(), [](double y) { return std::log(std::abs(y)); });
    size = 1;
  }
  const chebyshev::Values series = chebyshev::coefficients(values);
  panel.powers = chebyshev::in_powers(series);
  const double error = std::abs(series.end()[-2]) + std::abs(series.back());
  return error <= tolerance_ * size && std::isfinite(error) ? panel
                                                            : Panel{span, Panel::Form::unresolved};
}

void Interpolant::add_panels(Interval span, int halvings, std::vector<Panel>& panels) const {
  const Panel panel = panel_over(span);
  if (panel.form != Panel::Form::unresolved || halvings == 0) {
    panels.push_back(panel);
    return;
  }
  const double middle = std::midpoint(span.lower, span.upper);
  add_panels({span.lower, middle}, halvings - 1, panels);
  add_panels({middle, span.upper}, halvings - 1, panels);
}

}  // namespace wasserfit::detail
