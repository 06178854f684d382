#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <vector>

#include "wasserfit/execution.hpp"

namespace wasserfit {

namespace detail {
class Law;
}

/// A distribution on the line, known by its quantile function Q. Immutable, cheap to copy, and
/// safe to share between threads. A probability outside [0, 1] throws; NaN gives NaN.
class Distribution {
 public:
  using Function = std::function<double(double)>;

  /// From Q on (0, 1). `upper_quantile(p)` is Q(1 - p): give it for a heavy upper tail, which
  /// 1 - p cannot resolve. Both may be called from any thread while the distribution lives.
  /// A function may fail beyond a tail probability of 1e-9: where it is not finite, turns back or
  /// keeps leaping, the trend of the tail before that stands in for it.
  static Distribution from_quantile(Function quantile, Function upper_quantile = {});

  /// From a density on (lower, upper), which need not be normalised.
  static Distribution from_density(Function density,
                                   double lower = -std::numeric_limits<double>::infinity(),
                                   double upper = std::numeric_limits<double>::infinity());

  double quantile(double p) const;
  /// Q(1 - p), accurate for the smallest p.
  double upper_quantile(double p) const;
  double cdf(double x) const;
  /// 1 - cdf(x), accurate far into the tail.
  double upper_cdf(double x) const;
  /// Throws for a sample, which has no density.
  double density(double x) const;
  double log_density(double x) const;

  /// A moment that diverges is infinite; one that is undefined is NaN.
  double mean() const;
  double sd() const;
  double skewness() const;
  /// The fourth standardised moment: 3 for the normal.
  double kurtosis() const;

  /// L(p), the integral of Q - mean over (0, p). Never positive. Needs a finite mean.
  double quantile_integral(double p) const;
  /// L(1 - p).
  double upper_quantile_integral(double p) const;
  /// The probabilities between which Q is smooth, ascending.
  std::vector<double> breakpoints() const;

  /// `n` independent values. The same seed and stream give the same values.
  std::vector<double> draw(std::size_t n, std::uint64_t seed = 0, std::uint64_t stream = 0,
                           const Execution& execution = {}) const;

  /// For the library's own use.
  explicit Distribution(std::shared_ptr<const detail::Law> law) : law_(std::move(law)) {}
  const std::shared_ptr<const detail::Law>& law() const { return law_; }

 private:
  std::shared_ptr<const detail::Law> law_;
};

}  // namespace wasserfit
