#pragma once

#include "estimation/estimator.hpp"
#include "selection/warnings.hpp"

namespace wasserfit::detail {

/// What a single fit and a batch both find out about a solution, each in its own way.
struct Findings {
  /// The data's, inside the window.
  Moments data;
  double unexplained = 0;
  /// The model's.
  double mean = 0;
  double sd = 0;
  bool at_limit = false;
  Exclusion exclusion = {};
  /// Those of the data, and of a support that is positive.
  WarningFlags data_warnings = 0;
};

/// The numbers of a `Fit`, other than its parameters.
struct FitFigures {
  double mean = 0;
  double sd = 0;
  double distance = 0;
  double unexplained = 0;
  std::uint64_t excluded = 0;
  WarningFlags warnings = 0;
};

/// Whether the model's mean is the data's, which has more digits than loc + scale * m.
bool keeps_mean(const Model& model, const FitOptions& options);

inline FitFigures figures_of(const Findings& found, bool keeps_mean) {
  return {keeps_mean ? found.data.mean() : found.mean,
          found.sd,
          found.data.sd * std::sqrt(found.unexplained),
          found.unexplained,
          found.exclusion.count,
          found.data_warnings | model_warnings(found.at_limit, found.exclusion)};
}

/// Adds the fit's exponential and mass at zero to its `distribution`, which is the model's own so
/// far.
Distribution in_data_unit(const Fit& fit);

/// The `Fit` for a solution of the problem, with its warnings.
Fit complete_fit(const Problem& problem, const FitOptions& options, const Solution& solution);

}  // namespace wasserfit::detail
