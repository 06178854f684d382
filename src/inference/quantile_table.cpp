#include "inference/quantile_table.hpp"

#include <algorithm>
#include <cmath>

namespace wasserfit::detail {
namespace {

constexpr double logit_spacing = 0.125;

}  // namespace

Normalisation normalisation_of(const Law& law, Window window) {
  const double spread = law.quantile(window.at(0.97)) - law.quantile(window.at(0.03));
  return {law.quantile(window.at(0.5)), spread > 0 ? spread : 1};
}

// One sample in 80,000 has a uniform beyond the grid, and that one is moved to its end.
QuantileTable::QuantileTable(std::size_t n, Window window)
    : window_(window),
      reach_(std::ceil(std::log(static_cast<double>(n))) + 12),
      size_(static_cast<std::size_t>(2 * reach_ / logit_spacing) + 1) {}

Column QuantileTable::values(const Law& law, double origin) const {
  return Column::LinSpaced(index_of(size_), -reach_, reach_).unaryExpr([&](double logit) {
    return law.quantile(Probability::from_logit(logit)) - origin;
  });
}

TableRow QuantileTable::row(const Law& law) const {
  const Normalisation unit = normalisation_of(law, window_);
  return {unit, values(law, unit.centre) / unit.spread};
}

void QuantileTable::locate(std::span<const double> odds, std::vector<Place>& places) const {
  places.resize(odds.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    const double x = (std::clamp(std::log(odds[i]), -reach_, reach_) + reach_) / logit_spacing;
    const int first = std::clamp(static_cast<int>(x) - 1, 0, static_cast<int>(size_) - 4);
    places[i] = {static_cast<std::size_t>(first), cubic_weights(x - first)};
  }
}

void QuantileTable::interpolate(std::span<const double> row, std::span<const Place> places,
                                std::span<double> values) {
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto& [first, w] = places[i];
    values[i] =
        w[0] * row[first] + w[1] * row[first + 1] + w[2] * row[first + 2] + w[3] * row[first + 3];
  }
}

}  // namespace wasserfit::detail
