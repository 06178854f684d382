#include "families/builtin/shared.hpp"

namespace wasserfit::detail {

// Below h = -1 the family folds back over skewness and kurtosis that it has above, so a search
// stops there.
FamilyDefinition kappa_family() {
  return {.name = "kappa",
          .scipy_name = "kappa4",
          .description = "Hosking's kappa: glo at h = -1, gev at 0, gpd at 1",
          .shapes =
              {{.name = "xi", .domain = {-10, 10}, .range = {-3, 3}, .gain = 2, .scipy = {"k", -1}},
               {.name = "h", .domain = {-10, 10}, .range = {-1, 5}, .lower_limit = {"glo", false}}},
          .standard = [](Shapes shapes) { return kappa_law(shapes[0], shapes[1]); },
          .tails =
              [](Shapes shapes) {
                const double xi = shapes[0];
                const double h = shapes[1];
                return TailIndices{h < 0 ? h * xi : -h, xi};
              }};
}

}  // namespace wasserfit::detail
