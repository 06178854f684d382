#pragma once

#include <functional>
#include <span>

#include "geometry/form.hpp"
#include "numerics/vector.hpp"

namespace wasserfit::detail {

/// The quantiles at ascending probabilities. On a step of a sample, the middle of the two values.
Vector quantiles_at(const Distribution& distribution, std::span<const Probability> at,
                    const Execution& execution);

/// One value of a source that holds more than one observation, or a model's mass at zero.
struct Tie {
  double value = 0;
  Window share = {impossible, impossible};
};

/// Q_to(F_from(x)), for one value at a time.
struct PlainMap {
  /// Replaces each value by its image. One outside the source's range goes where the end does.
  std::function<void(std::span<double>)> apply;
  /// Ascending.
  std::vector<Tie> ties = {};
};

/// With `around_ties`, the lines beside a tie meet the ends of its share and not its middle, which
/// leaves the room between them to the tied values. Their own images are then the caller's task.
PlainMap plain_map(const Distribution& from, const Distribution& to, bool around_ties,
                   const Execution& execution);

}  // namespace wasserfit::detail
