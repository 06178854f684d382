#include "numerics/minimise.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/probability.hpp"

namespace wasserfit::detail {
namespace {

/// from + share * (to - from).
Vector between(const Vector& from, const Vector& to, double share) {
  Vector point = from;
  for (std::size_t i = 0; i < point.size(); ++i) {
    point[i] += share * (to[i] - from[i]);
  }
  return point;
}

/// Where Newton's method goes next in the coordinates that have room to move.
std::optional<Vector> newton_target(const Objective& f, const Minimum& at,
                                    std::span<const Interval> box, const Vector& all_steps) {
  std::vector<std::size_t> free;
  Minimum reduced{{}, at.value};
  Vector steps;
  for (std::size_t i = 0; i < at.x.size(); ++i) {
    if (at.x[i] - all_steps[i] > box[i].lower && at.x[i] + all_steps[i] < box[i].upper) {
      free.push_back(i);
      reduced.x.push_back(at.x[i]);
      steps.push_back(all_steps[i]);
    }
  }
  const auto expanded = [&](std::span<const double> values) {
    Vector x = at.x;
    for (std::size_t j = 0; j < free.size(); ++j) {
      x[free[j]] = std::clamp(values[j], box[free[j]].lower, box[free[j]].upper);
    }
    return x;
  };
  const auto [gradient, hessian] = curvature(
      [&](std::span<const double> values) { return f(expanded(values)); }, reduced, steps);
  const auto inverted = inverse(hessian);
  if (free.empty() || !inverted) {
    return std::nullopt;
  }
  return expanded(as_span(Column(as_column(reduced.x) - *inverted * gradient)));
}

/// By central differences, or one-sided ones beside the box's edge or an infinite value.
Column slopes_at(const Objective& f, const Minimum& at, std::span<const Interval> box,
                 const Vector& strides) {
  Column slopes(std::ssize(at.x));
  for (std::size_t i = 0; i < at.x.size(); ++i) {
    const auto beside = [&](double by) {
      Vector x = at.x;
      x[i] = std::clamp(x[i] + by * strides[i], box[i].lower, box[i].upper);
      const double value = f(x);
      return std::isfinite(value) ? std::pair(x[i], value) : std::pair(at.x[i], at.value);
    };
    const auto [low, at_low] = beside(-1e-6);
    const auto [high, at_high] = beside(1e-6);
    slopes[index_of(i)] = low < high ? (at_high - at_low) / (high - low) : 0;
  }
  return slopes;
}

/// The first of `move`, its half and so on that gains a fair part of what the slopes promise.
std::optional<Minimum> backtrack(const Objective& f, const Minimum& from, const Column& move,
                                 const Column& slopes, std::span<const Interval> box) {
  for (int halving = 0; halving < 40; ++halving) {
    Vector x = from.x;
    for (std::size_t i = 0; i < x.size(); ++i) {
      x[i] = std::clamp(x[i] + std::ldexp(move[index_of(i)], -halving), box[i].lower, box[i].upper);
    }
    const double promised = std::min(slopes.dot(as_column(x) - as_column(from.x)), 0.0);
    if (const double value = f(x); std::isfinite(value) && value < from.value + 1e-4 * promised) {
      return Minimum{std::move(x), value};
    }
  }
  return std::nullopt;
}

}  // namespace

Curvature curvature(const Objective& f, const Minimum& at, std::span<const double> steps) {
  const auto h = as_column(steps);
  const auto rise = [&](double sign, Index i, Index j) {
    Column x = as_column(at.x);
    x[i] += sign * h[i];
    x[j] += i == j ? 0 : sign * h[j];
    return f(as_span(x)) - at.value;
  };
  Curvature result{Column(h.size()), Matrix(h.size(), h.size())};
  Column bends(h.size());
  for (Index i = 0; i < h.size(); ++i) {
    const double up = rise(1, i, i);
    const double down = rise(-1, i, i);
    bends[i] = up + down;
    result.gradient[i] = (up - down) / (2 * h[i]);
    result.hessian(i, i) = bends[i] / square(h[i]);
    for (Index j = 0; j < i; ++j) {
      const double mixed = rise(1, i, j) + rise(-1, i, j) - bends[i] - bends[j];
      result.hessian(i, j) = result.hessian(j, i) = mixed / (2 * h[i] * h[j]);
    }
  }
  return result;
}

Minimum polish(const Objective& f, Minimum start, std::span<const Interval> box,
               const std::function<double(std::size_t, double)>& step_at) {
  Minimum best = std::move(start);
  for (int iteration = 0; iteration < 12; ++iteration) {
    Vector steps;
    for (std::size_t i = 0; i < best.x.size(); ++i) {
      steps.push_back(step_at(i, best.x[i]));
    }
    const auto target = newton_target(f, best, box, steps);
    if (!target) {
      break;
    }
    // At the minimum the values differ by rounding alone, and the derivatives know better.
    const double tolerated = best.value + 1e-14 * (1 + std::abs(best.value));
    Minimum next{*target, f(*target)};
    for (int halving = 0; halving < 4 && !(next.value <= tolerated); ++halving) {
      next.x = between(best.x, next.x, 0.5);
      next.value = f(next.x);
    }
    if (!(next.value <= tolerated)) {
      break;
    }
    bool settled = true;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      settled = settled && std::abs(next.x[i] - best.x[i]) < steps[i] / 4;
    }
    best = std::move(next);
    if (settled) {
      break;
    }
  }
  return best;
}

