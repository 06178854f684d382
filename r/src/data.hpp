#pragma once

#include "request.hpp"
#include "wasserfit/extremes.hpp"
#include "wasserfit/regress.hpp"

namespace wasserfit::r {

/// A `wf_sample` of R. It points into R's memory, but any thread may use it.
struct Rows {
  explicit Rows(const Request& sample);

  /// Empty unless the rows are a series from which extremes are taken.
  std::optional<Extremes> taken() const;
  Sample sample(const std::optional<Extremes>& extremes, const Execution& execution = {}) const;

  std::span<const double> values;
  SampleOptions options;
  std::span<const double> times;
  std::optional<ExtremesOptions> taking;
  Provenance provenance;
};

/// Of a `wf_distribution` or a `wf_sample`.
Distribution distribution_in(const Request& side, const Execution& execution);

Given given_in(const Request& row);

/// The regression that a request describes, fitted.
struct Regressed {
  explicit Regressed(const Request& request);

  Rows rows;
  std::optional<Extremes> taken;
  Regression regression;
  /// With the tail and the rate of any extremes.
  InferenceOptions options;
};

}  // namespace wasserfit::r
