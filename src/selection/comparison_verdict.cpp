#include "selection/verdict.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit::detail {

Verdict verdict_of(const Comparison& comparison) {
  Verdict verdict = verdict_of(comparison.rank_p_value);
  const std::optional<bool> by_distance = verdict_of(comparison.p_value).rejected;
  if (verdict.rejected == true && by_distance == false) {
    verdict.advice.emplace_back(
        "Trust the test of the ranks: a few large values can hide a change from that of the "
        "distance.");
  } else if (verdict.rejected == false && by_distance == true) {
    verdict.advice.emplace_back(
        "Only the test of the distance rejects, which hints at a change in the spread or a tail; "
        "`quantiles` can show where.");
  }
  if (comparison.log) {
    verdict.units = {"The figures describe the natural logarithms."};
  }
  return verdict;
}

}  // namespace wasserfit::detail
