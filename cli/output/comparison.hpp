#pragma once

#include "wasserfit/geometry.hpp"

namespace wasserfit::cli {

/// The figures of a comparison, with their names in JSON and CSV.
inline Named<std::optional<double>> figures_of(const Comparison& comparison) {
  Named<std::optional<double>> figures = {{"distance", comparison.distance},
                                          {"location_squared", comparison.location_squared},
                                          {"scale_squared", comparison.scale_squared},
                                          {"shape_squared", comparison.shape_squared},
                                          {"w1", comparison.w1},
                                          {"p_value", comparison.p_value}};
  if (comparison.summary_distance) {
    figures.set("summary_distance", comparison.summary_distance);
  }
  return figures;
}

}  // namespace wasserfit::cli
