#pragma once

#include <cmath>

#include "distribution/law.hpp"
#include "numerics/vector.hpp"

namespace wasserfit::detail {

/// `count` values that lie between two bounds, which are equal for an exact value. As a term of a
/// likelihood, a negative count stands for truncation to those bounds.
struct Cell {
  double lower = 0;
  double upper = 0;
  double count = 1;

  bool exact() const { return lower == upper; }
};

using Cells = std::vector<Cell>;

/// Whether a long list is given in full, or as a few thousand cells with nearly the same sum of any
/// function that is smooth between its extremes.
enum class Detail : std::uint8_t { full, condensed };

/// Calls `add(value, count)` for ascending values. Without `counts`, each has 1.
void for_each_term(std::span<const double> values, std::span<const double> counts, Detail detail,
                   const std::function<void(double, double)>& add);

/// The logarithm of the density or probability of one value in the cell, if
/// `base` is the law of ((x - origin) - shift) / scale. The density is that of the standard value.
double log_chance(const Law& base, const Cell& cell, double origin, double shift, double scale);

}  // namespace wasserfit::detail
