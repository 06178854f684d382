#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"

// What the pages share. Each returns markup, in the words and digits of the terminal's output.
namespace wasserfit::cli::phrase {

/// As `number_text`, with a sign for infinity and a word for NaN.
std::string number(double value, double resolution = 0);
/// "(p = 0.438)", on one line.
std::string p_value(double p);
/// A message of the library, with a capital and a full stop.
std::string sentence(std::string_view message);
/// A section, or nothing if there are no messages.
std::string notes(const std::vector<std::string>& messages);

/// What to call the values: their column, or else their source.
std::string name(const Origin& origin);
/// The same for an axis, which has little room.
std::string unit(const Origin& origin);

}  // namespace wasserfit::cli::phrase
