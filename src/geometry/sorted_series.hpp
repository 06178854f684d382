#pragma once

#include <cmath>
#include <span>

#include "numerics/sort.hpp"
#include "numerics/text.hpp"
#include "numerics/vector.hpp"

/// Values in their given order, with a result for each.
namespace wasserfit::detail {

inline void check_room(std::size_t values, std::size_t room) {
  if (room != values) {
    fail("there are ", values, " values but room for ", room);
  }
}

/// Calls `visit(first, end)` for each run of equal values among sorted ones.
void for_each_run(std::span<const double> sorted, auto visit) {
  for (std::size_t first = 0, end = 1; first < sorted.size(); ++end) {
    if (end == sorted.size() || sorted[end] > sorted[first]) {
      visit(first, end);
      first = end;
    }
  }
}

/// The finite values of a series in ascending order, each with the place that it came from.
class SortedSeries {
 public:
  explicit SortedSeries(std::span<const double> series) {
    for (std::size_t i = 0; i < series.size(); ++i) {
      if (std::isfinite(series[i])) {
        values_.push_back(series[i] + 0.0);  // -0 ties with 0.
        places_.push_back(static_cast<double>(i + 1));
      }
    }
    sort_with_weights(values_, places_);
  }

  std::size_t size() const { return values_.size(); }
  std::span<const double> values() const { return values_; }
  std::size_t place(std::size_t i) const { return static_cast<std::size_t>(places_[i]) - 1; }
  void swap_places(std::size_t i, std::size_t j) { std::swap(places_[i], places_[j]); }

 private:
  Vector values_;
  /// From 1, as the sort takes them for weights.
  Vector places_;
};

}  // namespace wasserfit::detail
