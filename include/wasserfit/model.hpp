#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wasserfit/distribution.hpp"
#include "wasserfit/named.hpp"

namespace wasserfit {

namespace detail {
struct ModelDefinition;
struct FamilyDefinition;
}  // namespace detail

struct Parameter {
  std::string name;
  /// The range that a fit searches, ends included.
  double lower = -std::numeric_limits<double>::infinity();
  double upper = std::numeric_limits<double>::infinity();
  /// Where the search of a general model begins. Families need none.
  std::optional<double> start = {};
};

/// Named, bounded parameters that give a distribution. Immutable and cheap to copy.
class Model {
 public:
  /// Q(u; theta), with theta in the order of the parameters.
  using QuantileFunction = std::function<double(double, std::span<const double>)>;

  /// A general model. `upper_quantile` is as in `Distribution::from_quantile`.
  Model(std::string name, std::vector<Parameter> parameters, QuantileFunction quantile,
        QuantileFunction upper_quantile = {});

  const std::string& name() const;
  /// For a family: its shapes, then loc and scale.
  const std::vector<Parameter>& parameters() const;
  /// For a family, loc defaults to 0 and scale to 1.
  Distribution distribution(const Params& params = {}) const;

  /// For the library's own use.
  explicit Model(std::shared_ptr<const detail::ModelDefinition> definition);
  const std::shared_ptr<const detail::ModelDefinition>& definition() const { return definition_; }

 private:
  std::shared_ptr<const detail::ModelDefinition> definition_;
};

/// What a shape is in scipy.stats: the parameter `name` there equals `sign` times the shape.
struct ScipyShape {
  std::string name = {};
  double sign = 1;
};

/// A model of the form loc + scale * Q0(u; shapes).
class Family : public Model {
 public:
  /// The family without shapes whose Q0 is that of `base`: a quantile function, a density, a
  /// reference sample or any other distribution.
  Family(std::string name, const Distribution& base);

  /// The name in scipy.stats; empty if it has no such family.
  const std::string& scipy_name() const;
  /// One for each shape, in this family's order; empty if `scipy_name` is.
  std::vector<ScipyShape> scipy_shapes() const;
  const std::string& description() const;

  /// For the library's own use.
  explicit Family(const std::shared_ptr<const detail::FamilyDefinition>& definition);
};

/// The built-in families.
const std::vector<Family>& families();

/// Families with a choice made, such as `weibull2` with loc = 0, and `log_pearson3`.
const std::vector<Family>& named_forms();

/// A built-in family or named form by its name or SciPy's, in any letter case.
const Family& family(std::string_view name);

/// The model and parameters that a distribution was made from.
struct Member {
  Model model;
  Params params;
  /// Whether they describe its logarithm.
  bool log = false;
};

/// Empty for a distribution that no model made, such as a sample.
std::optional<Member> member_of(const Distribution& distribution);

/// The inverse of `member_of`.
Distribution distribution_of(const Member& member);

/// Reads an expression such as "gumbel(loc=10, scale=2)" or "normal".
Member parse_model(std::string_view expression);

/// Reads a list such as "loc=0, xi=0.1".
Params parse_params(std::string_view text);

}  // namespace wasserfit
