#pragma once

#include "numerics/matrix.hpp"
#include "regression/design.hpp"

namespace wasserfit::detail {

/// The terms of loc, or of ln(scale), as columns that are centred and orthonormal over the data.
/// Their coefficients are then free of every covariate's unit and origin, and nearly independent.
class Slopes {
 public:
  /// Leaves out the term `without`, which may be null. Throws if the terms are collinear.
  Slopes(const Design& design, bool of_scale, const RegressionTerm* without);

  Index size() const { return rows_.rows(); }
  auto of_row(std::size_t i) const { return rows_.col(index_of(i)); }
  Column at(std::span<const double> codes) const;
  /// For a value in each row.
  Column least_squares(const Column& values) const;
  /// From these columns' coefficients: their sum where every term is 0, and then the terms' own.
  Column in_own_terms(const Column& coefficients) const;

 private:
  Column centred(std::span<const double> codes) const;

  const Design& design_;
  /// For each of the terms' own columns: its term, and its place in that.
  std::vector<std::pair<std::size_t, std::size_t>> sources_;
  Column shares_;
  Column means_;
  Matrix change_;
  Matrix rows_;
};

}  // namespace wasserfit::detail
