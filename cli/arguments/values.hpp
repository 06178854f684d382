#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "arguments/arguments.hpp"

// The text of one option as a value. Each function throws `Error` for what it cannot read.

namespace wasserfit::cli {

/// The parts between commas.
std::vector<std::string_view> parse_list(std::string_view text);

/// A finite number.
double parse_real(std::string_view text);

/// Numbers between commas. Throws for one number whose thousands are grouped, such as 480,000.
std::vector<double> parse_reals(std::string_view text);
/// Whether such a list could also be one number, as 480,500 and 0,5 could.
bool resembles_one_number(std::string_view text);

/// Such as 5000 or 1e4.
std::uint64_t parse_whole(std::string_view text, std::uint64_t least = 0,
                          std::uint64_t most = std::numeric_limits<std::uint64_t>::max());

/// Two numbers; `meaning` says which.
std::pair<double, double> parse_pair(std::string_view text, std::string_view meaning);
/// LOW,HIGH, where a side that is empty or infinite is open.
std::array<double, 2> parse_range(std::string_view text);
Format parse_format(std::string_view text);

/// A punctuation mark, `\t`, or one of the words comma, semicolon, tab, bar and space.
char parse_separator(std::string_view text);
/// `.`, `,`, point or comma.
char parse_decimal(std::string_view text);
/// NAME=TEXT or NAME!=TEXT, cut at its first `=`.
Condition parse_condition(std::string_view text);

/// Adds a list such as "loc=0,xi=0.1".
void add_fixed(std::string_view text, Params& fixed);

}  // namespace wasserfit::cli
