#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "io/origin.hpp"
#include "wasserfit/inference.hpp"

namespace wasserfit::cli {

/// One fit as it is printed, whether it stands alone, in a ranking or among groups. Its messages
/// name options as flags.
struct Record {
  std::optional<std::string> group = {};
  std::string family = {};
  FitOptions options = {};
  /// Empty for a summary.
  std::string column = {};
  std::uint64_t n = 0;
  std::uint64_t missing = 0;
  /// Why there is no fit. If it is set, all that follows is not.
  std::string error = {};

  Inference inference = {};
  double distance = 0;
  double unexplained = 0;
  std::uint64_t excluded = 0;
  std::vector<Warning> warnings = {};
  std::optional<std::array<double, 2>> sd_bounds = {};
  std::optional<double> summary_distance = {};

  void set_findings(Inference found, std::vector<Warning> doubts);
  std::vector<std::string> warning_codes() const;
};

Record record_of(const Origin& origin, const Fit& fit, const Inference& inference);

/// Writes the warnings and the notes to standard error.
void tell_doubts(const Record& record);

}  // namespace wasserfit::cli
