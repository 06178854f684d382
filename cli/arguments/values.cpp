#include "arguments/values.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace wasserfit::cli {
namespace {

template <class Number>
std::optional<Number> read_all(std::string_view text) {
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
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
    throw Error(fmt::format("'{}' is not a number such as 0.95 or 100", text));
  }
  return *value;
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

Trim parse_trim(std::string_view text) {
  const auto items = parse_list(text);
  if (items.size() != 2) {
    throw Error("give the shares to cut from the low and the high end, as in 0,0.02");
  }
  return {parse_real(items[0]), parse_real(items[1])};
}

Format parse_format(std::string_view text) {
  if (text != "text" && text != "json" && text != "csv") {
    throw Error(fmt::format("'{}' is not one of text, json and csv", text));
  }
  return text == "text" ? Format::text : text == "json" ? Format::json : Format::csv;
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
