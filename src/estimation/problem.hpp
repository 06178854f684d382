#pragma once

#include <optional>
#include <vector>

#include "estimation/axis.hpp"
#include "families/definition.hpp"
#include "observations/sample_law.hpp"
#include "wasserfit/fit.hpp"

namespace wasserfit::detail {

/// What is to be fitted, once the options are checked and applied.
struct Problem {
  /// Throws unless the sample has two distinct values inside the window.
  Problem(const Sample& values, const Model& fitted, const FitOptions& options,
          const Execution& how);

  /// The logarithms, if the options ask for them.
  const SampleLaw& sample;
  const Model& model;
  const Execution& execution;
  Window window;
  /// The sample's, inside the window.
  Moments moments;
  /// In the order of the model's parameters.
  std::vector<std::optional<double>> fixed;

  /// The rest serve families only.
  const FamilyDefinition& family() const { return *family_of(model); }
  std::size_t shapes() const { return fixed.size() - 2; }
  const std::optional<double>& fixed_loc() const { return fixed[shapes()]; }
  const std::optional<double>& fixed_scale() const { return fixed[shapes() + 1]; }
  std::vector<std::size_t> free_shapes() const;
  /// Where to look for a shape if the moments up to `order` must be finite.
  Axis axis(std::size_t shape, double order) const;
  /// The same for a Wasserstein fit.
  Axis axis(std::size_t shape) const;
};

void check_trim(Trim trim);

/// In the order of the model's parameters.
std::vector<std::optional<double>> fixed_values(const Model& model, const Params& fixed);

}  // namespace wasserfit::detail
