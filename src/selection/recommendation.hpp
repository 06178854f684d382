#pragma once

#include "inference/draws.hpp"
#include "wasserfit/rank.hpp"

namespace wasserfit::detail {

/// Fills in `closest`, `recommended`, `reason` and `across_families`. The candidates are still in
/// the order in which they were entered, which settles ties; `draws` has each one's, or null.
void recommend(const Problem& shared, const RankOptions& options,
               std::span<const DrawsPointer> draws, Ranking& ranking);

/// Whether every fit is by likelihood, so that AIC takes the place of the test.
bool is_by_aic(const Ranking& ranking);

}  // namespace wasserfit::detail
