#include "numerics/matrix.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <cmath>
#include <numeric>

namespace wasserfit::detail {

double inner(std::span<const double> a, std::span<const double> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

Vector times(const Matrix& matrix, std::span<const double> vector) {
  Vector product;
  for (const Vector& row : matrix) {
    product.push_back(inner(row, vector));
  }
  return product;
}

Matrix congruent(const Matrix& j, const Matrix& m) {
  Matrix product;
  for (const Vector& row : j) {
    product.push_back(times(j, times(m, row)));
  }
  return product;
}

std::optional<Matrix> inverse(const Matrix& matrix) {
  if (matrix.empty()) {
    return matrix;
  }
  const auto size = static_cast<Eigen::Index>(matrix.size());
  const auto at = [](auto& rows, Eigen::Index i, Eigen::Index j) -> auto& {
    return rows[static_cast<std::size_t>(i)][static_cast<std::size_t>(j)];
  };
  // A unit diagonal makes the test of the pivots free of the parameters' units.
  const auto unit = [&](Eigen::Index i, Eigen::Index j) {
    return std::sqrt(at(matrix, i, i)) * std::sqrt(at(matrix, j, j));
  };
  const Eigen::MatrixXd scaled = Eigen::MatrixXd::NullaryExpr(
      size, size, [&](Eigen::Index i, Eigen::Index j) { return at(matrix, i, j) / unit(i, j); });
  const Eigen::LLT<Eigen::MatrixXd> factors(scaled);
  if (!scaled.allFinite() || factors.info() != Eigen::Success ||
      factors.matrixLLT().diagonal().minCoeff() < 1e-6) {
    return std::nullopt;
  }
  Matrix result = matrix;
  for (Eigen::Index i = 0; i < size; ++i) {
    const Eigen::VectorXd column = factors.solve(Eigen::VectorXd::Unit(size, i));
    for (Eigen::Index j = 0; j < size; ++j) {
      at(result, i, j) = column[j] / unit(i, j);
    }
  }
  return result;
}

Vector solve_linear(const Matrix& matrix, const Vector& right) {
  if (matrix.empty()) {
    return {};
  }
  const auto size = static_cast<Eigen::Index>(matrix.size());
  const Eigen::MatrixXd left =
      Eigen::MatrixXd::NullaryExpr(size, size, [&](Eigen::Index i, Eigen::Index j) {
        return matrix[static_cast<std::size_t>(i)][static_cast<std::size_t>(j)];
      });
  const Eigen::VectorXd x = left.lu().solve(Eigen::VectorXd::Map(right.data(), size));
  return {x.begin(), x.end()};
}

}  // namespace wasserfit::detail
