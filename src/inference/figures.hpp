#pragma once

#include "inference/draws.hpp"

namespace wasserfit::detail {

/// A quantity with its figures. Quantiles are in the data's own unit; a probability's are logits,
/// but for its standard error.
struct Figure {
  Quantity quantity;
  Estimate estimate = {};
  /// What the quantity can be, and so where an open side ends.
  Interval range = {-infinity, infinity};
};

/// The quantiles and probabilities that the options ask for, without figures.
std::vector<Figure> requested_figures(const InferenceOptions& options);

/// With the plain estimate that a distribution gives.
void estimate_from(const Law& law, Figure& figure);

/// The figures, with an open side at the end of the range.
Estimate within_range(const Figure& figure);

/// The figures of f(quantity), without a standard error.
Estimate mapped(const Estimate& from, bool falling, auto f) {
  const auto of = [&](const std::optional<double>& x) { return x ? std::optional(f(*x)) : x; };
  return {f(from.estimate),
          {},
          of(from.corrected),
          of(falling ? from.upper : from.lower),
          of(falling ? from.lower : from.upper)};
}

/// The requested figures, as they are reported.
std::vector<QuantileEstimate> quantiles_among(std::span<const Figure> figures,
                                              const InferenceOptions& options);
std::vector<ProbabilityEstimate> probabilities_among(std::span<const Figure> figures,
                                                     const InferenceOptions& options);

/// Fills in `quantiles`, with the data's own, `probabilities` and, if there are draws,
/// `distribution`. If the fit is of peaks, what counts years gains the doubt about their rate.
void add_requested(std::span<const Figure> figures, const Problem& problem, const Fit& fit,
                   const DrawsRecipe& draws, Inference& inference);

}  // namespace wasserfit::detail
