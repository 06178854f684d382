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

/// Adds weight * T_j(t) to each moment.
void add_moments(Values& moments, double t, double weight);

}  // namespace wasserfit::detail::chebyshev
