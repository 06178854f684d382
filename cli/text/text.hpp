#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wasserfit/record.hpp"

namespace wasserfit::cli {

/// Whether this byte of UTF-8 is the first of its character.
inline bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

/// With each control character but those in `kept`, and each byte that is not UTF-8, as \xNN.
std::string printable(std::string_view text, std::string_view kept = {});

/// A message of the library, with the options that it puts in backticks as flags.
std::string with_flags(std::string_view message);
/// The same for each message in a record.
Record with_flags(Record record);

/// With the digits to show a small part of `resolution`, such as a standard error; if that is 0,
/// with four significant digits. Whole digits are never rounded away. NaN is "-".
std::string number_text(double value, double resolution = 0);

/// To the nearest multiple of `step`, a power of ten no larger than the value.
std::string rounded_text(double value, double step);

/// A number that the user gave, as short as reads back.
std::string exact_text(double value);
/// A measured share, such as "1.2%", or "-".
std::string percent_text(double share);
/// A share that the user gave, such as "97.5%".
std::string exact_percent_text(double share);
std::string p_value_text(double p);
/// To two decimals, since only differences count; or "-".
std::string aic_text(double aic);

/// Such as "1 group" or "8 groups".
std::string counted(std::uint64_t count, std::string_view noun);
/// Such as "404 values (12 censored, 1 missing)".
std::string values_text(std::uint64_t n, std::uint64_t missing, std::uint64_t censored = 0);

/// Such as "xi=0.1, loc=0".
std::string params_text(const Record& params);

/// As lines of at most 90 bytes, broken at spaces.
std::string wrapped(std::string_view paragraph);

/// A line for each of a list.
std::string lines_text(const Record& sentences);

/// The items, with `separator` between them.
std::string joined(const std::vector<std::string>& items, std::string_view separator);

}  // namespace wasserfit::cli
