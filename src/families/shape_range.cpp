#include <algorithm>
#include <numeric>

#include "families/definition.hpp"

namespace wasserfit::detail {
namespace {

/// A search stays this far inside the index at which a moment becomes infinite.
constexpr double moment_margin = 0.998;

/// The fixed shapes, and the free ones where the tails are lightest: at an end, or else at 0.
Vector lightest_shapes(const FamilyDefinition& family, Window window,
                       std::span<const std::optional<double>> fixed) {
  const auto is_fixed = [&](std::size_t i) { return i < fixed.size() && fixed[i]; };
  Vector shapes;
  for (const Shape& shape : family.shapes) {
    const std::size_t i = shapes.size();
    shapes.push_back(is_fixed(i) ? *fixed[i]
                                 : std::clamp(0.0, shape.range.lower, shape.range.upper));
  }
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    for (const double end : {family.shapes[i].range.lower, family.shapes[i].range.upper}) {
      Vector moved = shapes;
      moved[i] = end;
      if (!is_fixed(i) && heaviness(family, moved, window) < heaviness(family, shapes, window)) {
        shapes = moved;
      }
    }
  }
  return shapes;
}

}  // namespace

double heaviness(const FamilyDefinition& family, Shapes shapes, Window window) {
  const TailIndices tails = family.tails != nullptr ? family.tails(shapes) : TailIndices{};
  return std::max(
      {window.from.lower == 0 ? tails.lower : 0, window.to.upper == 0 ? tails.upper : 0, 0.0});
}

Interval shape_range(const FamilyDefinition& family, std::size_t index, FiniteMoments demand,
                     std::span<const std::optional<double>> fixed) {
  const Interval range = family.shapes[index].range;
  if (demand.order == 0) {
    return range;
  }
  Vector shapes = lightest_shapes(family, demand.window, fixed);
  const double lightest = shapes[index];
  const auto allowed = [&](double shape) {
    shapes[index] = shape;
    return heaviness(family, shapes, demand.window) <= moment_margin / demand.order;
  };
  const auto last_allowed = [&](double end) {
    if (allowed(end) || !allowed(lightest)) {
      return end;
    }
    double inside = lightest;
    for (double middle = std::midpoint(inside, end); middle != inside && middle != end;
         middle = std::midpoint(inside, end)) {
      (allowed(middle) ? inside : end) = middle;
    }
    return inside;
  };
  return {last_allowed(range.lower), last_allowed(range.upper)};
}

bool can_have_variance(const FamilyDefinition& family, Window window) {
  return heaviness(family, lightest_shapes(family, window, {}), window) < 0.5;
}

}  // namespace wasserfit::detail
