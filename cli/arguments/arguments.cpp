#include "arguments/arguments.hpp"

#include <algorithm>

#include "text/console.hpp"

namespace wasserfit::cli {

bool Arguments::has(std::string_view option) const {
  return std::ranges::find(given, option) != given.end();
}

void Arguments::refuse(std::initializer_list<std::string_view> options,
                       std::string_view why) const {
  for (const std::string_view option : options) {
    if (has(option)) {
      throw UsageError(std::string(option).append(" ").append(why));
    }
  }
}

void Arguments::ignore(std::initializer_list<std::string_view> options,
                       std::string_view why) const {
  for (const std::string_view option : options) {
    if (has(option)) {
      note(std::string(option).append(" ").append(why));
    }
  }
}

void Arguments::check_without_table(std::string_view why) const {
  refuse({"--where", "--keep", "--counts", "--weights", "--missing"}, why);
  ignore({"--column", "--separator", "--decimal", "--skip"}, why);
}

}  // namespace wasserfit::cli
