#pragma once

#include <string>

#include "wasserfit/regress.hpp"

namespace wasserfit::cli {

/// A <figure> for each covariate, and one of the residuals. `unit` is markup.
std::string regression_figures(const RegressionDiagnostics& diagnostics, double level,
                               const std::string& unit);

}  // namespace wasserfit::cli
