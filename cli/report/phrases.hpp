#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/origin.hpp"

// What the pages share. Each returns markup, in the words and digits of the terminal's output.
namespace wasserfit::cli::phrase {

std::string capitalised(std::string text);
/// Figures as the terminal shows them, with a sign for infinity and nothing for what is absent.
std::string figures(std::string text);
std::string number(double value, double resolution = 0);
/// The outcome of a result's test in a sentence, or nothing.
std::string test(std::string_view hypothesis, const Record& result);
/// A message, with a capital and a full stop.
std::string sentence(std::string text);
/// A section with a result's notes, or nothing.
std::string notes(const Record& result);

/// What to call the values: their column, or else their source.
std::string name(const Origin& origin);
/// For an axis, which has little room: such as "peak (m³/s)".
std::string axis(std::string_view column, std::string_view unit);
std::string axis(const Origin& origin, std::string_view unit);
/// A result's warnings, or nothing.
std::string warnings(const Record& result);
/// How many values a result rests on, and where they came from.
std::vector<std::string> counts(const Origin& origin, std::uint64_t n, std::uint64_t censored);
/// A model's title, to begin a heading.
std::string heading(const Model& model, bool log);

}  // namespace wasserfit::cli::phrase
