#pragma once

#include <optional>
#include <span>
#include <vector>

namespace wasserfit::detail {

using Vector = std::vector<double>;
/// Small and square, as rows.
using Matrix = std::vector<Vector>;

inline Matrix zero_matrix(std::size_t size) { return Matrix(size, Vector(size)); }

double inner(std::span<const double> a, std::span<const double> b);
Vector times(const Matrix& matrix, std::span<const double> vector);
/// J M J', for a J with any number of rows.
Matrix congruent(const Matrix& j, const Matrix& m);
/// The inverse of a symmetric matrix; empty unless it is safely positive definite.
std::optional<Matrix> inverse(const Matrix& matrix);
/// The x with matrix * x = right; not finite if the matrix is singular.
Vector solve_linear(const Matrix& matrix, const Vector& right);

}  // namespace wasserfit::detail
