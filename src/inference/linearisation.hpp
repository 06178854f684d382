#pragma once

#include "inference/cells.hpp"
#include "inference/quantile_table.hpp"

namespace wasserfit::detail {

/// The model to first order about the estimate: Q(u) plus a `move` along each of its tangents.
/// The implicit bootstrap is then one small linear system for each draw, however many parameters
/// are free. It is exact where Q is linear in them.
class Linearisation {
 public:
  Linearisation(const Chart& chart, const Cells& cells, const Quantities& quantities);

  /// Whether every free parameter has a tangent of its own. Those that have none stay as they are.
  bool complete() const { return basis_.size() == chart_.free_count(); }
  const QuantileTable& table() const { return table_; }
  /// That of the samples which `solve` makes.
  Normalisation unit() const { return {base_.mean, base_.sd}; }

  /// The move with which the uniforms at `places` give the observed estimate; NaN if there is
  /// none. Their sample is left in `y`. `tangents` is scratch memory.
  Vector solve(std::span<const QuantileTable::Place> places, Matrix& tangents, Vector& y) const;

  /// What a move makes of `Chart::shapes_at`, perhaps outside their ranges. A family's shapes must
  /// be positive.
  Vector shapes(const Vector& move) const;
  /// The loc and scale that give Q0 = `base` the mean and sd of a family's move.
  Projection placement(const Vector& move, const Law& base) const;
  /// What it adds to the mean, the sd or a quantile.
  double change(const Vector& move, std::size_t quantity) const;

 private:
  /// Q0 over its sd: the cell means, the table's row, the mean and sd in the window, the
  /// free shapes (0), and the quantities from the mean on.
  Vector image(const Law& law, double origin) const;
  std::size_t place_of(std::size_t quantity) const;
  double along(const Vector& move, std::size_t element) const;

  const Chart& chart_;
  const Cells& cells_;
  const Quantities& quantities_;
  QuantileTable table_;
  CellView base_;
  /// Where the mean stands in an image.
  std::size_t mean_;
  /// The estimate's image, about its mean.
  Vector image_;
  /// Differences of images, orthonormal over the cells.
  Matrix basis_;
  /// The data's part along each.
  Vector observed_;
};

}  // namespace wasserfit::detail
