#include "estimation/local_model.hpp"

#include <algorithm>

namespace wasserfit::detail {
namespace {

constexpr double coordinate_step = 5e-5;
/// A curvature takes differences ten times as wide, which must stay inside the bounds.
constexpr double steps_to_a_bound = 32;

}  // namespace

LocalModel::LocalModel(const Problem& problem, ShapeSpace space, const Vector& values,
                       std::optional<Probability> pivot)
    : model_(problem.model),
      space_(std::move(space)),
      window_(problem.window),
      pivot_(pivot.value_or(window_.at(0.5))),
      t_(space_.coordinates(values)),
      base_(space_.base_at(t_)),
      placement_(space_.placement(values)),
      at_limit_(space_.at_limit(values)),
      steps_(t_.size(), coordinate_step),
      derivatives_(t_.size()) {
  for (std::size_t j = 0; j < t_.size(); ++j) {
    const Axis& axis = space_.axes()[j];
    const LawAt law_at = along([this](Shapes t) { return space_.base_at(t); }, t_, j);
    if (space_.family() == nullptr) {
      if (axis.at_limit(t_[j])) {
        continue;
      }
      const double room = std::min(t_[j] - axis.box().lower, axis.box().upper - t_[j]);
      steps_[j] = natural_step(law_at, t_[j], room / steps_to_a_bound, window_, coordinate_step,
                               problem.moments.sd);
    }
    derivatives_[j] = Derivative(law_at, t_[j], steps_[j]);
  }
}

double LocalModel::shape_slope(std::size_t j) const {
  const Axis& axis = space_.axes()[j];
  return space_.family() == nullptr
             ? 1
             : (axis.shape_at(t_[j] + steps_[j]) - axis.shape_at(t_[j] - steps_[j])) /
                   (2 * steps_[j]);
}

Matrix LocalModel::tangents(const View& view, double shift) const {
  const auto seen = [&](const LawPointer& law) { return view(deviation(*law)); };
  const Column here = seen(base_);
  Matrix columns = Matrix::Zero(here.size(), index_of(space_.free_count()));
  if (!space_.fixed().loc) {
    columns.col(0).setConstant(shift);
  }
  if (!space_.fixed().scale) {
    columns.col(place_of(0) - 1) = here;
  }
  for (std::size_t j = 0; j < t_.size(); ++j) {
    if (derivatives_[j].exists()) {
      columns.col(place_of(j)) = derivatives_[j].of(seen);
    }
  }
  return columns;
}

}  // namespace wasserfit::detail
