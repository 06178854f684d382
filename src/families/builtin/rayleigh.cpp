#include "families/builtin/shared.hpp"

namespace wasserfit::detail {

FamilyDefinition rayleigh_family() {
  return {.name = "rayleigh",
          .scipy_name = "rayleigh",
          .description = "weibull with c = 2, scaled by sqrt(2)",
          .standard = always(affine(weibull_law(2), 0, std::numbers::sqrt2)),
          .tails = [](Shapes) { return TailIndices{-0.5, 0}; }};
}

}  // namespace wasserfit::detail
