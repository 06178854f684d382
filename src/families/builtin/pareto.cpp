#include "families/builtin/shared.hpp"

namespace wasserfit::detail {

FamilyDefinition pareto_family() {
  return {
      .name = "pareto",
      .scipy_name = "pareto",
      .description = "a power law from loc + scale on; the classical one has loc = 0",
      .shapes = {{.name = "b",
                  .domain = {0.05, 1e7},
                  .range = {0.3, 1000},
                  .power = -1,
                  .gain = 2,
                  .upper_limit = {"exponential"}}},
      .standard = [](Shapes shapes) { return affine(gpd_law(1 / shapes[0]), 1, 1 / shapes[0]); },
      .tails = [](Shapes shapes) { return TailIndices{-1, 1 / shapes[0]}; }};
}

}  // namespace wasserfit::detail
