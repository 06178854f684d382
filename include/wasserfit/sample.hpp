#pragma once

#include <cstdint>
#include <span>

#include "wasserfit/distribution.hpp"
#include "wasserfit/execution.hpp"

namespace wasserfit {

namespace detail {
class Observations;
}

enum class NanPolicy : std::uint8_t { raise, omit };

struct SampleOptions {
  /// How often each value occurs: whole numbers, the same as repeated rows.
  std::span<const double> counts = {};
  /// Relative weights. They give standard errors, but no simulation.
  std::span<const double> weights = {};
  /// With `omit`, NaN values are skipped and counted in `missing()`.
  NanPolicy nan_policy = NanPolicy::raise;
};

/// Observations, checked and sorted once. As a `Distribution` it is their empirical distribution,
/// so `sd()` has divisor n. The input is copied, never changed.
class Sample : public Distribution {
 public:
  /// Throws if there is no value, or if a value, count or weight is not allowed. Values with a
  /// count or weight of 0 are left out.
  explicit Sample(std::span<const double> values, const SampleOptions& options = {},
                  const Execution& execution = {});

  /// The number of observations: the sum of the counts, if there are any.
  std::uint64_t n() const;
  /// n, or (sum of weights)^2 / (sum of squared weights) with weights.
  double effective_n() const;
  std::uint64_t missing() const;

  /// Ascending. With counts, a value stands once for each row that held it.
  std::span<const double> values() const;
  /// The count or weight of each of `values()`; empty if none was given.
  std::span<const double> counts() const;
  std::span<const double> weights() const;
  /// The natural logarithms, as a fit with `log` sees them. Throws if a value is not positive.
  Sample logarithms() const;

  /// For the library's own use.
  explicit Sample(std::shared_ptr<const detail::Observations> law);
  const detail::Observations& data() const;
};

}  // namespace wasserfit
