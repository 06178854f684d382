#include "distribution/far_tail.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "numerics/probability.hpp"

namespace wasserfit::detail {
namespace {

/// The marks are powers of 2, so that 1 - tail is exact.
constexpr double first_mark = 0x1p-10;
constexpr double stride = 32;
constexpr double last_mark = 1e-100;
/// Marks above 1e-9 are believed: a fault there is the caller's to refuse.
constexpr std::size_t believed_marks = 4;
/// The walk ends once a mark's share of the variance is about this small.
constexpr double immaterial = 1e-18;
/// A stride leaps if it multiplies the distance by this much more than two earlier ones would.
constexpr double leap = 1e3;
/// One leap may be a rare event, unless it leaves no digit for the rest of the distribution.
constexpr double absurd_leap = 1 / epsilon;
/// A value turns back if it loses this share of the distance.
constexpr double setback = 1e-9;

}  // namespace

FarTail::FarTail(Function function, double median, double outward, double resolution)
    : function_(std::move(function)), outward_(outward), reach_(resolution) {
  std::vector<Mark> marks;
  double growth = infinity;
  bool leapt = false;
  for (double tail = first_mark; tail > std::max(resolution, last_mark); tail /= stride) {
    const double value = function_(tail);
    const Mark mark{tail, value, outward * (value - median)};
    const bool believed = marks.size() < believed_marks;
    if (believed && !std::isfinite(value)) {
      return;
    }
    const double ratio = marks.empty() ? infinity : mark.distance / marks.back().distance;
    const bool leaps = ratio > leap * growth * growth;
    const bool runs_away = leaps && (leapt || ratio > absurd_leap);
    if (!believed && (!std::isfinite(value) || turns_back(marks.back(), value) || runs_away)) {
      // A function goes wrong some way before that shows.
      marks.resize(std::max(marks.size() - (leapt ? 2 : 1), believed_marks - 1));
      reach_ = marks.back().tail;
      break;
    }
    marks.push_back(mark);
    growth = leaps ? growth : ratio;
    leapt = leaps;
    const double relative = mark.distance / marks.front().distance;
    if (!believed && !leaps && !(tail * relative * relative > immaterial && relative < infinity)) {
      break;
    }
  }
  read_trend(marks[marks.size() - 3], marks[marks.size() - 2], marks.back());
}

double FarTail::quantile(double tail) const {
  if (tail >= last_.tail) {
    return function_(tail);
  }
  const double strides = (std::log(last_.tail) - std::log(tail)) / std::log(stride);
  if (tail < reach_) {
    return trend(strides);
  }
  const double value = function_(tail);
  const double growth = std::pow(last_.distance / (last_.distance - rise_), 2 * strides);
  const bool leaps = outward_ * (value - last_.value) > leap * growth * last_.distance;
  return !std::isfinite(value) || turns_back(last_, value) || leaps ? trend(strides) : value;
}

bool FarTail::turns_back(const Mark& from, double value) const {
  return outward_ * (from.value - value) >
         setback * from.distance + 8 * epsilon * std::abs(from.value);
}

void FarTail::read_trend(const Mark& first, const Mark& second, const Mark& last) {
  last_ = last;
  const double rise = outward_ * (last.value - second.value);
  const double earlier = outward_ * (second.value - first.value);
  if (rise > 0 && earlier > 0) {
    rise_ = rise;
    // Where the distance grows by a steady factor, the rises grow by no more.
    bend_ = std::log(std::min(rise / earlier, last.distance / second.distance));
  }
}

double FarTail::trend(double strides) const {
  const double rises = bend_ == 0 ? strides : -std::expm1(bend_ * strides) / std::expm1(-bend_);
  return last_.value + outward_ * rise_ * rises;
}

}  // namespace wasserfit::detail
