#include "estimation/support_ends.hpp"

#include <cmath>

namespace wasserfit::detail {

double end_power(const Law& base, Probability end) {
  const double x = base.quantile(end);
  if (std::isinf(x)) {
    return infinity;
  }
  const double gap = (end == impossible ? 1 : -1) * (x == 0 ? 1e-100 : 1e-9 * std::abs(x));
  const double power =
      (base.log_density(x + gap) - base.log_density(x + gap / 100)) / std::log(100.0);
  if (std::isnan(power)) {
    return infinity;  // Both densities underflow.
  }
  return std::abs(power) < 1e-7 ? 0 : power;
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

bool has_cusp(const FamilyDefinition& family, std::span<const double> shapes) {
  return family.scipy_name == "gennorm" && shapes[0] < 1;
}

}  // namespace wasserfit::detail
