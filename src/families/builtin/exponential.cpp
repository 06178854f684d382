#include "families/builtin/shared.hpp"

namespace wasserfit::detail {

FamilyDefinition exponential_family() {
  return {.name = "exponential",
          .scipy_name = "expon",
          .description = "waiting times above loc",
          .standard = always(gpd_law(0))};
}

}  // namespace wasserfit::detail
