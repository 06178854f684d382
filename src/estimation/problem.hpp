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
  /// Throws unless the sample has two distinct values inside the window; or, if it is not complete,
  /// one that is bounded on both sides.
  Problem(const Observations& values, const Model& fitted, const FitOptions& options,
          const Execution& how);

  /// All the data, and those to which the model is fitted: without `zeros`, and as logarithms if
  /// the options ask for them.
  const Observations& all;
  const Observations& sample;
  const Model& model;
  const Execution& execution;
  /// What `trim` leaves, or else what the data identify.
  Window window;
  /// The sample's, inside the window. If it has only one value there, `sd` is some other unit.
  Moments moments;
  FixedValues fixed;
  /// The values of all the parameters in a Wasserstein fit, if it is known already.
  Vector nearest = {};
  /// Null, unless they take the place of the sample's own.
  std::shared_ptr<const Marks> weighted_marks = {};

  Support support;
  /// The share of the data that `zeros` sets apart.
  std::optional<double> zero_share;
  /// Whether `sample` holds logarithms.
  bool log;

  /// Where to look for the shapes if the moments up to `order` must be finite.
  ShapeSpace space(double order) const { return {*model.definition(), fixed, {order, window}}; }
  std::shared_ptr<const Marks> marks() const {
    return weighted_marks ? weighted_marks : sample.marks(window);
  }

  /// The rest serve families only.
  const FamilyDefinition& family() const { return *family_of(model); }
  std::size_t shapes() const { return fixed.size() - 2; }
  const std::optional<double>& fixed_loc() const { return fixed[shapes()]; }
  const std::optional<double>& fixed_scale() const { return fixed[shapes() + 1]; }
};

/// The probabilities of the law at which a value could have joined the sample, and the law of those
/// values.
Window seen_part(const Observations& sample, const Law& law);
LawPointer as_seen(const Observations& sample, const LawPointer& law);

/// Throws unless the shares are allowed.
Window window_of(Trim trim);

FixedValues fixed_values(const Model& model, const Params& fixed);

/// `Problem::space`, where there are no data yet.
inline ShapeSpace space_of(const Model& model, const FitOptions& options, double order = 0) {
  return {
      *model.definition(), fixed_values(model, options.fixed), {order, window_of(options.trim)}};
}

}  // namespace wasserfit::detail
