#pragma once

#include "wasserfit/study.hpp"

namespace wasserfit::detail {

/// The parameters, then "mean", "sd" and "quantile".
Params values_of(const Member& member, double quantile);

/// The Cramer-Rao bound on n times the variance of each of them that is free. Empty unless the
/// truth is a regular member of a built-in family.
Params cramer_rao_bounds(const Member& truth, const Params& fixed, double quantile);

/// n times the asymptotic variances of the Wasserstein fit of `model` to data from `truth`. Empty
/// if there are none. `robust` says that the model is wrong.
Params wasserstein_variances(const Member& truth, const Model& model, const FitOptions& options,
                             double quantile, bool robust, const Execution& execution);

/// The same names, for an inference about one quantile.
Named<Estimate> estimates_of(const Inference& inference);

}  // namespace wasserfit::detail
