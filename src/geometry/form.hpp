#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "observations/observations.hpp"
#include "wasserfit/model.hpp"

namespace wasserfit::detail {

using SamplePointer = std::shared_ptr<const Observations>;

/// A quantile function taken apart: loc + steps + the sum of the smooth terms. Steps can then be
/// summed exactly, the rest can be integrated, and a large loc costs no digits.
struct Form {
  double loc = 0;
  /// Null if there are none. Never a summary: only the means of its buckets.
  SamplePointer steps = {};
  std::vector<Term> smooth = {};
};

Form form_of(const Distribution& distribution);
/// The inverse, for terms with positive scales.
LawPointer law_of(Form form);

/// Throws for a censored or truncated sample.
void require_complete(const Distribution& distribution);

/// Null unless the distribution is a sample or a summary. Every job of transport comes through
/// here, so it does `require_complete`.
SamplePointer sample_of(const Distribution& distribution);

/// Whether it is a summary of logarithms.
bool holds_logs(const Distribution& distribution);

/// The sample loc + scale * x, for a positive scale, without the buckets of a summary.
SamplePointer moved_sample(const SamplePointer& sample, double loc, double scale);

/// Members of one family that differ in loc and scale alone.
struct SharedShape {
  /// Has loc 0 and scale 1.
  Member standard;
  std::vector<double> locs;
  std::vector<double> scales;
};

std::optional<SharedShape> shared_shape(const std::vector<Distribution>& distributions);

}  // namespace wasserfit::detail
