#include "arguments/arguments.hpp"

#include <algorithm>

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

void Arguments::refuse_reading(std::string_view why) const {
  refuse({"--column", "--counts", "--weights", "--missing", "--separator", "--decimal", "--skip"},
         why);
}

void Arguments::check_inference() const {
  as_usage([&] { check_options(inference); });
  if (fit.method != Method::wasserstein) {
    const char* const why = "needs --method wasserstein: the others give plain estimates only";
    refuse({"--level", "--robust", "--seed"}, why);
    if (inference.draws > 0) {
      refuse({"--draws"}, why);
    }
  }
  if (inference.draws == 0) {
    refuse({"--level", "--seed"},
           has("--draws")
               ? "has no effect with --draws 0, which simulates nothing"
               : "has no effect here: --by simulates nothing unless you add --draws 999");
  }
}

}  // namespace wasserfit::cli
