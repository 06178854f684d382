#pragma once

#include <optional>
#include <vector>

#include "estimation/shape_space.hpp"
#include "families/definition.hpp"
#include "observations/observations.hpp"
#include "wasserfit/fit.hpp"

namespace wasserfit::detail {

/// What is to be fitted, once the options are checked and applied.
struct Problem {
  /// Throws unless the sample has two distinct values inside the window.
  Problem(const Sample& values, const Model& fitted, const FitOptions& options,
          const Execution& how);

  /// All the data, and those to which the model is fitted: without `zeros`, and as logarithms if
  /// the options ask for them.
  const Observations& all;
  const Observations& sample;
  const Model& model;
  const Execution& execution;
  Window window;
  /// The sample's, inside the window.
  Moments moments;
  FixedValues fixed;
  /// The values of all the parameters in a Wasserstein fit, if it is known already.
  Vector nearest = {};

  Support support;
  /// The share of the data that `zeros` sets apart.
  std::optional<double> zero_share;
  /// Whether `sample` holds logarithms.
  bool log;

  /// Where to look for the shapes if the moments up to `order` must be finite.
  ShapeSpace space(double order) const { return {*model.definition(), fixed, {order, window}}; }

  /// The rest serve families only.
  const FamilyDefinition& family() const { return *family_of(model); }
  std::size_t shapes() const { return fixed.size() - 2; }
  const std::optional<double>& fixed_loc() const { return fixed[shapes()]; }
  const std::optional<double>& fixed_scale() const { return fixed[shapes() + 1]; }
};

/// Throws unless the shares are allowed.
Window window_of(Trim trim);

FixedValues fixed_values(const Model& model, const Params& fixed);

/// `Problem::space`, where there are no data yet.
inline ShapeSpace space_of(const Model& model, const FitOptions& options, double order = 0) {
  return {
      *model.definition(), fixed_values(model, options.fixed), {order, window_of(options.trim)}};
}

}  // namespace wasserfit::detail
