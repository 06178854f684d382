#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

#include "wasserfit/error.hpp"

namespace wasserfit::detail {

inline void append(std::string& text, std::string_view part) { text += part; }
inline void append(std::string& text, std::integral auto part) { text += std::to_string(part); }
inline void append(std::string& text, double part) {
  std::array<char, 32> digits{};
  char* const first = digits.data();
  text.append(first,
              std::to_chars(first, first + digits.size(), part, std::chars_format::general, 7).ptr);
}

/// Words and numbers as one message.
std::string join(const auto&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

[[noreturn]] void fail(const auto&... parts) { throw Error(join(parts...)); }

/// The `name` of each item, separated by commas.
std::string list_of(const auto& items, auto name) {
  std::string text;
  for (const auto& item : items) {
    text += join(text.empty() ? "" : ", ", name(item));
  }
  return text;
}

}  // namespace wasserfit::detail
