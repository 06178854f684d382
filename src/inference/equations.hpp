#pragma once

#include "inference/cells.hpp"
#include "inference/quantile_table.hpp"

namespace wasserfit::detail {

/// Sums over a sorted sample y: its mean, k.y, and a.y for a = dk/dt.
struct Sums {
  double mean = 0;
  double k = 0;
  double a = 0;
};

/// The estimating equations at the estimate. They are linear in the sorted data, so a sample
/// gives the same estimate as the data if it gives the same sums.
class Equations {
 public:
  Equations(const Chart& chart, const Cells& cells);

  /// The weight of each cell in each sum. `a` is 0 unless a family has exactly one free shape.
  const std::vector<Sums>& weights() const { return weights_; }
  Sums sums(std::span<const double> y) const;

  /// In what follows, the sums are of y = (Q0(U) - centre) / spread.
  /// The loc and scale with which Q0(U) meets their equations; the scale may be infinite.
  Projection solve(const Sums& y, Normalisation unit) const;
  /// What is then left of the shape's equation. It rises with t, and is NaN without a scale.
  double residual(const Sums& y, Normalisation unit) const;

  /// The statistic of the test: the share of y's variance that the best loc and scale leave. It
  /// gives y the data's ties first.
  double unexplained(std::span<double> y, Normalisation unit) const;

 private:
  /// A combination of the sums of (x - loc), with Q0's own sd for a unit.
  static double combine(const Sums& factors, const Sums& sums);
  Sums in_base_units(const Sums& y, Normalisation unit) const;
  void add_shape_equation(const CellView& below, const CellView& above, double span);

  const Chart& chart_;
  const Cells& cells_;
  CellView base_;
  std::vector<Sums> weights_;
  Sums scale_equation_;
  Sums shape_equation_;
  Sums observed_;
};

}  // namespace wasserfit::detail
