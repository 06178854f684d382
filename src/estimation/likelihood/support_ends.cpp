#include "estimation/likelihood/support_ends.hpp"

#include <cmath>

namespace wasserfit::detail {

double end_power(const FamilyDefinition& family, Shapes shapes, Probability end) {
  const auto [lower, upper] = family.tails(shapes);
  const double index = end == impossible ? lower : upper;
  return index < 0 ? -1 / index - 1 : infinity;
}

bool end_is_held(const FamilyDefinition& family, std::span<const std::optional<double>> fixed,
                 const Vector& shapes, Probability end) {
  const double x = family.standard(shapes)->quantile(end);
  Vector others = shapes;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    others[i] *= fixed[i] ? 1 : 0.99;
  }
  return std::isfinite(x) && fixed[shapes.size()] && (x == 0 || fixed.back()) &&
         family.standard(others)->quantile(end) == x;
}

}  // namespace wasserfit::detail
