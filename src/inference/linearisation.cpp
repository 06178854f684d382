#include "inference/linearisation.hpp"

#include <algorithm>
#include <cmath>

#include "inference/orthonormal.hpp"

namespace wasserfit::detail {

Linearisation::Linearisation(const Chart& chart, const Cells& cells, const Quantities& quantities)
    : chart_(chart),
      cells_(cells),
      quantities_(quantities),
      table_(cells.n(), chart.problem().window),
      base_(cells.view(*chart.base())),
      mean_(cells.size() + table_.size()),
      image_(image(*chart.base(), base_.mean)) {
  const auto add = [&](Vector tangent) {
    extend_basis(basis_, std::move(tangent), cells.masses());
  };
  // With loc free the origin does not matter, and the mean costs the fewest digits.
  const double origin = chart.is_family() && chart.fixed_loc() ? 0 : base_.mean;
  if (!chart.fixed_loc()) {
    Vector shift(image_.size(), 1);
    std::ranges::fill(std::span(shift).subspan(mean_ + 1, 1 + chart.t().size()), 0);
    shift[place_of(quantities.sd())] = 0;
    add(shift);
  }
  if (!chart.fixed_scale()) {
    add(image(*chart.base(), origin));
  }
  for (std::size_t j = 0; j < chart.t().size(); ++j) {
    if (const Chart::Coordinate& coordinate = chart.coordinates()[j]; coordinate.below) {
      Vector tangent = image(*coordinate.above, origin);
      std::ranges::transform(tangent, image(*coordinate.below, origin), tangent.begin(),
                             std::minus());
      tangent[mean_ + 2 + j] = chart.span(j);
      add(tangent);
    }
  }

  const Moments& data = chart.problem().moments;
  const double offset =
      chart.fixed_loc() ? data.mean_less(*chart.fixed_loc() + chart.scale() * base_.mean) : 0;
  Vector x = cells.data();
  for (double& value : x) {
    value = (offset + data.sd * value) / (chart.scale() * base_.sd);
  }
  for (const Vector& tangent : basis_) {
    observed_.push_back(weighted_inner(cells.masses(), tangent, x));
  }
}

Vector Linearisation::image(const Law& law, double origin) const {
  Vector result;
  const auto append = [&](const Vector& values, Normalisation unit) {
    for (const double value : values) {
      result.push_back((unit.centre - origin + unit.spread * value) / base_.sd);
    }
  };
  const CellView view = cells_.view(law);
  const TableRow row = table_.row(law);
  append(view.q, {view.mean, view.sd});
  append(row.values, row.unit);
  result.insert(result.end(), {(view.mean - origin) / base_.sd, view.sd / base_.sd});
  result.resize(result.size() + chart_.t().size());
  for (std::size_t k = quantities_.mean(); k < quantities_.size(); ++k) {
    result.push_back((quantities_.of(law, k) - (k == quantities_.sd() ? 0 : origin)) / base_.sd);
  }
  return result;
}

Vector Linearisation::solve(std::span<const QuantileTable::Place> places, Matrix& tangents,
                            Vector& y) const {
  const auto interpolate = [&](const Vector& from, Vector& values) {
    values.resize(places.size());
    QuantileTable::interpolate(std::span(from).subspan(cells_.size()), places, values);
  };
  const std::size_t size = basis_.size();
  interpolate(image_, y);
  tangents.resize(size);
  Matrix response = zero_matrix(size);
  Vector lacking = observed_;
  for (std::size_t j = 0; j < size; ++j) {
    interpolate(basis_[j], tangents[j]);
    lacking[j] -= weighted_inner(cells_.masses(), basis_[j], y);
    for (std::size_t k = 0; k < size; ++k) {
      response[k][j] = weighted_inner(cells_.masses(), basis_[k], tangents[j]);
    }
  }
  Vector move = solve_linear(response, lacking);
  for (std::size_t j = 0; j < size; ++j) {
    for (std::size_t i = 0; i < y.size(); ++i) {
      y[i] += move[j] * tangents[j][i];
    }
  }
  return move;
}

double Linearisation::along(const Vector& move, std::size_t element) const {
  double sum = 0;
  for (std::size_t j = 0; j < basis_.size(); ++j) {
    sum += move[j] * basis_[j][element];
  }
  return sum;
}

// The beta nears another family as either shape grows, and Q is then linear in its reciprocal.
Vector Linearisation::shapes(const Vector& move) const {
  Vector shapes = chart_.shapes_at(chart_.t());
  for (std::size_t j = 0; j < chart_.t().size(); ++j) {
    double& value = shapes[chart_.coordinates()[j].parameter];
    const double step = along(move, mean_ + 2 + j);
    value = chart_.is_family() ? value / std::max(1 - step / value, 0.0) : value + step;
  }
  return shapes;
}

Projection Linearisation::placement(const Vector& move, const Law& base) const {
  const Restriction inside = base.restricted(chart_.problem().window);
  const double unit = chart_.scale() * base_.sd;
  const double shift = unit * along(move, mean_);
  const double sd = unit * std::max(1 + along(move, mean_ + 1), 0.0);
  if (const auto& loc = chart_.fixed_loc()) {
    const double mean = chart_.scale() * base_.mean + shift;
    const double scale =
        (mean * inside.mean + sd * inside.sd) / (square(inside.mean) + square(inside.sd));
    return {*loc, chart_.fixed_scale().value_or(std::max(scale, 0.0))};
  }
  const Moments& data = chart_.problem().moments;
  const double scale = chart_.fixed_scale().value_or(sd / inside.sd);
  return {data.centre + (data.offset + shift - scale * inside.mean), scale};
}

double Linearisation::change(const Vector& move, std::size_t quantity) const {
  return chart_.scale() * base_.sd * along(move, place_of(quantity));
}

std::size_t Linearisation::place_of(std::size_t quantity) const {
  return mean_ + 2 + chart_.t().size() + quantity - quantities_.mean();
}

}  // namespace wasserfit::detail
