#include <algorithm>
#include <cmath>

#include "distribution/affine.hpp"
#include "families/derivative.hpp"
#include "geometry/spread.hpp"
#include "numerics/text.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit {
namespace detail {
namespace {

/// Of a parameter's natural size. The differences are of fourth order, so this is near the best.
constexpr double relative_step = 2e-4;

/// dQ/dtheta over `unit`: a constant, one term, or a finite difference of several.
struct Tangent {
  std::vector<Term> terms = {};
  double constant = 0;
  double unit = 1;

  /// The weights of a difference add up to 0. Taking it about its first term keeps that exact.
  double operator()(Probability p) const {
    if (terms.empty()) {
      return constant;
    }
    const double first = terms[0].law->quantile(p);
    double sum = terms.size() == 1 ? terms[0].scale * first : 0;
    for (const auto& [law, scale] : std::span(terms).subspan(1)) {
      sum += scale * (law->quantile(p) - first);
    }
    return sum;
  }
};

/// A rough size of f, where most of the probability lies.
double typical_size(const auto& f) {
  double size = 0;
  for (const double logit : {-5.0, -2.0, -0.5, 0.5, 2.0, 5.0}) {
    size += std::abs(f(Probability::from_logit(logit))) / 6;
  }
  return size;
}

Tangent derivative(const LawAt& law_at, double value, double step) {
  return {Derivative(law_at, value, step, Derivative::Accuracy::fourth_order).terms()};
}

[[noreturn]] void fail_too_heavy() {
  fail("the tail is too heavy for the metric: the variance is infinite, or nearly so");
}

/// `law` is the model's at these values, and has a finite variance.
std::vector<Tangent> general_tangents(const Model& model, const Vector& values, const Law& law) {
  if (std::abs(law.mean()) > 1e8 * law.sd()) {
    fail(
        "the model's mean is over 1e8 times its sd, which hides its derivatives; subtract the "
        "offset");
  }
  std::vector<Tangent> tangents;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Interval range{model.parameters()[i].lower, model.parameters()[i].upper};
    const LawAt law_at = along(model.definition()->law, values, i, range);
    const double widest = std::min((range.upper - range.lower) / 10, 1e300);
    tangents.push_back(derivative(
        law_at, values[i], natural_step(law_at, values[i], widest, {}, relative_step, law.sd())));
  }
  return tangents;
}

/// With mean and sd as coordinates, Q = mean + sd * q, where q is Q0 standardised.
std::vector<Tangent> family_tangents(const FamilyDefinition& family, const Vector& values,
                                     Coordinates coordinates) {
  const Vector shapes(values.begin(), values.end() - 2);
  const bool standardise = coordinates == Coordinates::mean_sd;
  const auto base = [&](Shapes at) {
    const LawPointer law = family.standard(at);
    if (!std::isfinite(law->sd())) {
      fail_too_heavy();
    }
    return standardise ? affine(law, -law->mean() / law->sd(), 1 / law->sd()) : law;
  };
  std::vector<Tangent> tangents;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Interval domain = family.shapes[i].domain;
    const double size = domain.lower < 0 ? std::max(std::abs(shapes[i]), 1.0) : shapes[i];
    tangents.push_back(derivative(along(base, shapes, i, domain), shapes[i], relative_step * size));
    tangents.back().unit *= values.back() * (standardise ? family.standard(shapes)->sd() : 1);
  }
  tangents.push_back({.constant = 1});
  tangents.push_back({.terms = {{base(shapes)}}});
  return tangents;
}

/// Moves the tangent's size into its unit, and returns the rounding error of what is left.
double normalise(Tangent& tangent) {
  const double found = typical_size(tangent);
  const double size = found > 0 ? found : 1;
  double noise = 0;
  for (Term& term : tangent.terms) {
    noise += std::abs(term.scale) / size *
             typical_size([&](Probability p) { return term.law->quantile(p); });
    term.scale /= size;
  }
  tangent.constant /= size;
  tangent.unit *= found;
  return 16 * epsilon * noise;
}

double inner_product(const Tangent& a, const Tangent& b, double noise) {
  if (a.unit == 0 || b.unit == 0) {
    return 0;
  }
  std::vector<Term> terms = a.terms;
  terms.insert(terms.end(), b.terms.begin(), b.terms.end());
  const auto cuts = breakpoints_of(terms);
  const Tabulation table(
      [&](Probability p) { return &a == &b ? square(a(p)) : a(p) * b(p); },
      {.breakpoints = cuts, .power = 1, .upper_resolution = resolution_of(terms), .noise = noise});
  double followed = 0;
  double size = 0;
  for (const Tabulation::Node& node : table.nodes()) {
    followed += node.weight * node.value;
    size += node.weight * std::abs(node.value);
  }
  // A derivative's tail is a power law times a logarithm, which extrapolates only roughly.
  const double whole = table.moment(1);
  const bool differenced = a.terms.size() > 1 || b.terms.size() > 1;
  if (!std::isfinite(whole) || (differenced && std::abs(whole - followed) > 1e-3 * size)) {
    fail_too_heavy();
  }
  return whole * a.unit * b.unit;
}

}  // namespace
}  // namespace detail

MetricTensor metric_tensor(const Model& model, const Params& params, Coordinates coordinates) {
  using namespace detail;
  const FamilyDefinition* family = family_of(model);
  if (family == nullptr && coordinates == Coordinates::mean_sd) {
    fail("mean and sd are coordinates of a family only, and ", model.name(), " is a general model");
  }
  const Distribution distribution = fitted_scale_member(model, params);
  if (!std::isfinite(distribution.sd())) {
    fail_too_heavy();
  }
  if (distribution.sd() == 0) {
    fail("the metric needs a distribution with some spread");
  }
  MetricTensor tensor;
  Vector values;
  const Params complete = member_of(distribution)->params;
  for (const auto& [name, value] : complete) {
    tensor.names.push_back(name);
    values.push_back(value);
  }
  if (coordinates == Coordinates::mean_sd) {
    tensor.names.end()[-2] = "mean";
    tensor.names.back() = "sd";
  }
  auto tangents = family != nullptr ? family_tangents(*family, values, coordinates)
                                    : general_tangents(model, values, *distribution.law());
  Vector noise(tangents.size());
  std::ranges::transform(tangents, noise.begin(), normalise);
  tensor.matrix = std::vector(values.size(), Vector(values.size()));
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      tensor.matrix[i][j] = tensor.matrix[j][i] =
          inner_product(tangents[i], tangents[j], noise[i] + noise[j]);
    }
  }
  return tensor;
}

}  // namespace wasserfit
