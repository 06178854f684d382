#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wasserfit/inference.hpp"

namespace wasserfit {

struct RankOptions {
  /// Empty means the built-in families; one that never has a variance needs `trim`.
  std::vector<Family> families = {};
  /// A fixed parameter applies to each family that has it.
  FitOptions fit = {};
  InferenceOptions inference = {};
};

struct Candidate {
  Family family;
  /// Both empty if the family could not be fitted; `error` then says why.
  std::optional<Fit> fit = {};
  std::optional<Inference> inference = {};
  std::string error = {};
};

struct Ranking {
  /// Closest first, and those that could not be fitted last.
  std::vector<Candidate> fits;
  std::optional<std::string> recommended;
  /// Why that family, or why none.
  std::string reason;
};

/// The same without the corrected distributions, which a record would otherwise work out.
Ranking without_distributions(Ranking ranking);

/// Throws if the options are wrong, or suit none of the families, whatever the data.
void check_options(const RankOptions& options);

Ranking rank(const Sample& sample, const RankOptions& options = {},
             const Execution& execution = {});

}  // namespace wasserfit
