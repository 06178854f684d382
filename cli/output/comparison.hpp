#pragma once

#include <array>
#include <cmath>
#include <string>
#include <vector>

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
       "of the test of this distance, which listens to the tails"},
      {"summary", number_text(comparison["summary_distance"].number()),
       "the most by which the values' own distance can differ"}};
  std::erase_if(rows, [](const auto& row) { return row[1] == "-"; });
  return rows;
}

/// The differences of quantiles as a header and rows; empty if none was asked for.
inline std::vector<std::vector<std::string>> quantile_rows_of(const Record& comparison) {
  const std::string interval = exact_percent_text(comparison["level"].number()) + " interval";
  std::vector<std::vector<std::string>> rows;
  for (const Record& difference : comparison["quantile_differences"].list()) {
    const Record& ratio = difference["ratio"];
    if (rows.empty()) {
      rows.push_back({"quantile", "A", "B", "B - A", interval});
      if (!ratio.is_null()) {
        rows[0].insert(rows[0].end(), {"B / A", interval});
      }
    }
    const auto resolution_of = [](const Record& estimate, double least) {
      const double width = estimate["upper"].number() - estimate["lower"].number();
      return std::isfinite(width) && width > 0 ? width / 2 : least;
    };
    const double detail = resolution_of(difference, std::abs(difference["estimate"].number()) / 10);
    std::vector row{exact_text(difference["probability"].number()),
                    number_text(difference["a"].number(), detail),
                    number_text(difference["b"].number(), detail)};
    const auto add = [&](const Record& estimate, double resolution) {
      const auto shown = [&](const char* name) {
        return number_text(estimate[name].number(), resolution);
      };
      row.push_back(shown("estimate"));
      row.push_back(estimate["lower"].is_null() ? "-" : shown("lower") + " to " + shown("upper"));
    };
    add(difference, detail);
    if (!ratio.is_null()) {
      add(ratio, resolution_of(ratio, 0));
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace wasserfit::cli
