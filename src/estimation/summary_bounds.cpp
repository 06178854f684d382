#include "estimation/summary_bounds.hpp"

#include "numerics/text.hpp"

namespace wasserfit::detail {

void add_summary_bounds(const Problem& /*problem*/, Fit& /*fit*/) {
  fail("summaries cannot be fitted");
}

}  // namespace wasserfit::detail
