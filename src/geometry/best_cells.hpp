#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wasserfit/execution.hpp"

namespace wasserfit::detail {

/// Cuts distinct, ascending values with positive shares into `count` runs, no more than there are
/// values, that have the least sum of squares about their means. Gives the `count` + 1 indices at
/// which runs begin and end.
std::vector<std::size_t> best_cells(std::span<const double> values, std::span<const double> shares,
                                    std::size_t count, const Execution& execution);

}  // namespace wasserfit::detail
