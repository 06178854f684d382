#pragma once

#include "binding.hpp"

namespace wasserfit::python {

/// The columns of a record, which the package has made of one length, and its limits.
struct Rows {
  Values values;
  OptionalValues counts;
  OptionalValues weights;
  OptionalValues censored;
  OptionalValues upper;
  OptionalValues entry;
  Limits limits;
  bool omit = true;

  /// Both are of the `count` rows that start at `first`.
  SampleOptions options(std::size_t first, std::size_t count) const {
    const auto part = [&](const OptionalValues& column) {
      return column ? span_of(*column).subspan(first, count) : std::span<const double>();
    };
    return {.counts = part(counts),
            .weights = part(weights),
            .nan_policy = omit ? NanPolicy::omit : NanPolicy::raise,
            .censored = part(censored),
            .upper = part(upper),
            .entry = part(entry),
            .limits = limits};
  }
  Sample sample(std::size_t first, std::size_t count, const Execution& execution) const {
    return Sample(span_of(values).subspan(first, count), options(first, count), execution);
  }
};

}  // namespace wasserfit::python
