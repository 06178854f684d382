#pragma once

#include <array>
#include <span>
#include <vector>

#include "estimation/equations.hpp"

namespace wasserfit::detail {

/// The weights at x of the cubic through points at 0, 1, 2 and 3.
constexpr std::array<double, 4> cubic_weights(double x) {
  const double low = x * (x - 1);
  const double high = (x - 2) * (x - 3);
  return {(1 - x) * high * (1.0 / 6), x * high / 2, low * (3 - x) / 2, low * (x - 2) * (1.0 / 6)};
}

struct TableRow {
  Normalisation unit;
  Column values;
};

/// One simulated sample, in memory that a thread uses again from draw to draw.
struct Scratch {
  /// Where one probability lies on a table's grid: its four neighbours start at `first`.
  struct Place {
    Index first = 0;
    std::array<double, 4> weights{};
  };

  Vector odds = {};
  /// Q0 at those odds, normalised.
  Column y = {};
  Vector logits = {};
  std::vector<Place> places = {};
  std::vector<Sums> column_weights = {};
  Column row = {};
  Matrix tangents = {};
};

/// An even grid in logit(u) that covers a simulated sample. Interpolating Q0 on it costs a small
/// part of evaluating it.
class QuantileTable {
 public:
  explicit QuantileTable(const Equations& equations);

  Index size() const { return size_; }
  double centre_of(const Law& law) const { return law.quantile(pivot_); }
  double spread_of(const Law& law) const;
  Column values(const Deviation& q) const;
  TableRow row(const Law& law) const;

  /// Sets `places` from `odds`.
  void locate(Scratch& scratch) const;
  static void interpolate(std::span<const double> row, const Scratch& scratch,
                          std::span<double> values);
  /// Sets `y` from `odds` without the table.
  void evaluate(const Law& law, double spread, Scratch& scratch) const;

  /// What interpolation adds to the estimate's normalised Q0 at the equations' positions. A large
  /// sample's noise is smaller, and stays near those positions, so its draws subtract this.
  Column bias(const Equations& equations) const;

 private:
  Window window_;
  Probability pivot_;
  double spacing_;
  double reach_;
  Index size_;
};

}  // namespace wasserfit::detail
