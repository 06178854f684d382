#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wasserfit/inference.hpp"

namespace wasserfit {
struct Comparison;
}

namespace wasserfit::detail {

/// A test rejects at a p-value of this or less.
inline constexpr double verdict_level = 0.05;

/// What a result means for its reader. Every output shows these words, and composes none.
struct Verdict {
  /// Both empty without a test. `test` is such as "not rejected at 5%".
  std::optional<bool> rejected = {};
  std::optional<std::string> test = {};
  /// The figure to quote: "corrected" or "estimate".
  std::string use = "estimate";
  /// Whether the test passes, and no warning undermines the corrected values.
  bool endorsed = false;
  /// Sentences: what to do, and for a fit of logarithms, which figures describe those.
  std::vector<std::string> advice = {};
  std::vector<std::string> units = {};
};

/// Of any test by its p-value alone.
Verdict verdict_of(const std::optional<double>& p_value);
/// By the test of the ranks.
Verdict verdict_of(const Comparison& comparison);
/// Unless `inferred`, `inference` holds only plain estimates, on which there is no advice.
Verdict verdict_of(const Fit& fit, const Inference& inference, bool inferred);

}  // namespace wasserfit::detail
