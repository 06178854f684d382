#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <optional>

#include "numerics/vector.hpp"

namespace wasserfit::detail {

using Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Column = Eigen::VectorXd;

inline Index index_of(std::size_t i) { return static_cast<Index>(i); }

inline auto as_column(std::span<const double> values) {
  return Eigen::Map<const Column>(values.data(), std::ssize(values));
}

/// Of a `Column`, or one column of a `Matrix`.
auto as_span(auto&& column) {
  return std::span(column.data(), static_cast<std::size_t>(column.size()));
}

/// f(item) for each item.
Column column_of(const auto& items, auto f) {
  Column values(std::ssize(items));
  std::ranges::transform(items, values.data(), f);
  return values;
}

/// As the public API holds a matrix.
std::vector<Vector> rows_of(const Matrix& matrix);

/// The inverse of a symmetric matrix; empty unless it is safely positive definite.
std::optional<Matrix> inverse(const Matrix& matrix);
/// The same among the coordinates whose `free` is 1, with zeros for those where it is 0.
std::optional<Matrix> inverse_among(const Matrix& matrix, const Column& free);
/// The x with matrix * x = right; not finite if the matrix is singular.
Column solve_linear(const Matrix& matrix, const Column& right);

/// `vectors` is the original columns times `coefficients`.
struct Basis {
  Matrix vectors;
  Matrix coefficients;
};

/// Orthonormal in a weighted inner product. Each vector is what is new in one column, and a column
/// in which nothing is new gives none.
Basis orthonormal_basis(Matrix columns, const Column& weights);

}  // namespace wasserfit::detail
