#include "arguments/help.hpp"

#include <fmt/format.h>

namespace wasserfit::cli {
namespace {

/// A name that fills its column has the help on the next line.
std::string help_line(const std::string& name, std::string_view help) {
  constexpr std::size_t width = 23;
  return name.size() < width ? fmt::format("  {:{}}{}\n", name, width, help)
                             : fmt::format("  {}\n  {:{}}{}\n", name, "", width, help);
}

std::string help_lines(const std::vector<Option>& options) {
  std::string lines;
  for (const Option& each : options) {
    lines += help_line(each.name + (each.value.empty() ? "" : " ") + each.value, each.help);
  }
  return lines;
}

std::string help_flag_lines() { return "\nOptions:\n" + help_line("-h,--help", "Print this help"); }

}  // namespace

std::string help_of(const std::vector<Command>& commands) {
  std::string text =
      "Fit probability distributions to one-dimensional data by optimal transport.\n"
      "Usage: wasserfit [OPTIONS] [COMMAND]\n" +
      help_flag_lines() + help_line("--version", "Print the version") + "\nCommands:\n";
  for (const Command& command : commands) {
    text += help_line(command.name, command.help);
  }
  return text + R"(
Examples:
  wasserfit rank peaks.csv --column peak_cfs
  wasserfit fit peaks.csv --column peak_cfs --family gev --return-period 100
  wasserfit compare before.csv after.csv

'wasserfit COMMAND --help' gives a command's options, with examples.
Exit status: 0 done, 1 bad data, 2 bad usage.
)";
}

std::string help_of(const Command& command) {
  std::string text = fmt::format("{}\nUsage: wasserfit {} [OPTIONS]", command.help, command.name);
  for (const Option& operand : command.operands) {
    text += operand.times == Option::once         ? " " + operand.name
            : operand.times == Option::repeatable ? " " + operand.name + "..."
                                                  : " [" + operand.name + "]";
  }
  text += "\n";
  if (!command.operands.empty()) {
    text += "\nArguments:\n" + help_lines(command.operands);
  }
  text += help_flag_lines();
  for (const OptionGroup& group : command.groups) {
    text += fmt::format("\n{}:\n{}", group.title, help_lines(group.options));
  }
  return fmt::format("{}\nExamples:\n{}\n", text, command.examples);
}

}  // namespace wasserfit::cli
