#include "inference/profiler.hpp"

#include <cmath>

#include "distribution/zero_mass.hpp"
#include "numerics/solve.hpp"
#include "numerics/special.hpp"

namespace wasserfit::detail {
namespace {

/// Of (x - centre) / unit, where it has a unit.
double standard_value(const Profiler& profiler, const Quantity& quantity,
                      std::span<const double> point) {
  const PointMember member = profiler.member_at(point);
  const auto [loc, scale] = member.placement;
  const auto standardised = [&](double x) {
    return ((profiler.log ? std::log(std::max(x, 0.0)) : x) - profiler.centre) / profiler.unit;
  };
  const double mass = member.zero_share;
  switch (quantity.kind) {
    case Quantity::Kind::shape:
      return member.shapes[quantity.parameter];
    case Quantity::Kind::probability:
      return mass > 0 && quantity.value < 0
                 ? -infinity
                 : with_mass(member.base->cdf((standardised(quantity.value) - loc) / scale), mass)
                       .logit();
    case Quantity::Kind::quantile: {
      const double zero = mass > 0 ? standardised(0) : -infinity;
      const Probability p = beyond_mass(quantity.p, mass);
      return p == impossible ? zero : std::max(loc + scale * member.base->quantile(p), zero);
    }
    default:
      return (quantity.shifts() ? loc : 0) + scale * quantity.of(*member.base);
  }
}

bool has_unit(const Quantity& quantity) {
  return quantity.kind != Quantity::Kind::shape && quantity.kind != Quantity::Kind::probability;
}

bool is_exponentiated(const Profiler& profiler, const Quantity& quantity) {
  return profiler.log && quantity.kind == Quantity::Kind::quantile;
}

double in_own_unit(const Profiler& profiler, const Quantity& quantity, double standard) {
  if (!has_unit(quantity) || std::isinf(standard)) {
    return standard;
  }
  const double value = (quantity.shifts() ? profiler.centre : 0) + profiler.unit * standard;
  return is_exponentiated(profiler, quantity) ? std::exp(value) : value;
}

/// A value outside the fitted support has no slope to follow. The bound of its probability is that
/// of the quantile whose opposite bound is the value.
double inverted_bound(const Profiler& profiler, double value, double z) {
  constexpr double widest_logit = 30;
  const auto past = [&](double logit) {
    const double bound = profiler.bound({.p = Probability::from_logit(logit)}, -z);
    const double reached = std::isnan(bound) ? 0 : bound;  // Inside a mass at zero.
    return std::atan((reached - value) / (profiler.log ? std::abs(value) : profiler.unit));
  };
  const Point low{-widest_logit, past(-widest_logit)};
  const Point high{widest_logit, past(widest_logit)};
  return !(low.y < 0) ? -infinity : !(high.y > 0) ? infinity : find_root(past, low, high, 1e-4);
}

}  // namespace

double profile_bound(const Peak& peak, const ShapeSpace& space, const Objective& g, double z,
                     Quantity::Kind kind) {
  const auto [value, edges] = peak.reach(g, z);
  const auto is_open = [&](const std::pair<std::size_t, double>& edge) {
    const Axis& axis = space.axes()[edge.first];
    const double shape = axis.shape_at(edge.second);
    const Limit& limit = axis.limit_near(shape);
    return !axis.at_limit(shape) || limit.family.empty() || kind == Quantity::Kind::shape ||
           (Quantity{kind}.is_parameter() && limit.diverges);
  };
  return std::ranges::any_of(edges, is_open) ? std::copysign(infinity, z) : value;
}

void set_profile_figures(const Peak& peak, const Column& gradient,
                         const std::function<double(double)>& bound,
                         const InferenceOptions& options, Estimate& estimate) {
  if (gradient.allFinite()) {
    const double size = std::max(gradient.cwiseAbs().maxCoeff(), 1e-300);  // A square may overflow.
    estimate.standard_error =
        size * std::sqrt((gradient / size).dot(peak.covariance() * (gradient / size)));
  }
  if (options.draws == 0) {
    return;
  }
  const double z = normal_quantile(Probability::from_upper(tail_risk(options)));
  const double lower = options.side == Side::upper ? -infinity : bound(-z);
  const double upper = options.side == Side::lower ? infinity : bound(z);
  if (!std::isnan(lower) && !std::isnan(upper)) {
    estimate.lower = lower;
    estimate.upper = upper;
  }
}

Column Profiler::gradient(const Quantity& quantity) const {
  const Objective g = std::bind_front(standard_value, std::cref(*this), quantity);
  const double standard = g(peak.point());
  const bool in_mass = quantity.kind == Quantity::Kind::quantile &&
                       quantity.p.lower <= member_at(peak.point()).zero_share;
  const Probability p = Probability::from_logit(standard);
  const double slope = in_mass                                        ? not_a_number
                       : quantity.kind == Quantity::Kind::probability ? p.lower * p.upper
                       : is_exponentiated(*this, quantity)
                           ? unit * in_own_unit(*this, quantity, standard)
                       : has_unit(quantity) ? unit
                                            : 1;
  return slope * peak.gradient(g);
}

double Profiler::bound(const Quantity& quantity, double z) const {
  if (!gradient(quantity).allFinite()) {
    return quantity.kind == Quantity::Kind::probability ? inverted_bound(*this, quantity.value, z)
                                                        : not_a_number;
  }
  const Objective g = std::bind_front(standard_value, std::cref(*this), quantity);
  return in_own_unit(*this, quantity, profile_bound(peak, space, g, z, quantity.kind));
}

void Profiler::fill(Figure& figure, const InferenceOptions& options) const {
  set_profile_figures(
      peak, gradient(figure.quantity), [&](double z) { return bound(figure.quantity, z); }, options,
      figure.estimate);
}

}  // namespace wasserfit::detail
