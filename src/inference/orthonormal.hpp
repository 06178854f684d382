#pragma once

#include <cmath>

#include "numerics/matrix.hpp"

namespace wasserfit::detail {

inline double weighted_inner(std::span<const double> weights, std::span<const double> a,
                             std::span<const double> b) {
  double sum = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    sum += weights[i] * a[i] * b[i];
  }
  return sum;
}

/// Adds to an orthonormal basis what is new in `vector`, and says whether anything was. Elements
/// past the last weight do not count in the inner product, but are transformed with the rest.
inline bool extend_basis(Matrix& basis, Vector vector, std::span<const double> weights) {
  const double size = weighted_inner(weights, vector, vector);
  // Gram and Schmidt, twice: near a limiting family the tangents are all but parallel.
  for (int pass = 0; pass < 2; ++pass) {
    for (const Vector& earlier : basis) {
      const double overlap = weighted_inner(weights, vector, earlier);
      for (std::size_t i = 0; i < vector.size(); ++i) {
        vector[i] -= overlap * earlier[i];
      }
    }
  }
  const double left = weighted_inner(weights, vector, vector);
  if (!(left > 1e-18 * size)) {
    return false;
  }
  const double factor = 1 / std::sqrt(left);
  for (double& element : vector) {
    element *= factor;
  }
  basis.push_back(std::move(vector));
  return true;
}

}  // namespace wasserfit::detail
