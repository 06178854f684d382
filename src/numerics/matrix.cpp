#include "numerics/matrix.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <cmath>

namespace wasserfit::detail {

std::vector<Vector> rows_of(const Matrix& matrix) {
  std::vector<Vector> rows;
  for (const auto& row : matrix.rowwise()) {
    rows.emplace_back(row.begin(), row.end());
  }
  return rows;
}

std::optional<Matrix> inverse(const Matrix& matrix) {
  if (matrix.size() == 0) {
    return matrix;
  }
  // A unit diagonal makes the test of the pivots free of the parameters' units.
  const Column units = matrix.diagonal().cwiseSqrt().cwiseInverse();
  const Matrix scaled = units.asDiagonal() * matrix * units.asDiagonal();
  const Eigen::LLT<Matrix> factors(scaled);
  if (!scaled.allFinite() || factors.info() != Eigen::Success ||
      factors.matrixLLT().diagonal().minCoeff() < 1e-6) {
    return std::nullopt;
  }
  return units.asDiagonal() * factors.solve(Matrix(units.asDiagonal()));
}

std::optional<Matrix> inverse_among(const Matrix& matrix, const Column& free) {
  Matrix part = free.asDiagonal() * matrix * free.asDiagonal();
  part.diagonal().array() += 1 - free.array();
  const auto inverted = inverse(part);
  return inverted ? std::optional<Matrix>(free.asDiagonal() * *inverted) : std::nullopt;
}

Column solve_linear(const Matrix& matrix, const Column& right) {
  return matrix.size() == 0 ? right : Column(matrix.lu().solve(right));
}

// Gram and Schmidt, twice: near a limiting family the tangents are all but parallel.
Basis orthonormal_basis(Matrix columns, const Column& weights) {
  constexpr double least_new_share = 1e-18;
  Matrix coefficients = Matrix::Identity(columns.cols(), columns.cols());
  const auto product = [&](Index a, Index b) {
    return columns.col(a).cwiseProduct(weights).dot(columns.col(b));
  };
  Index kept = 0;
  for (Index j = 0; j < columns.cols(); ++j) {
    const double size = product(j, j);
    for (Index turn = 0; turn < 2 * kept; ++turn) {
      const double overlap = product(j, turn % kept);
      columns.col(j) -= overlap * columns.col(turn % kept);
      coefficients.col(j) -= overlap * coefficients.col(turn % kept);
    }
    if (const double left = product(j, j); left > least_new_share * size) {
      columns.col(kept) = columns.col(j) / std::sqrt(left);
      coefficients.col(kept++) = coefficients.col(j) / std::sqrt(left);
    }
  }
  return {columns.leftCols(kept), coefficients.leftCols(kept)};
}

}  // namespace wasserfit::detail
