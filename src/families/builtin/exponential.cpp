#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

std::optional<LocScale> likeliest_exponential(const Observations& sample,
                                              const FixedLocScale& fixed) {
  const double loc = fixed.loc.value_or(sample.values().front());
  return {{loc, fixed.scale.value_or(sample.moments({}).mean_less(loc))}};
}

}  // namespace

FamilyDefinition exponential_family() {
  return {.name = "exponential",
          .scipy_name = "expon",
          .description = "waiting times above loc",
          .standard = always(gpd_law(0)),
          .tails = [](Shapes) { return TailIndices{-1, 0}; },
          .likeliest = likeliest_exponential};
}

}  // namespace wasserfit::detail
