#pragma once

#include <array>
#include <cstddef>
#include <span>

/// Polynomial interpolation on [-1, 1] at the 16 roots of T_16.
namespace wasserfit::detail::chebyshev {

inline constexpr std::size_t order = 16;
using Values = std::array<double, order>;

/// Ascending.
const Values& nodes();

/// The coefficients of T_0..T_15 in the polynomial that takes `values` at the nodes.
Values coefficients(const Values& values);

/// The weights at the nodes of the linear functional whose values on T_0..T_15 are `moments`.
Values weights(const Values& moments);

/// The weights that integrate over [-1, 1].
const Values& quadrature_weights();

/// The series of the integral from -1.
std::array<double, order + 1> antiderivative(const Values& series);

double evaluate(std::span<const double> series, double t);

/// From coefficients of T_j(x) to those of x^j.
Values in_powers(const Values& series);

/// From those, by Estrin's scheme: four dependent steps, where Horner's has fifteen.
inline double polynomial_at(const Values& c, double x) {
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const auto cubic = [&](std::size_t j) {
    return (c[j] + c[j + 1] * x) + (c[j + 2] + c[j + 3] * x) * x2;
  };
  return (cubic(0) + cubic(4) * x4) + (cubic(8) + cubic(12) * x4) * (x4 * x4);
}

/// Adds weight * T_j(t) to each moment.
void add_moments(Values& moments, double t, double weight);

}  // namespace wasserfit::detail::chebyshev
