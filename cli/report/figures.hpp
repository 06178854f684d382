#pragma once

#include <string>

#include "wasserfit/diagnostics.hpp"
#include "wasserfit/rank.hpp"

namespace wasserfit::cli {

// Each returns <figure> elements. Names are markup, short enough for an axis or a legend.

std::string fit_figures(const Diagnostics& diagnostics, const std::string& unit);

/// Empty if no family could be fitted.
std::string ranking_figure(const Ranking& ranking);

std::string comparison_figures(const ComparisonDiagnostics& diagnostics, const std::string& unit);

}  // namespace wasserfit::cli
