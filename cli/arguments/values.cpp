#include "arguments/values.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "table/number.hpp"
#include "table/text.hpp"

namespace wasserfit::cli {
namespace {

template <class Number>
std::optional<Number> read_all(std::string_view text) {
  Number value = 0;
  const auto [end, error] = [&] {
    // Apple's standard library long had no from_chars for real numbers.
    if constexpr (std::integral<Number>) {
      return std::from_chars(text.data(), text.data() + text.size(), value);
    } else {
      return fast_float::from_chars(text.data(), text.data() + text.size(), value);
    }
  }();
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

}  // namespace

std::vector<std::string_view> parse_list(std::string_view text) {
  std::vector<std::string_view> items;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t comma = std::min(text.find(',', start), text.size());
    const std::string_view item = text.substr(start, comma - start);
    const std::size_t first = item.find_first_not_of(' ');
    if (first == std::string_view::npos) {
      throw Error(fmt::format("the list '{}' has an empty item", text));
    }
    items.push_back(item.substr(first, item.find_last_not_of(' ') + 1 - first));
    start = comma + 1;
  }
  return items;
}

double parse_real(std::string_view text) {
  const auto value = read_all<double>(text);
  if (!value || !std::isfinite(*value)) {
    throw Error(fmt::format("'{}' is not a number such as 0.95 or 100{}", text,
                            resembles_one_number(text) ? "; write it without a comma" : ""));
  }
  return *value;
}

bool resembles_one_number(std::string_view text) {
  return text.find(',') != std::string_view::npos && text.find(' ') == std::string_view::npos &&
         table::spell(text).has_value();
}

std::vector<double> parse_reals(std::string_view text) {
  std::vector<double> values;
  for (const std::string_view item : parse_list(text)) {
    if (!values.empty() && item.size() > 1 && item[0] == '0' && table::is_digit(item[1])) {
      throw Error(fmt::format(
          "a comma separates values, so '{}' is not one number; write a number as 480000 or 0.05",
          text));
    }
    values.push_back(parse_real(item));
  }
  return values;
}

std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most) {
  auto value = read_all<std::uint64_t>(text);
  if (!value) {
    const auto real = read_all<double>(text);
    if (!real || *real != std::floor(*real)) {
      throw Error(fmt::format("'{}' is not a whole number", text));
    }
    if (*real >= 0 && *real < 0x1p64) {
      value = static_cast<std::uint64_t>(*real);
    }
  }
  if (!value || *value < least || *value > most) {
    throw Error(fmt::format("{} is not between {} and {}", text, least, most));
  }
  return *value;
}

std::pair<double, double> parse_pair(std::string_view text, std::string_view meaning) {
  const auto values = parse_reals(text);
  if (values.size() != 2) {
    throw Error(fmt::format("give {}", meaning));
  }
  return {values[0], values[1]};
}

std::array<double, 2> parse_range(std::string_view text) {
  constexpr double open = std::numeric_limits<double>::infinity();
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) {
    throw Error("give the low and the high end, as in 2,50; an open side is empty or inf");
  }
  const std::string_view low = table::trim(text.substr(0, comma));
  const std::string_view high = table::trim(text.substr(comma + 1));
  const bool open_below = low.empty() || read_all<double>(low) == -open;
  const bool open_above = high.empty() || read_all<double>(high) == open;
  if (open_below || open_above) {
    return {open_below ? -open : parse_real(low), open_above ? open : parse_real(high)};
  }
  const auto [first, second] = parse_pair(text, "the low and the high end, as in 2,50");
  return {first, second};
}

Format parse_format(std::string_view text) {
  if (text != "text" && text != "json" && text != "csv") {
    throw Error(fmt::format("'{}' is not one of text, json and csv", text));
  }
  return text == "text" ? Format::text : text == "json" ? Format::json : Format::csv;
}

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
  if (equals == 0 || text.starts_with("!=") || equals == std::string_view::npos) {
    throw Error("give a column and the text of its cell, as in station=01515000");
  }
  const bool equal = text[equals - 1] != '!';
  return {std::string(text.substr(0, equals - (equal ? 0 : 1))),
          std::string(table::trim(text.substr(equals + 1))), equal};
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

void add_fixed(std::string_view text, Params& fixed) {
  for (const auto& [name, value] : parse_params(text)) {
    if (fixed.contains(name)) {
      throw Error(name + " is given twice");
    }
    fixed.set(name, value);
  }
}

}  // namespace wasserfit::cli
