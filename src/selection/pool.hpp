#pragma once

#include "inference/draws.hpp"
#include "wasserfit/rank.hpp"

namespace wasserfit::detail {

/// A family in the pool.
struct PoolMember {
  const Candidate* candidate = nullptr;
  /// On any scale.
  double weight = 0;
  /// Null for a maximum-likelihood fit, whose profile serves instead.
  DrawsPointer draws = {};
};

/// There must be a member.
AcrossFamilies across_families(const Problem& shared, const InferenceOptions& options,
                               std::vector<PoolMember> members);

}  // namespace wasserfit::detail
