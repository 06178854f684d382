#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "distribution/law.hpp"
#include "numerics/vector.hpp"
#include "observations/observations.hpp"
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
  /// With several free shapes, intervals take Q0 to be linear in shape^linear_power.
  double linear_power = 1;
  /// Needed only where SciPy's name or sign differs.
  ScipyShape scipy = {};

  double coordinate(double shape) const { return std::asinh(gain * std::pow(shape, power)); }
  double at(double t) const { return std::pow(std::sinh(t) / gain, 1 / power); }
};

/// The extreme-value index of each end. Above 0 the tail is a power law, and the moments from order
/// 1 / index on are infinite. Below 0 the end is finite, and the density meets it as
/// gap^(-1 / index - 1). At 0 the density falls faster than any power.
struct TailIndices {
  double lower = 0;
  double upper = 0;
};

struct LocScale {
  double loc = 0;
  double scale = 1;
};

/// The values at which loc and scale are held, if they are.
struct FixedLocScale {
  std::optional<double> loc = {};
  std::optional<double> scale = {};
};

/// Values that start with a family's shapes.
using Shapes = std::span<const double>;

/// All that the library knows of a family. Its support is that of `standard`.
struct FamilyDefinition {
  std::string name;
  /// Empty if SciPy has no such family with these parameters.
  std::string scipy_name = {};
  std::string description = {};
  std::vector<Shape> shapes = {};
  /// Q0, for shapes inside their domains.
  std::function<LawPointer(Shapes)> standard;
  /// Null if they are not known, as for a user's family; likelihood theory is then not applied.
  TailIndices (*tails)(Shapes) = [](Shapes) { return TailIndices{}; };
  /// Whether the density has a peak with infinite slopes.
  bool (*has_cusp)(Shapes) = [](Shapes) { return false; };
  /// The maximum-likelihood fit, if it has a closed form; that is empty if a value is impossible.
  std::optional<LocScale> (*likeliest)(const Observations&, const FixedLocScale&) = nullptr;
  /// What a named form stands for.
  bool loc_is_zero = false;
  bool of_logs = false;
  /// Whether those who choose it study lives.
  bool of_lives = false;
  /// Filled in by `Family`.
  ModelDefinition model = {};
};

/// For `FamilyDefinition::standard`, where there is no shape.
inline auto always(LawPointer law) {
  return [law = std::move(law)](Shapes) { return law; };
}

Family make_family(FamilyDefinition definition);

/// Null for a general model.
inline const FamilyDefinition* family_of(const Model& model) { return model.definition()->family; }

/// The greatest index, or 0, among the tails that the window leaves.
double heaviness(const FamilyDefinition& family, Shapes shapes, Window window);

/// Asks that the moments up to `order` be finite inside a window. A tail that is cut needs none.
struct FiniteMoments {
  double order = 0;
  Window window = {};
};

/// The values at which shape `index` can meet that demand. `fixed` starts with the shapes.
Interval shape_range(const FamilyDefinition& family, std::size_t index, FiniteMoments demand,
                     std::span<const std::optional<double>> fixed = {});

bool can_have_variance(const FamilyDefinition& family, Window window);

/// Throws unless `name` is a parameter of the model, and `value` one that it can take.
void check_parameter(const Model& model, std::string_view name, double value);

/// Whether it is among the families or the named forms. A user's own may have the same name.
bool is_built_in(const Model& model);

/// Like `Model::distribution`, but never exponentiated.
Distribution fitted_scale_member(const Model& model, const Params& params);

Vector values_in_order(const Params& params);

/// The distribution for values in the order of the parameters; `law` is theirs.
Distribution member(const Model& model, std::vector<double> values, LawPointer law);

}  // namespace wasserfit::detail
