#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "wasserfit/extremes.hpp"

namespace wasserfit::cli {

/// A column that says whether each value is exact, or only a bound.
struct FlagColumn {
  std::string option;
  std::string column;
  bool true_if_open = true;
  /// Whether the true value then lies above the one given.
  bool above = true;
};

/// What the rows of a table say beside their values. An empty name is a column that is not used.
struct RowOptions {
  std::optional<FlagColumn> flag = {};
  std::string lower = {};
  std::string upper = {};
  std::string entry = {};
  Limits limits = {};

  std::string time = {};
  TimeReader time_reader = TimeReader();
  ExtremesOptions extremes = {};

  bool takes_extremes() const { return extremes.block || extremes.threshold; }
};

/// The options that set them, in the order of the help.
inline constexpr auto incomplete_options = std::to_array<std::string_view>(
    {"--censored", "--failed", "--nondetect", "--lower", "--upper", "--censor-below",
     "--censor-above", "--also-below", "--truncated", "--entry"});
/// Those before --also-below say which of the rows are censored.
inline constexpr std::span censoring_options(incomplete_options.begin(),
                                             std::ranges::find(incomplete_options, "--also-below"));
inline constexpr auto dated_options =
    std::to_array<std::string_view>({"--time", "--time-format", "--block", "--year-start",
                                     "--min-coverage", "--window", "--threshold", "--separation"});

}  // namespace wasserfit::cli
