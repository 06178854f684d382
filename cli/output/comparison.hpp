#pragma once

#include <array>
#include <string>

#include "text/text.hpp"

// The words of a comparison's record, which the terminal and the HTML report share.

namespace wasserfit::cli {

/// One of the three that a squared distance is made of.
struct Part {
  std::string name;
  std::string meaning;
  double square = 0;
  /// NaN if the distance is 0 or infinite.
  double share = 0;
};

inline std::array<Part, 3> parts_of(const Record& comparison) {
  const auto part = [&](const std::string& name, const char* meaning) {
    return Part{name, meaning, comparison[name + "_squared"].number(),
                comparison[name + "_share"].number()};
  };
  return {part("location", "a shift"), part("scale", "a change of spread"),
          part("shape", "a change of shape")};
}

/// Each other figure that it has: a label, the figure, and its meaning.
inline std::vector<std::array<std::string, 3>> other_figures_of(const Record& comparison) {
  std::vector<std::array<std::string, 3>> rows{
      {"w1", number_text(comparison["w1"].number()), "the mean move of a value"},
      {"p-value", p_value_text(comparison["p_value"].number()),
       "of the test that both come from one population"},
      {"summary", number_text(comparison["summary_distance"].number()),
       "the most by which the values' own distance can differ"}};
  std::erase_if(rows, [](const auto& row) { return row[1] == "-"; });
  return rows;
}

}  // namespace wasserfit::cli
