#pragma once

#include "inference/figures.hpp"

namespace wasserfit::detail {

struct InferenceWithDraws {
  Inference inference;
  /// In the data's own unit. Null if there are no corrected values.
  DrawsPointer draws;
};

InferenceWithDraws infer_with_draws(const Sample& sample, const Fit& fit,
                                    const InferenceOptions& options, const Execution& execution);

/// The parameters, the mean, the sd and what the options ask for, each with its range.
std::vector<Figure> figures_of(const Model& model, const FitOptions& fitting,
                               const InferenceOptions& options);

}  // namespace wasserfit::detail
