#include "families/builtin/shared.hpp"

namespace wasserfit::detail {

FamilyDefinition glo_family() {
  return {.name = "glo",
          .description = "Hosking's generalised logistic; xi > 0 is a heavy upper tail",
          .shapes = {{.name = "xi", .domain = {-20, 20}, .range = {-3, 3}, .gain = 2}},
          .standard = [](Shapes shapes) { return kappa_law(shapes[0], -1); },
          .tails = [](Shapes shapes) { return TailIndices{-shapes[0], shapes[0]}; }};
}

}  // namespace wasserfit::detail
