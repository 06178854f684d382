#include "families/builtin/shared.hpp"

namespace wasserfit::detail {

FamilyDefinition gumbel_min_family() {
  return {.name = "gumbel_min",
          .scipy_name = "gumbel_l",
          .description = "minima: gumbel mirrored",
          .standard = always(affine(gev_law(0), 0, -1))};
}

}  // namespace wasserfit::detail
