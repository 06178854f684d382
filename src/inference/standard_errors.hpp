#pragma once

#include <string>

#include "inference/quantity.hpp"

namespace wasserfit::detail {

/// The asymptotic covariance of an estimate, along directions in which it is well conditioned.
struct Covariance {
  /// Why there is none; empty if there is.
  std::string obstacle = {};
  std::optional<LocalModel> local = {};
  /// Each column is a move of `local`.
  Matrix directions = {};
  Matrix matrix = {};

  /// On the scale that was fitted. Not finite for a quantity that is infinite.
  double standard_error(const Quantity& quantity) const;
  Matrix of(std::span<const Quantity> quantities) const;
};

/// Of the estimate `values` by a method that has equations.
Covariance covariance_of(const Problem& problem, Method method, const Vector& values, bool robust);

}  // namespace wasserfit::detail
