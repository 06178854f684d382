#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wasserfit/inference.hpp"

namespace wasserfit {

struct RankOptions {
  /// Empty means the built-in families, and for positive data the named forms too. One that never
  /// has a variance needs `trim`, or `Method::efficient`.
  std::vector<Family> families = {};
  /// A fixed parameter applies to each family that has it.
  FitOptions fit = {};
  /// The pool has the draws of many families, so each needs fewer than a single fit.
  InferenceOptions inference = {.draws = 1999};
};

struct Candidate {
  Family family;
  /// Both empty if the family could not be fitted; `error` then says why.
  std::optional<Fit> fit = {};
  std::optional<Inference> inference = {};
  std::string error = {};
};

/// From the pooled draws of the families that pass the test and allow only possible values.
/// Those with two free shapes join only if no other does. An interval also holds that of the
/// weightiest family.
struct AcrossFamilies {
  /// In proportion to the p-values, or under likelihood to exp(-AIC / 2); greatest first. They add
  /// up to 1.
  Named<double> weights = {};
  /// As in an `Inference`. Each `estimate` is the weighted median of the families' own.
  std::vector<QuantileEstimate> quantiles = {};
  std::vector<ProbabilityEstimate> probabilities = {};
  /// Whether to quote them, in a sentence.
  std::string advice = {};
};

struct Ranking {
  /// Closest first, or under likelihood the least AIC first; and those that could not be fitted
  /// last.
  std::vector<Candidate> fits;
  std::optional<std::string> recommended;
  /// Why that family, or why none.
  std::string reason;
  /// The simplest of the possible fits that lie about as near as any. Empty if none could be
  /// fitted.
  std::optional<std::string> closest = {};
  /// The figures to quote. Empty if no family is recommended.
  std::optional<AcrossFamilies> across_families = {};
};

/// The same without the corrected distributions, which a record would otherwise work out.
Ranking without_distributions(Ranking ranking);

/// Throws if the options are wrong, or suit none of the families, whatever the data.
void check_options(const RankOptions& options);

Ranking rank(const Sample& sample, const RankOptions& options = {},
             const Execution& execution = {});

}  // namespace wasserfit
