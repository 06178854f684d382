#pragma once

#include <string>

#include "inference/chart.hpp"

namespace wasserfit::detail {

struct StandardErrors {
  /// For each quantity; NaN for one that is infinite. Empty if there are none.
  Vector errors = {};
  /// Of the parameters, mean and sd.
  Matrix covariance = {};
  /// Why there are none.
  std::string obstacle = {};
};

/// From Cov = H^-1 Cov(psi(X)) H^-1 / n, where psi(x) is the integral of dQ/dtheta (F(t)) up to x.
/// Under the model X follows the fit and H is the metric. With `robust`, X follows the data and H
/// is half the cost's Hessian.
StandardErrors standard_errors(const Chart& chart, const Quantities& quantities, bool robust);

}  // namespace wasserfit::detail
