#include "inference/quantity.hpp"

namespace wasserfit::detail {

double Quantity::of(const Law& base) const {
  switch (kind) {
    case Kind::mean:
      return base.mean();
    case Kind::sd:
      return base.sd();
    case Kind::quantile:
      return base.quantile(p);
    default:
      return kind == Kind::scale ? 1 : 0;
  }
}

Column Quantity::gradient(const LocalModel& local) const {
  if (kind == Kind::probability) {
    const auto [loc, scale] = local.placement();
    const Probability reached = local.base()->cdf((value - loc) / scale);
    const double density =
        reached.tail() > 0 ? local.base()->density_at(reached) / scale : not_a_number;
    return -density * Quantity{.p = reached.tail() > 0 ? reached : one_half}.gradient(local);
  }
  if (kind != Kind::shape) {
    const double shift = shifts() ? 1 : 0;
    const auto view = [&](const Deviation& q) {
      return Column::Constant(1, kind == Kind::quantile ? q(p) : of(q.law()) - shift * q.origin());
    };
    return local.placement().scale * local.tangents(view, shift).transpose();
  }
  Column slopes = Column::Zero(index_of(local.space().free_count()));
  for (std::size_t j = 0; j < local.t().size(); ++j) {
    slopes[local.place_of(j)] =
        local.space().axes()[j].parameter() == parameter ? local.shape_slope(j) : 0;
  }
  return slopes;
}

std::vector<Probability> probabilities_of(const InferenceOptions& options) {
  std::vector<Probability> all(options.quantiles.size());
  std::ranges::transform(options.quantiles, all.begin(), Probability::from_lower);
  for (const double period : options.return_periods) {
    const auto rare = Probability::from_lower(1 / (period * options.per_year.value_or(1)));
    all.push_back(options.tail == Tail::lower ? rare : rare.mirrored());
  }
  return all;
}

std::vector<Quantity> parameters_and_moments(const Model& model) {
  using enum Quantity::Kind;
  const std::size_t count = model.parameters().size();
  const std::size_t shapes = family_of(model) != nullptr ? count - 2 : count;
  std::vector<Quantity> quantities;
  quantities.reserve(count + 2);
  for (std::size_t i = 0; i < count; ++i) {
    quantities.push_back({i < shapes ? shape : i == shapes ? loc : scale, i});
  }
  quantities.insert(quantities.end(), {{mean}, {sd}});
  return quantities;
}

}  // namespace wasserfit::detail
