#pragma once

#include <string>

#include "wasserfit/diagnostics.hpp"

namespace wasserfit::cli {

// Each returns a <figure> element, for diagnostics that have a life plot.

std::string paper_figure(const Diagnostics& diagnostics, const Paper& paper,
                         const std::string& unit);
std::string survival_figure(const Diagnostics& diagnostics, const std::string& unit);

}  // namespace wasserfit::cli
