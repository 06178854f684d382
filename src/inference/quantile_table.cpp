#include "inference/quantile_table.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/kernels.hpp"

namespace wasserfit::detail {

// One sample in 80,000 has a uniform beyond the grid, and that one is moved to its end.
QuantileTable::QuantileTable(const Equations& equations)
    : window_(equations.local().window()),
      pivot_(equations.local().pivot()),
      spacing_(equations.resolution().logit),
      reach_(spacing_ *
             std::ceil((std::ceil(std::log(static_cast<double>(equations.n()))) + 12) / spacing_)),
      size_(std::lround(2 * reach_ / spacing_) + 1) {}

double QuantileTable::spread_of(const Law& law) const {
  const double spread = Deviation(law, window_.at(0.03))(window_.at(0.97));
  return spread > 0 ? spread : 1;
}

Column QuantileTable::values(const Deviation& q) const {
  return Column::LinSpaced(size_, -reach_, reach_).unaryExpr([&](double logit) {
    return q(Probability::from_logit(logit));
  });
}

TableRow QuantileTable::row(const Law& law) const {
  const Normalisation unit{centre_of(law), spread_of(law)};
  return {unit, values({law, pivot_}) / unit.spread};
}

void QuantileTable::locate(Scratch& scratch) const {
  scratch.logits = scratch.odds;
  kernels::take_logs(scratch.logits);
  scratch.places.resize(scratch.logits.size());
  const double per_logit = 1 / spacing_;
  std::ranges::transform(scratch.logits, scratch.places.begin(), [&](double logit) {
    const double x = (std::clamp(logit, -reach_, reach_) + reach_) * per_logit;
    const Index first = std::clamp<Index>(static_cast<Index>(x) - 1, 0, size_ - 4);
    return Scratch::Place{first, cubic_weights(x - static_cast<double>(first))};
  });
}

void QuantileTable::interpolate(std::span<const double> row, const Scratch& scratch,
                                std::span<double> values) {
  std::ranges::transform(scratch.places, values.begin(), [&](const Scratch::Place& place) {
    const double* const y = row.data() + place.first;
    const auto& w = place.weights;
    return (w[0] * y[0] + w[1] * y[1]) + (w[2] * y[2] + w[3] * y[3]);
  });
}

void QuantileTable::evaluate(const Law& law, double spread, Scratch& scratch) const {
  const Deviation q(law, pivot_);
  std::ranges::transform(scratch.odds, scratch.y.data(),
                         [&](double odds) { return q(Probability::from_odds(odds)) / spread; });
}

Column QuantileTable::bias(const Equations& equations) const {
  Scratch scratch{.y = Column::Zero(index_of(equations.size()))};
  for (const Probability p : equations.positions()) {
    scratch.odds.push_back(p.lower / p.upper);
  }
  Column interpolated = scratch.y;
  if (!scratch.odds.empty()) {
    const Law& base = *equations.local().base();
    const TableRow tabulated = row(base);
    locate(scratch);
    interpolate(as_span(tabulated.values), scratch, as_span(interpolated));
    evaluate(base, tabulated.unit.spread, scratch);
  }
  return interpolated - scratch.y;
}

}  // namespace wasserfit::detail
