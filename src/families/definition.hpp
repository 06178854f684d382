#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "distribution/law.hpp"
#include "numerics/minimise.hpp"
#include "wasserfit/model.hpp"

namespace wasserfit::detail {

struct ModelDefinition {
  std::string name;
  std::vector<Parameter> parameters;
  /// From values in the order of `parameters`, which have been checked.
  std::function<LawPointer(std::span<const double>)> law;
  /// Null for a general model; otherwise the whole of which this is a part.
  const FamilyDefinition* family = nullptr;
};

/// The family that another approaches at one end of a shape's range.
struct Limit {
  std::string family = {};
  /// Whether loc and scale run off to 0 or infinity on the way.
  bool diverges = true;
};

struct Shape {
  std::string name;
  /// Where the distribution can be evaluated, and where a fit looks for it.
  Interval domain;
  Interval range;
  /// Searches run over t = asinh(gain * shape^power), in which Q0 changes at a steady rate.
  double power = 1;
  double gain = 1;
  Limit lower_limit = {};
  Limit upper_limit = {};

  double coordinate(double shape) const { return std::asinh(gain * std::pow(shape, power)); }
  double at(double t) const { return std::pow(std::sinh(t) / gain, 1 / power); }
};

/// The tails that follow a power law. Their index, the order of the first infinite moment, is
/// shape^-power for a family with a shape, and 1 for one without.
enum class PowerTails : std::uint8_t { none, upper, both };

struct FamilyDefinition {
  std::string name;
  std::string scipy_name = {};
  std::string description = {};
  std::vector<Shape> shapes = {};
  /// Q0, for shapes inside their domains.
  std::function<LawPointer(std::span<const double>)> standard;
  PowerTails power_tails = PowerTails::none;
  /// Filled in by `Family`.
  ModelDefinition model = {};
};

/// For `FamilyDefinition::standard`, where there is no shape.
inline auto always(LawPointer law) {
  return [law = std::move(law)](std::span<const double>) { return law; };
}

Family make_family(FamilyDefinition definition);

/// Null for a general model.
inline const FamilyDefinition* family_of(const Model& model) { return model.definition()->family; }

/// The values that shape `index` may take if the moments up to `order` must be finite.
Interval shape_range(const FamilyDefinition& family, std::size_t index, double order);

/// The order to ask of `shape_range` for a fit on `window`: a tail that is cut needs no variance.
double order_needed(const FamilyDefinition& family, Window window);

/// Throws unless `name` is a parameter of the model, and `value` one that it can take.
void check_parameter(const Model& model, std::string_view name, double value);

/// The distribution for values in the order of the parameters; `law` is theirs.
Distribution member(const Model& model, std::vector<double> values, LawPointer law);

}  // namespace wasserfit::detail
