#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wasserfit/error.hpp"

// Text is bytes here: nothing depends on a locale or an encoding.
namespace wasserfit::cli::table {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_blank(char c) { return c == ' ' || c == '\t'; }
inline char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
inline bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }

inline bool contains_any(std::string_view text, std::string_view characters) {
  return std::ranges::find_first_of(text, characters) != text.end();
}

inline bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

inline bool equal_in_any_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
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

inline std::vector<std::string_view> split_list(std::string_view list) {
  std::vector<std::string_view> items;
  for (std::size_t start = 0; start <= list.size(); start += items.back().size() + 1) {
    items.push_back(list.substr(start, list.find(',', start) - start));
  }
  return items;
}

/// Appends a cell, in quotes if `always` or if it could not be read back without them.
inline void append_cell(std::string& out, std::string_view cell, char separator,
                        bool always = false) {
  const auto special = [&](char c) { return c == separator || c == '"' || c == '\n' || c == '\t'; };
  if (!always && std::ranges::none_of(cell, special)) {
    out += cell;
    return;
  }
  out += '"';
  for (const char c : cell) {
    out.append(c == '"' ? 2 : 1, c);
  }
  out += '"';
}

/// The user's text for a message: quoted, short, and without control characters.
inline std::string shown(std::string_view text, std::size_t longest = 60) {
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
