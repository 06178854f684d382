#include "table/options.hpp"

#include <array>
#include <utility>

#include "table/text.hpp"

namespace wasserfit::cli {

char parse_separator(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, char>, 6> words = {{{"comma", ','},
                                                                       {"semicolon", ';'},
                                                                       {"tab", '\t'},
                                                                       {"\\t", '\t'},
                                                                       {"bar", '|'},
                                                                       {"space", ' '}}};
  for (const auto& [word, separator] : words) {
    if (table::equal_in_any_case(text, word)) {
      return separator;
    }
  }
  // The marks that are left out can be part of a number, or start a quote or a comment.
  if (text.size() == 1 && table::contains_any(text, ",;|\t :!$%&*/=?@\\^_~")) {
    return text.front();
  }
  throw Error("--separator cannot be " + table::shown(text) +
              ": give comma, semicolon, tab, bar, space or a mark such as ':'");
}

Condition parse_condition(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string_view::npos) {
    throw Error("give a column and the text of its cell, as in station=01515000");
  }
  return {std::string(text.substr(0, equals)), std::string(table::trim(text.substr(equals + 1)))};
}

char parse_decimal(std::string_view text) {
  if (text == "." || table::equal_in_any_case(text, "point")) {
    return '.';
  }
  if (text == "," || table::equal_in_any_case(text, "comma")) {
    return ',';
  }
  throw Error("--decimal cannot be " + table::shown(text) + ": give point or comma");
}

}  // namespace wasserfit::cli
