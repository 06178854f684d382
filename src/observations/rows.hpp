#pragma once

#include <functional>

#include "observations/cells.hpp"
#include "wasserfit/sample.hpp"

namespace wasserfit::detail {

/// Whether the options can make a row anything but an exact value that was sure to be seen.
bool may_be_incomplete(const SampleOptions& options);

/// What one row says, once the limits are applied. The cell lies inside `seen`.
struct Row {
  /// In the input. The rows of `also_below` follow the others.
  std::size_t index = 0;
  Cell cell;
  /// Outside it, the row would not be in the record.
  Interval seen;
};

/// Visits each row whose count is not 0, and returns how many are missing. Throws for a row that
/// is not allowed.
std::uint64_t for_each_row(std::span<const double> values, const SampleOptions& options,
                           const std::function<void(const Row&)>& visit);

/// The logarithm of a bound, where any that is not positive leaves the side open.
inline double log_of_bound(double bound) { return bound > 0 ? std::log(bound) : -infinity; }

}  // namespace wasserfit::detail
