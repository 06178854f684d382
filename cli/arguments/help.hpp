#pragma once

#include "arguments/parser.hpp"

// CLI11's own help changes with its version, and 2.7 rewraps the examples.

namespace wasserfit::cli {

std::string help_of(const std::vector<Command>& commands);
std::string help_of(const Command& command);

}  // namespace wasserfit::cli
