#pragma once

#include <string>

#include "wasserfit/diagnostics.hpp"

namespace wasserfit::cli {

// Each returns <figure> elements. Names are markup, short enough for an axis or a legend.

std::string fit_figures(const Diagnostics& diagnostics, const std::string& unit);

/// `subject` is what was sorted, such as "values".
std::string qq_figure(const QuantilePlot& qq, double level, std::string_view heading,
                      std::string_view subject, const std::string& unit);

std::string comparison_figures(const ComparisonDiagnostics& diagnostics, const std::string& unit);

}  // namespace wasserfit::cli
