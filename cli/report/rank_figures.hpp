#pragma once

#include "output/quantities.hpp"

namespace wasserfit::cli {

// Each takes the record of a ranking, and returns a <figure> element or nothing.

/// The closest families, and the recommended one.
std::string distance_figure(const Record& ranking);

/// One quantity with its interval: across the families, and in the weightiest of them.
std::string pool_figure(const Record& ranking, const Quantity& quantity, const std::string& unit);

}  // namespace wasserfit::cli
