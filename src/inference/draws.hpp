#pragma once

#include "inference/quantity.hpp"
#include "wasserfit/inference.hpp"

namespace wasserfit::detail {

/// What one draw makes of a quantity.
struct Outcome {
  double value = 0;
  /// Those of all the draws average 1.
  double weight = 1;
  /// It would have gone further, had the parameters' ranges allowed.
  bool cut_short = false;
};

/// Weighted parameter sets, from which the figures of any quantity follow. Immutable.
class Draws {
 public:
  Draws() = default;
  Draws(const Draws&) = delete;
  Draws& operator=(const Draws&) = delete;
  virtual ~Draws() = default;

  virtual std::size_t size() const = 0;
  /// Of the first `count` draws, which are a random part of all. Each draw's quantiles never fall.
  virtual std::vector<Outcome> outcomes(const Quantity& quantity, std::size_t count) const = 0;
  /// Whether a quantile costs each draw a microsecond or so.
  virtual bool slow() const = 0;

  std::vector<Outcome> all(const Quantity& quantity) const { return outcomes(quantity, size()); }
};

using DrawsPointer = std::shared_ptr<const Draws>;

/// Makes some draws again. It takes far less memory than they do.
using DrawsRecipe = std::function<DrawsPointer()>;

/// For a fit of logarithms: quantiles and probabilities in the data's own unit.
DrawsPointer exponentiated(DrawsPointer draws);

/// Weighted by the prior's density at each draw's `shape`.
DrawsPointer with_prior(DrawsPointer draws, const Quantity& shape, ShapePrior prior);

/// With a mass at zero, whose share in each draw is from Beta(zeros + 1/2, others + 1/2).
DrawsPointer with_zero_mass(DrawsPointer draws, double zeros, double others, std::uint64_t seed);

/// How many equal draws would be as precise.
double effective_size(std::span<const Outcome> outcomes);

/// The median; NaN if it is undefined. It reorders the outcomes.
double median_of(std::span<Outcome> outcomes);

/// The chance that the truth lies beyond one bound of an interval.
double tail_risk(const InferenceOptions& options);

/// How many of the draws lie at or beyond an end of an interval; 0 if they are too few.
double draws_in_tail(double draws, const InferenceOptions& options);

/// Sets `corrected`, `lower` and `upper` from the median and percentiles of the outcomes.
void set_percentiles(std::vector<Outcome> outcomes, const InferenceOptions& options,
                     Estimate& estimate);

}  // namespace wasserfit::detail
