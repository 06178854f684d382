#pragma once

#include "inference/member_draws.hpp"
#include "inference/quantile_table.hpp"
#include "numerics/interpolant.hpp"

namespace wasserfit::detail {

/// The implicit bootstrap of a family with one free shape. Q0 is tabulated in rows, one for each
/// of a grid of t, as they are needed. A draw's weights are moved onto the table's columns once,
/// and each row that the search then tries costs the same whatever n is.
class ShapeSolver {
 public:
  explicit ShapeSolver(const Equations& equations);

  Draw draw(Scratch& scratch) const;

 private:
  struct Root {
    /// In rows.
    double position;
    bool found;
  };

  double t_at(double position) const { return std::lerp(box_.lower, box_.upper, position / last_); }
  /// The first of the four rows around a position.
  int stencil(double position) const {
    return std::clamp(static_cast<int>(position) - 1, 0, last_ - 3);
  }
  const TableRow& row(int index) const;
  void move_weights(Scratch& scratch) const;
  double residual(int index, const Scratch& scratch) const;
  Root search(const Scratch& scratch) const;
  double root_after(int index, const Scratch& scratch) const;
  void interpolate(double position, Scratch& scratch) const;

  const Equations& equations_;
  /// Past the finite-variance limit too: the data cannot rule those shapes out.
  ShapeSpace space_;
  Interval box_;
  QuantileTable table_;
  Column bias_;
  Sums bias_sums_;
  Interpolant centre_;
  Interpolant spread_;
  int last_;
  int start_;
  std::vector<Lazy<TableRow>> rows_;
};

}  // namespace wasserfit::detail
