#include "batch/shape_table.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "batch/lanes.hpp"
#include "estimation/line_search.hpp"
#include "numerics/parallel.hpp"

namespace wasserfit::detail {
namespace {

using chebyshev::in_powers;
using chebyshev::order;
using chebyshev::polynomial_at;
using lanes::block_width;
using lanes::rough_block_width;
static_assert(order + 2 <= block_width);

/// A piece is halved until its last Chebyshev terms are this small, relatively, or are the noise of
/// L. A series whose peak lies where they exceed `noise_allowed` is left to a single fit.
constexpr double table_tolerance = 1e-12;
constexpr double noise_allowed = 1e-10;
constexpr int most_halvings = 11;

chebyshev::Values derivative(const chebyshev::Values& powers) {
  chebyshev::Values result;
#pragma GCC unroll 15
  for (unsigned j = 1; j < order; ++j) {
    result[j - 1] = j * powers[j];
  }
  result.back() = 0;
  return result;
}

std::size_t in_whole_blocks(std::size_t columns, std::size_t width = block_width) {
  return (columns + width - 1) / width * width;
}

std::size_t place_in_blocks(std::size_t row, std::size_t rows, std::size_t column,
                            std::size_t width = block_width) {
  return (column / width * rows + row) * width + column % width;
}

}  // namespace

std::optional<ShapeTable> ShapeTable::make(const Sampler& sampler, Interval box,
                                           const Execution& execution) {
  const Vector edges = scan_points(box, one_shape_scan);
  std::vector<std::vector<Piece>> cells(edges.size() - 1);
  parallel_for(cells.size(), execution, [&](std::size_t i, const Execution&) {
    if (!add_pieces(sampler, {edges[i], edges[i + 1]}, most_halvings, infinity, cells[i])) {
      cells[i].clear();
    }
  });
  ShapeTable table;
  for (std::vector<Piece>& cell : cells) {
    if (cell.empty()) {
      return std::nullopt;
    }
    std::ranges::move(cell, std::back_inserter(table.pieces_));
  }
  table.tabulate_knots();
  return table;
}

double ShapeTable::Piece::interpolate(const Sampler& sampler) {
  std::array<Entry, order> entries;
  for (std::size_t node = 0; node < order; ++node) {
    const Entry& entry = entries[node] =
        sampler(span.lower + (1 + chebyshev::nodes()[node]) * half_width());
    // The margin covers what lies between the nodes and beyond the last.
    possible = {std::max(possible.lower, 0.98 * (entry.support.lower - entry.mean) / entry.sd),
                std::min(possible.upper, 0.98 * (entry.support.upper - entry.mean) / entry.sd)};
  }
  double error = 0;
  const auto polynomial_of = [&](auto quantity, std::optional<double> size = {}) {
    chebyshev::Values column{};
    std::ranges::transform(entries, column.begin(), quantity);
    const chebyshev::Values series = chebyshev::coefficients(column);
    const double tail = (std::abs(series[order - 2]) + std::abs(series[order - 1])) /
                        size.value_or(std::max(std::abs(series[0]), 1.0));
    error = std::isfinite(tail) ? std::max(error, tail) : not_a_number;
    return in_powers(series);
  };
  shape = polynomial_of([](const Entry& entry) { return entry.shape; });
  mean_over_sd = polynomial_of([](const Entry& entry) { return entry.mean / entry.sd; });
  log_sd = polynomial_of([](const Entry& entry) { return std::log(entry.sd); });
  const double largest = std::ranges::max(entries[0].coefficients);
  for (std::size_t i = 0; i < entries[0].coefficients.size(); ++i) {
    const auto powers =
        polynomial_of([i](const Entry& entry) { return entry.coefficients[i]; }, largest);
    coefficients.insert(coefficients.end(), powers.begin(), powers.end());
    coefficients.resize((i + 1) * block_width);
  }
  return error;
}

bool ShapeTable::add_pieces(const Sampler& sampler, Interval span, int halvings_left,
                            double outer_error, std::vector<Piece>& pieces) {
  Piece piece{span};
  const double error = piece.interpolate(sampler);
  if (std::isnan(error)) {
    return false;
  }
  piece.converged = error <= noise_allowed;
  // Next to a singularity, halving helps little while the error is still large.
  const bool stuck = error > outer_error / 4 && error < 1e-7;
  if (error <= table_tolerance || stuck || halvings_left == 0) {
    pieces.push_back(std::move(piece));
    return true;
  }
  const double middle = std::midpoint(span.lower, span.upper);
  return add_pieces(sampler, {span.lower, middle}, halvings_left - 1, error, pieces) &&
         add_pieces(sampler, {middle, span.upper}, halvings_left - 1, error, pieces);
}

void ShapeTable::tabulate_knots() {
  knot_values_.resize(in_whole_blocks(pieces_.size() + 1) * gaps());
  knot_slopes_.resize(knot_values_.size());
  // The columns to spare fall.
  rough_slopes_.resize(in_whole_blocks(pieces_.size() + 1, rough_block_width) * gaps(), -1);
  Vector slopes(gaps());
  for (std::size_t knot = 0; knot <= pieces_.size(); ++knot) {
    const bool last = knot == pieces_.size();
    const Piece& piece = pieces_[last ? knot - 1 : knot];
    const double x = last ? 1 : -1;
    knots_.push_back(last ? piece.span.upper : piece.span.lower);
    knot_moments_.push_back(piece.overlap(x, 0));
    for (std::size_t i = 0; i < gaps(); ++i) {
      chebyshev::Values powers{};
      std::copy_n(&piece.coefficients[i * block_width], order, powers.begin());
      knot_values_[place_in_blocks(i, gaps(), knot)] = polynomial_at(powers, x);
      slopes[i] = polynomial_at(derivative(powers), x) / piece.half_width();
    }
    add_slopes(knot, slopes);
  }
}

void ShapeTable::add_slopes(std::size_t knot, const Vector& slopes) {
  const auto [least, most] = std::ranges::minmax(slopes);
  const double largest = std::max(-least, most);
  for (std::size_t i = 0; i < gaps(); ++i) {
    knot_slopes_[place_in_blocks(i, gaps(), knot)] = slopes[i];
    rough_slopes_[place_in_blocks(i, gaps(), knot, rough_block_width)] =
        largest > 0 ? static_cast<float>(slopes[i] / largest) : 0;
    if (knot < pieces_.size()) {
      pieces_[knot].coefficients[i * block_width + order] = slopes[i];
    }
    if (knot > 0) {
      pieces_[knot - 1].coefficients[i * block_width + order + 1] = slopes[i];
    }
  }
}

Overlap ShapeTable::Piece::overlap(double x, double correlation) const {
  const double sd = std::exp(polynomial_at(log_sd, x));
  return {polynomial_at(mean_over_sd, x) * sd, sd, correlation};
}

ShapeTable::View::View(const ShapeTable& table)
    : table_(table),
      gaps_(table.gaps()),
      gap_shares_(table.gaps()),
      values_(in_whole_blocks(table.knots_.size())),
      slopes_(values_.size()) {}

void ShapeTable::View::look_at(std::span<const double> sorted, double sd) {
  lanes::take_gaps(sorted, gaps_, gap_shares_);
  sd_ = sd;
  has_values_ = false;
  piece_.reset();
}

double ShapeTable::View::clear_peak() {
  const std::size_t knots = table_.knots_.size();
  if (const auto count = lanes::leading_positive_products(gap_shares_, table_.rough_slopes_);
      count > 0 && count < knots) {
    return peak_inside(count - 1);
  }
  lanes::gap_products(gaps_, table_.knot_slopes_, slopes_);
  // Without branches, since the peak's place cannot be predicted.
  std::size_t rising = 0;
  std::size_t last_rising = 0;
  for (std::size_t knot = 0; knot < knots; ++knot) {
    const auto rises = static_cast<std::size_t>(slopes_[knot] > 0);
    rising += rises;
    last_rising = std::max(last_rising, rises * (knot + 1));
  }
  if (last_rising != rising) {
    return not_a_number;
  }
  if (rising > 0 && rising < knots) {
    return peak_inside(rising - 1);
  }
  const std::size_t end = rising == 0 ? 0 : knots - 1;
  return std::abs(slopes_[end]) > 1e-6 * sd_ ? table_.knots_[end] : not_a_number;
}

// Newton's method on the slope, from where its chord crosses zero.
double ShapeTable::View::peak_inside(std::size_t piece) {
  const chebyshev::Values slope = derivative(polynomial(piece));
  const chebyshev::Values second = derivative(slope);
  const Piece& where = table_.pieces_[piece];
  double x = 2 * end_slopes_[0] / (end_slopes_[0] - end_slopes_[1]) - 1;
  for (int iteration = 0; iteration < 8; ++iteration) {
    const double bend = polynomial_at(second, x);
    if (!(bend < -1e-6 * sd_ * square(where.half_width()))) {
      break;
    }
    const double step = polynomial_at(slope, x) / bend;
    x = std::clamp(x - step, -1.0, 1.0);
    if (std::abs(step) < 1e-6) {
      // A search takes a peak this near an end for the end itself.
      const double t = where.span.lower + (1 + x) * where.half_width();
      const bool inside = t > table_.knots_.front() + 1e-4 && t < table_.knots_.back() - 1e-4;
      return inside ? t : not_a_number;
    }
  }
  return not_a_number;
}

Overlap ShapeTable::View::exact(double t) {
  const std::size_t index = piece_at(t);
  const Piece& piece = table_.pieces_[index];
  const double x = piece.x_at(t);
  return piece.overlap(x, polynomial_at(polynomial(index), x) / sd_);
}

double ShapeTable::View::shape(double t) const {
  const Piece& piece = table_.pieces_[piece_at(t)];
  return polynomial_at(piece.shape, piece.x_at(t));
}

Overlap ShapeTable::View::scanned(double t) {
  const std::size_t knot = piece_at(t);
  if (table_.knots_[knot] != t) {
    return exact(t);
  }
  if (!std::exchange(has_values_, true)) {
    lanes::gap_products(gaps_, table_.knot_values_, values_);
  }
  return {table_.knot_moments_[knot].mean, table_.knot_moments_[knot].sd, values_[knot] / sd_};
}

std::size_t ShapeTable::View::piece_at(double t) const {
  const Vector& knots = table_.knots_;
  if (piece_ && knots[*piece_] <= t && t < knots[*piece_ + 1]) {
    return *piece_;
  }
  return static_cast<std::size_t>(std::upper_bound(knots.begin() + 1, knots.end() - 1, t) -
                                  (knots.begin() + 1));
}

const chebyshev::Values& ShapeTable::View::polynomial(std::size_t piece) {
  if (std::exchange(piece_, piece) != piece) {
    std::array<double, block_width> sums;
    lanes::gap_products(gaps_, table_.pieces_[piece].coefficients, sums);
    std::copy_n(sums.begin(), order, polynomial_.begin());
    end_slopes_ = {sums[order], sums[order + 1]};
  }
  return polynomial_;
}

}  // namespace wasserfit::detail
