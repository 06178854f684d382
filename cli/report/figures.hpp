#pragma once

#include <string>

#include "report/phrases.hpp"
#include "wasserfit/diagnostics.hpp"

namespace wasserfit::cli {

// Each returns <figure> elements. Names are markup, short enough for an axis or a legend.

std::string fit_figures(const Diagnostics& diagnostics, const std::string& unit,
                        const Phrases& phrases);

/// Empty if no family could be fitted.
std::string ranking_figure(const Ranking& ranking);

std::string comparison_figures(const ComparisonDiagnostics& diagnostics, const std::string& unit,
                               const Phrases& phrases);

}  // namespace wasserfit::cli
