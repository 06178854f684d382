#pragma once

#include <string>

#include "inference/quantity.hpp"

namespace wasserfit::detail {

/// The asymptotic covariance of an estimate, along directions in which it is well conditioned.
struct Covariance {
  /// Each column is a move of the `LocalModel`.
  Matrix directions = {};
  Matrix matrix = {};
  /// Why there is none; empty if there is.
  std::string obstacle = {};

  /// Not finite for a quantity that is infinite.
  double standard_error(const Column& gradient) const;
  /// Of the quantities whose gradients are the columns.
  Matrix of(const Matrix& gradients) const;
};

/// From Cov = H^-1 Cov(psi(X)) H^-1 / n, where psi(x) is the integral of dQ/dtheta (F(t)) up to x.
/// Under the model X follows the fit and H is the metric. With `robust`, X follows the data and H
/// is half the cost's Hessian.
Covariance wasserstein_covariance(const Problem& problem, const LocalModel& local, bool robust);

}  // namespace wasserfit::detail