void learn(Matrix& bend, const Column& moved, Column change) {
  const Column expected = bend * moved;
  const double stiffness = moved.dot(expected);
  if (const double found = moved.dot(change); found < 0.2 * stiffness) {
    change = expected + 0.8 * stiffness / (stiffness - found) * (change - expected);
  }
  bend +=
      change * change.transpose() / moved.dot(change) - expected * expected.transpose() / stiffness;
}

Minimum quasi_newton_search(const Objective& f, const Vector& start, std::span<const Interval> box,
                            const Vector& strides) {
  constexpr double settled_gain = 1e-13;
  const Matrix unit_bend = as_column(strides).cwiseAbs2().cwiseInverse().asDiagonal();
  Minimum best{start, f(start)};
  Column slopes = slopes_at(f, best, box, strides);
  Matrix bend = unit_bend;
  for (int iteration = 0; iteration < 500; ++iteration) {
    Column free = slopes;
    for (std::size_t i = 0; i < start.size(); ++i) {
      const double edge = slopes[index_of(i)] > 0 ? box[i].lower : box[i].upper;
      free[index_of(i)] = best.x[i] == edge ? 0 : 1;
    }
    const auto yielding = inverse_among(bend, free);
    const Column move = yielding ? Column(-*yielding * slopes) : Column::Zero(slopes.size());
    const double length = move.cwiseQuotient(as_column(strides)).norm();
    const auto next = -slopes.dot(move) > settled_gain
                          ? backtrack(f, best, move / std::max(length, 1.0), slopes, box)
                          : std::nullopt;
    if (next) {
      const Column before = std::exchange(slopes, slopes_at(f, *next, box, strides));
      learn(bend, as_column(next->x) - as_column(best.x), slopes - before);
      best = *next;
    } else if (bend == unit_bend ||
               slopes.cwiseProduct(free).cwiseProduct(as_column(strides)).norm() < 1e-4) {
      break;
    } else {
      bend = unit_bend;  // What was learnt on a steep wall does not hold here.
    }
  }
  return best;
}

Minimum simplex_search(const Objective& f, const Vector& start, double step, double tolerance) {
  const auto vertex = [&](Vector x) {
    const double value = f(x);
    return Minimum{std::move(x), std::isnan(value) ? infinity : value};
  };
  std::vector<Minimum> simplex{vertex(start)};
  for (std::size_t i = 0; i < start.size(); ++i) {
    Vector x = start;
    x[i] += step;
    simplex.push_back(vertex(x));
  }
  for (int iteration = 0; iteration < 2000; ++iteration) {
    std::ranges::sort(simplex, {}, &Minimum::value);
    const Minimum& best = simplex.front();
    Minimum& worst = simplex.back();
    if (!(worst.value - best.value > tolerance * (1 + std::abs(best.value)))) {
      break;
    }
    Vector centre = best.x;
    for (std::size_t i = 1; i < start.size(); ++i) {
      centre = between(centre, simplex[i].x, 1 / static_cast<double>(i + 1));
    }
    const auto along = [&](double share) { return vertex(between(centre, worst.x, share)); };
    const Minimum reflected = along(-1);
    if (reflected.value < best.value) {
      const Minimum expanded = along(-2);
      worst = expanded.value < reflected.value ? expanded : reflected;
    } else if (reflected.value < simplex[start.size() - 1].value) {
      worst = reflected;
    } else if (const Minimum contracted = along(reflected.value < worst.value ? -0.5 : 0.5);
               contracted.value < std::min(reflected.value, worst.value)) {
      worst = contracted;
    } else {
      for (std::size_t i = 1; i < simplex.size(); ++i) {
        simplex[i] = vertex(between(best.x, simplex[i].x, 0.5));
      }
    }
  }
  return *std::ranges::min_element(simplex, {}, &Minimum::value);
}

}  // namespace wasserfit::detail
