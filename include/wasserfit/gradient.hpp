#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wasserfit/execution.hpp"
#include "wasserfit/model.hpp"

namespace wasserfit {

struct GradientOptions {
  /// The values are this many series of one length, one after another.
  std::size_t series = 1;
  /// Relative weights or counts, laid out like the values.
  std::span<const double> weights = {};
};

/// The derivative of `cost`, W2^2, with respect to each value, in their order. Where values tie,
/// it is the mean of the derivatives over their possible orders.
std::vector<double> cost_gradient(std::span<const double> values, const Distribution& target,
                                  const GradientOptions& options = {},
                                  const Execution& execution = {});

/// The same for the cost to the model's best member, which is fitted to each series.
std::vector<double> cost_gradient(std::span<const double> values, const Model& model,
                                  const Params& fixed = {}, const GradientOptions& options = {},
                                  const Execution& execution = {});

}  // namespace wasserfit
