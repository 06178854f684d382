#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arguments/arguments.hpp"

namespace wasserfit::cli {

/// An option, or an operand if its name has no dashes.
struct Option {
  /// An option may always be left out; an operand only if it is `optional`.
  enum Times : std::uint8_t { once, repeatable, optional };

  std::string name;
  /// What the help calls its value; empty for a flag and for an operand.
  std::string value;
  std::string help;
  /// Stores one occurrence, or throws `Error`.
  void (*store)(Arguments& arguments, const std::string& text);
  Times times = once;
};

/// The operand or option of that name, with another `help` if one is given.
Option option(std::string_view name, std::string_view help = {});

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

/// Prints the help or the version, if that is what was asked for.
Arguments parse_arguments(const std::vector<Command>& commands, int argc, const char* const* argv);

}  // namespace wasserfit::cli
