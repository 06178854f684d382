#include "arguments/parser.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <span>

#include "arguments/help.hpp"
#include "table/text.hpp"
#include "text/console.hpp"
#include "wasserfit/version.hpp"

namespace wasserfit::cli {
namespace {

CLI::Option* declare(CLI::App& app, const Option& option, Arguments& arguments) {
  const auto store = [&](const CLI::results_t& texts) {
    arguments.given.push_back(option.name);
    if (texts.size() > 1 && option.times != Option::repeatable) {
      throw UsageError(option.name + " is given more than once");
    }
    for (const std::string& text : texts) {
      // An unset variable in a script must not pass for a default.
      if (text.empty() && option.name != "--missing") {
        throw UsageError(option.name + " is empty");
      }
      as_usage([&] { option.store(arguments, text); }, option.name + ": ");
    }
    return true;
  };
  return app.add_option(option.name, CLI::callback_t(store))->take_all();
}

void declare(CLI::App& app, const Command& command, Arguments& arguments) {
  CLI::App& sub = *app.add_subcommand(command.name);
  sub.preparse_callback([&](std::size_t) { arguments.run = command.run; });
  for (const Option& operand : command.operands) {
    CLI::Option* added =
        declare(sub, operand, arguments)->required(operand.times != Option::optional);
    if (operand.times == Option::repeatable) {
      added->expected(1, -1)->allow_extra_args();
    }
  }
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) {
      if (option.value.empty()) {
        const auto store = [&] {
          arguments.given.push_back(option.name);
          option.store(arguments, {});
        };
        sub.add_flag_callback(option.name, store);
      } else {
        declare(sub, option, arguments);
      }
    }
  }
}

/// Such as "fit and rank"; empty if no command has the option.
std::string commands_with(const CLI::App& app, const std::string& option) {
  const auto found = app.get_subcommands(
      [&](const CLI::App* command) { return command->get_option_no_throw(option) != nullptr; });
  std::string names;
  for (const CLI::App* command : found) {
    names += (names.empty() ? "" : command == found.back() ? " and " : ", ") + command->get_name();
  }
  return names;
}

/// CLI11 lists unexpected arguments backwards, with the values that follow them.
std::string unexpected(const CLI::App& app) {
  const std::vector<std::string> extra = app.remaining(true);
  const auto option = std::ranges::find_if(
      extra, [](const std::string& word) { return word.size() > 1 && word.starts_with('-'); });
  if (option != extra.end()) {
    const std::string name = option->substr(0, option->find('='));
    const std::string others = commands_with(app, name);
    return "there is no option " + name + " here" +
           (others.empty() ? "" : ": it is for " + others) +
           (name == "--by" ? "; choose one group with --where NAME=TEXT" : "");
  }
  return app.get_subcommands().empty() ? "there is no command '" + extra.at(0) + "'"
                                       : "'" + extra.at(0) + "' is one argument too many";
}

/// The arguments in reverse, as CLI11 takes them. It would give an option the next one as its
/// value, even after `--option=`, which here has an empty value.
std::vector<std::string> words_for(const Command* command, std::span<const char* const> given) {
  const auto takes_value = [&](std::string_view word) {
    const auto is_it = [&](const Option& option) {
      return option.name == word && !option.value.empty();
    };
    return command != nullptr &&
           std::ranges::any_of(command->groups, [&](const OptionGroup& group) {
             return std::ranges::any_of(group.options, is_it);
           });
  };
  std::vector<std::string> words;
  bool awaited = false;
  bool only_operands = false;
  for (const std::string_view word : given) {
    if (awaited && (word == "-h" ||
                    (word.starts_with("--") && word.size() > 2 && table::is_letter(word[2])))) {
      throw UsageError(
          fmt::format("{0} needs a value, and {1} is an option; if it is the value, write {0}={1}",
                      words.back(), word));
    }
    only_operands = only_operands || (!awaited && word == "--");
    const bool may_be_option = !awaited && !only_operands;
    awaited = may_be_option && takes_value(word);
    if (const auto name = word.substr(0, word.size() - 1);
        may_be_option && word.ends_with('=') && takes_value(name)) {
      words.insert(words.end(), {std::string(name), ""});
    } else {
      words.emplace_back(word);
    }
  }
  return {words.rbegin(), words.rend()};
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char c) {
    return table::is_letter(c) ||
           std::string_view("0123456789_-+=.,:/@%").find(c) != std::string_view::npos;
  };
  return !word.empty() && std::ranges::all_of(word, is_plain)
             ? word
             : "'" + CLI::detail::find_and_replace(word, "'", R"('\'')") + "'";
}

}  // namespace

Arguments parse_arguments(const std::vector<Command>& commands, int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App app("", "wasserfit");
  app.set_version_flag("--version", "wasserfit " + std::string(version()));
  for (const Command& command : commands) {
    declare(app, command, arguments);
  }
  app.require_subcommand(0, 1);

  const auto misuse = [&](const std::string& message) {
    const auto chosen = app.get_subcommands();
    return UsageError(message + "; see 'wasserfit " +
                      (chosen.empty() ? "" : chosen[0]->get_name() + " ") + "--help'");
  };
  try {
    const std::span given(argv + std::min(argc, 1), argv + argc);
    arguments.cover.command = "wasserfit";
    for (const char* word : given) {
      arguments.cover.command += " " + shell_word(word);
    }
    const auto command = std::ranges::find(commands, given.empty() ? "" : given[0], &Command::name);
    app.parse(words_for(command != commands.end() ? &*command : nullptr, given));
  } catch (const CLI::CallForHelp&) {
    const auto chosen = app.get_subcommands();
    print(chosen.empty()
              ? help_of(commands)
              : help_of(*std::ranges::find(commands, chosen[0]->get_name(), &Command::name)));
    return {};
  } catch (const CLI::CallForVersion& request) {
    print(std::string(request.what()) + "\n");
    return {};
  } catch (const CLI::ExtrasError&) {
    throw misuse(unexpected(app));
  } catch (const CLI::ParseError& error) {
    throw misuse(error.what());
  }
  if (arguments.run == nullptr) {
    throw misuse("name a command, such as fit, rank or compare");
  }
  if (arguments.has("--counts")) {
    arguments.refuse({"--weights"}, "and --counts exclude each other");
  }
  arguments.cover.seed = arguments.inference.seed;
  arguments.table.threads = arguments.threads == 0 ? usable_cores() : arguments.threads;
  return arguments;
}

}  // namespace wasserfit::cli
