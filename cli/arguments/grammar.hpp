#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arguments/arguments.hpp"

namespace wasserfit::cli {

/// An option, or an operand if its name has no dashes.
struct Option {
  enum Times : std::uint8_t { once, repeatable };

  std::string name;
  /// What the help calls its value; empty for a flag and for an operand.
  std::string value;
  std::string help;
  /// Stores one occurrence, or throws `Error`.
  void (*store)(Arguments& arguments, const std::string& text);
  Times times = once;
};

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

struct Command {
  std::string name;
  std::string help;
  void (*run)(const Arguments&);
  std::vector<Option> operands;
  std::vector<OptionGroup> groups;
  std::string examples;
};

/// Every command, with all that it accepts.
std::vector<Command> grammar();

}  // namespace wasserfit::cli
