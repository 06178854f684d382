#pragma once

#include "output/fit_text.hpp"

// The words and digits of a ranking's record, which the terminal and the HTML report share.

namespace wasserfit::cli {

/// The record of the `leading` fit with the figures across families in place of its own, so that
/// whatever shows a fit shows those. Null if there are none.
Record across_as_fit(const Record& ranking, const Record& leading);

/// A fit's weight in the pool, or "-".
Column weight_column(const Record& ranking);

/// One screen: the figures across families, the recommendation, and the contenders.
std::string rank_text(const Record& ranking, const Record& leading, const Origin& origin,
                      const RankOptions& options, bool life_study);

}  // namespace wasserfit::cli
