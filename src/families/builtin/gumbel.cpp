#include "families/builtin/shared.hpp"

namespace wasserfit::detail {

FamilyDefinition gumbel_family() {
  return {.name = "gumbel",
          .scipy_name = "gumbel_r",
          .description = "maxima: gev with xi = 0",
          .standard = always(gev_law(0))};
}

}  // namespace wasserfit::detail
