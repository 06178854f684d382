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

Normalisation normalisation_of(const Law& law, Window window);

struct TableRow {
  Normalisation unit;
  Column values;
};

/// An even grid in logit(u) that covers a sample of n uniforms. A simulation interpolates Q on it,
/// to about 6 digits, at a small part of the cost of evaluating it.
class QuantileTable {
 public:
  /// Where one probability lies: its four neighbours start at `first`.
  struct Place {
    std::size_t first = 0;
    std::array<double, 4> weights{};
  };

  QuantileTable(std::size_t n, Window window);

  std::size_t size() const { return size_; }
  /// Q - origin on the grid.
  Column values(const Law& law, double origin) const;
  TableRow row(const Law& law) const;
  void locate(std::span<const double> odds, std::vector<Place>& places) const;

  static void interpolate(std::span<const double> row, std::span<const Place> places,
                          std::span<double> values);

 private:
  Window window_;
  double reach_;
  std::size_t size_;
};

/// One simulated sample, in memory that a thread uses again from draw to draw.
struct Scratch {
  Vector odds = {};
  /// Q0 at those odds.
  Column y = {};
  std::vector<QuantileTable::Place> places = {};
  std::vector<Sums> column_weights = {};
  Column row = {};
  Matrix tangents = {};

  /// Sets `y` without a table.
  void evaluate(const Law& law, Normalisation unit) {
    std::ranges::transform(odds, y.data(), [&](double each) {
      return (law.quantile(Probability::from_odds(each)) - unit.centre) / unit.spread;
    });
  }
};

}  // namespace wasserfit::detail
