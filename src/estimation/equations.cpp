#include "estimation/equations.hpp"

namespace wasserfit::detail {

void Equations::set_rows(Matrix rows, Matrix directions, double centre, const Column& deviations) {
  const FixedLocScale fixed = local_.space().fixed();
  rows_ = std::move(rows);
  directions_ = std::move(directions);
  of_one_ = rows_.rowwise().sum();
  if (!fixed.loc) {
    of_one_.tail(of_one_.size() - 1).setZero();
  }
  origin_ = fixed.loc.value_or(centre);
  observed_ = rows_ * deviations + (centre - origin_) / local_.placement().scale * of_one_;
  for (const auto& column : rows_.colwise()) {
    weights_.push_back(by_parameter(column));
  }
  one_sums_ = by_parameter(of_one_);
  observed_sums_ = by_parameter(observed_);
}

Sums Equations::by_parameter(const Column& sums) const {
  const FixedLocScale fixed = local_.space().fixed();
  Index row = 0;
  const auto next = [&](bool free) { return free && row < sums.size() ? sums[row++] : 0; };
  return {next(!fixed.loc), next(!fixed.scale), next(true)};
}

Column Equations::shortfall(const Column& y, Normalisation unit) const {
  const auto [loc, scale] = local_.placement();
  return observed_ - ((loc - origin_) / scale + unit.centre) * of_one_ -
         unit.spread * rows_.lazyProduct(y);
}

Sums Equations::sums(std::span<const double> y) const {
  Sums total;
  for (std::size_t i = 0; i < y.size(); ++i) {
    total.add(y[i], weights_[i]);
  }
  return total;
}

Sums Equations::denormalised(const Sums& y, Normalisation unit) const {
  Sums total;
  total.add(unit.centre, one_sums_);
  total.add(unit.spread, y);
  return total;
}

LocScale Equations::solve(const Sums& y, Normalisation unit) const {
  const FixedLocScale fixed = local_.space().fixed();
  const Sums drawn = denormalised(y, unit);
  const double ratio = fixed.scale       ? 1
                       : drawn.scale > 0 ? observed_sums_.scale / drawn.scale
                                         : infinity;
  const double scale = local_.placement().scale;
  return {fixed.loc.value_or(origin_ +
                             scale * ((observed_sums_.loc - ratio * drawn.loc) / one_sums_.loc)),
          scale * ratio};
}

double Equations::residual(const Sums& y, Normalisation unit) const {
  const Sums drawn = denormalised(y, unit);
  if (local_.space().fixed().scale) {
    return drawn.shape - observed_sums_.shape;
  }
  return drawn.scale > 0 ? drawn.shape / drawn.scale - observed_sums_.shape / observed_sums_.scale
                         : not_a_number;
}

}  // namespace wasserfit::detail
