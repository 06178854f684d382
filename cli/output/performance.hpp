#pragma once

#include <array>

#include "wasserfit/study.hpp"

namespace wasserfit::cli {

/// A member of `Performance`, with its names in JSON or CSV and in text.
struct Measure {
  std::optional<double> Performance::* member;
  const char* key;
  const char* title;
  bool share = false;
};

inline constexpr auto measures = std::to_array<Measure>({
    {&Performance::truth, "truth", "truth"},
    {&Performance::bias, "bias", "bias"},
    {&Performance::rmse, "rmse", "rmse"},
    {&Performance::n_variance, "n_variance", "n*var"},
    {&Performance::theory, "theory", "theory"},
    {&Performance::cramer_rao, "cramer_rao", "Cramer-Rao"},
    {&Performance::below, "below", "below", true},
    {&Performance::corrected_below, "corrected_below", "corr. below", true},
    {&Performance::coverage, "coverage", "coverage", true},
});

}  // namespace wasserfit::cli
