#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wasserfit/distribution.hpp"
#include "wasserfit/execution.hpp"

namespace wasserfit {

namespace detail {
class Observations;
}

enum class NanPolicy : std::uint8_t { raise, omit };

/// The end whose rarity a return period states.
enum class Tail : std::uint8_t { upper, lower };

std::string_view name_of(Tail tail);

/// A reason to doubt a fit. In every message of the library, an option stands in backticks.
struct Warning {
  std::string code;
  std::string message;
};

/// Limits that hold for a whole record.
struct Limits {
  /// Of a value under the first, or over the second, only that much is known.
  std::optional<double> censor_below = {};
  std::optional<double> censor_above = {};
  /// Each is {x, count}: that many more values, known only to lie under x.
  std::vector<std::array<double, 2>> also_below = {};
  /// {low, high}: values outside could not have been seen. An open side is infinite.
  std::optional<std::array<double, 2>> truncated = {};
};

struct SampleOptions {
  /// How often each value occurs: whole numbers, the same as repeated rows.
  std::span<const double> counts = {};
  /// Relative weights. They give standard errors, but no simulation.
  std::span<const double> weights = {};
  /// With `omit`, NaN values are skipped and counted in `missing()`.
  NanPolicy nan_policy = NanPolicy::raise;
  /// 1 where the value is only known to be exceeded, as by a unit still running; else 0.
  std::span<const double> censored = {};
  /// In place of `censored`: the values are lower bounds, and these the upper ones. Equal bounds
  /// are an exact value. An open side is infinite or NaN, and a row with two is missing.
  std::span<const double> upper = {};
  /// The value that each row had to reach to be seen at all, such as a unit's age when records
  /// began. NaN for none.
  std::span<const double> entry = {};
  Limits limits = {};
};

/// Throws if the limits are not allowed, whatever the data.
void check_limits(const Limits& limits);

/// Why a row cannot be part of a record, as "the lower bound 5 is above the upper one, 3"; or
/// empty. The arguments are as in `SampleOptions`.
std::string fault_of_row(double lower, double upper, double entry, const Limits& limits);

/// How the values were taken from a dated series. Fits and inferences follow it.
struct Sampling {
  /// They take the place of those in `InferenceOptions`.
  std::optional<Tail> tail = {};
  std::optional<double> per_year = {};
  /// The values are the peaks over it. A family that starts at loc then starts here, and intervals
  /// include the doubt about `per_year`.
  std::optional<double> threshold = {};
  /// What speaks against any fit: `trend`, `dependence` and `limit_on_ties`.
  std::vector<Warning> warnings = {};
};

/// Observations, checked and sorted once. As a `Distribution` it is their empirical distribution,
/// so `sd()` has divisor n. The input is copied, never changed.
///
/// If some are censored or truncated, it is Kaplan and Meier's or Turnbull's estimate, and NaN
/// for whatever depends on a censored tail. Such a sample can be fitted, but not compared or
/// mapped.
class Sample : public Distribution {
 public:
  /// Throws if there is no value, or if a value, count or weight is not allowed. Values with a
  /// count or weight of 0 are left out.
  explicit Sample(std::span<const double> values, const SampleOptions& options = {},
                  const Execution& execution = {});
  /// The same with `options.upper`.
  static Sample from_bounds(std::span<const double> lower, std::span<const double> upper,
                            SampleOptions options = {}, const Execution& execution = {});

  /// The number of observations: the sum of the counts, if there are any.
  std::uint64_t n() const;
  /// n, or (sum of weights)^2 / (sum of squared weights) with weights.
  double effective_n() const;
  std::uint64_t missing() const;
  /// How many of the n are known only by bounds.
  std::uint64_t censored() const;
  /// Whether none is censored or truncated.
  bool complete() const;

  /// Ascending. With counts, a value stands once for each row that held it.
  std::span<const double> values() const;
  /// The count or weight of each of `values()`; empty if none was given. For a sample that is not
  /// complete, these are the steps of its estimate, and the counts are fractional.
  std::span<const double> counts() const;
  std::span<const double> weights() const;
  /// The natural logarithms, as a fit with `log` sees them. Throws if a value is not positive.
  Sample logarithms() const;

  const Sampling& sampling() const { return sampling_; }
  /// The same observations, taken in that way.
  Sample with_sampling(Sampling sampling) const;

  /// For the library's own use.
  explicit Sample(std::shared_ptr<const detail::Observations> law);
  const detail::Observations& data() const;

 private:
  Sampling sampling_;
};

}  // namespace wasserfit
