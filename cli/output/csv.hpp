#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "output/record.hpp"

namespace wasserfit::cli {

/// Quoted where needed. What a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_text(std::string_view text);
/// As short as reads back exactly; empty for what does not exist.
std::string csv_number(const std::optional<double>& value);
/// Cells that the two functions above made, as one line.
std::string csv_line(const std::vector<std::string>& cells);

/// The layout of a table with a row for each fit.
struct FitColumns {
  /// Every parameter that some row has.
  std::vector<std::string> params;
  InferenceOptions inference;
  bool group = false;
  bool summary = false;

  std::vector<std::string> header() const;
  std::vector<std::string> row(const Record& record) const;
};

std::vector<std::string> parameter_names(const Model& model);

}  // namespace wasserfit::cli
