#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "wasserfit/error.hpp"

// Text is bytes here: nothing depends on a locale or an encoding.
namespace wasserfit::cli::table {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_blank(char c) { return c == ' ' || c == '\t'; }
inline char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
inline bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }

inline bool contains_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

inline bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

inline bool equal_in_any_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

/// Whether a cell is one of the words, in any letter case and perhaps with a colon.
inline bool is_one_of(std::string_view cell, std::span<const std::string_view> words) {
  if (cell.ends_with(':')) {
    cell.remove_suffix(1);
  }
  return std::ranges::any_of(words, [&](auto word) { return equal_in_any_case(cell, word); });
}

inline std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_blank(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

/// The user's text for a message: quoted, short, and without control characters.
inline std::string shown(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string result(text.substr(0, longest));
  std::ranges::replace_if(result, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return "'" + result + (text.size() > longest ? "...'" : "'");
}

/// "1 row", "2 rows".
inline std::string counted(std::uint64_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

inline std::string at_line(const std::string& file, std::uint64_t line, const std::string& text) {
  return file + ", line " + std::to_string(line) + ": " + text;
}

[[noreturn]] inline void fail(const std::string& file, std::uint64_t line,
                              const std::string& cause) {
  throw Error(at_line(file, line, cause));
}

}  // namespace wasserfit::cli::table
