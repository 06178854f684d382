#pragma once

#include <array>
#include <span>
#include <vector>

#include "distribution/law.hpp"
#include "numerics/matrix.hpp"

namespace wasserfit::detail {

/// The weights at x of the cubic through points at 0, 1, 2 and 3.
constexpr std::array<double, 4> cubic_weights(double x) {
  const double low = x * (x - 1);
  const double high = (x - 2) * (x - 3);
  return {(1 - x) * high * (1.0 / 6), x * high / 2, low * (3 - x) / 2, low * (x - 2) * (1.0 / 6)};
}

/// Values of Q are held as (Q - centre) / spread, which stays smooth as a shape nears its limit.
struct Normalisation {
  double centre = 0;
  double spread = 1;
};

Normalisation normalisation_of(const Law& law, Window window);

struct TableRow {
  Normalisation unit;
  Vector values;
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
  TableRow row(const Law& law) const;
  void locate(std::span<const Probability> probabilities, std::vector<Place>& places) const;

  static void interpolate(std::span<const double> row, std::span<const Place> places,
                          std::span<double> values);

 private:
  Window window_;
  double reach_;
  std::size_t size_;
};

}  // namespace wasserfit::detail
