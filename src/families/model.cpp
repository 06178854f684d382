#include "wasserfit/model.hpp"

#include <algorithm>
#include <cmath>

#include "distribution/affine.hpp"
#include "distribution/numeric_law.hpp"
#include "distribution/user_law.hpp"
#include "families/definition.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace detail {
namespace {

/// A law that remembers what it was made from.
class MemberLaw final : public AffineLaw {
 public:
  MemberLaw(Model model, std::vector<double> values, LawPointer law)
      : AffineLaw(std::move(law), 0, 1), model_(std::move(model)), values_(std::move(values)) {}

  Member member() const {
    Params params;
    for (std::size_t i = 0; i < values_.size(); ++i) {
      params.set(model_.parameters()[i].name, values_[i]);
    }
    return {model_, params};
  }

 private:
  Model model_;
  std::vector<double> values_;
};

std::shared_ptr<const ModelDefinition> general_model(std::string name,
                                                     std::vector<Parameter> parameters,
                                                     Model::QuantileFunction quantile,
                                                     Model::QuantileFunction upper_quantile) {
  if (!quantile || parameters.empty()) {
    fail("a model needs a quantile function and at least one parameter");
  }
  for (const Parameter& parameter : parameters) {
    const auto& [label, lower, upper, start] = parameter;
    if (std::ranges::count(parameters, label, &Parameter::name) > 1) {
      fail("the parameter '", label, "' is named twice");
    }
    if (!(lower < upper) || (start && !(*start >= lower && *start <= upper))) {
      fail("the parameter '", label, "' needs lower < upper, and its start between them");
    }
  }
  const auto law = [lower = std::move(quantile),
                    upper = std::move(upper_quantile)](std::span<const double> values) {
    const auto bound = [&](const Model::QuantileFunction& function) -> Distribution::Function {
      if (!function) {
        return {};
      }
      return [function, theta = std::vector(values.begin(), values.end())](double u) {
        return function(u, theta);
      };
    };
    return law_from_quantile(bound(lower), bound(upper));
  };
  return std::make_shared<const ModelDefinition>(
      ModelDefinition{std::move(name), std::move(parameters), law});
}

}  // namespace

Family make_family(FamilyDefinition definition) {
  const auto family = std::make_shared<FamilyDefinition>(std::move(definition));
  ModelDefinition& model = family->model;
  model.name = family->name;
  model.family = family.get();
  for (std::size_t i = 0; i < family->shapes.size(); ++i) {
    const Interval range = shape_range(*family, i, {.order = 2});
    model.parameters.push_back({family->shapes[i].name, range.lower, range.upper});
  }
  model.parameters.push_back({"loc"});
  model.parameters.push_back({"scale", 0});
  model.law = [&standard = family->standard](std::span<const double> values) {
    const std::size_t shapes = values.size() - 2;
    return affine(standard(values.first(shapes)), values[shapes], values[shapes + 1]);
  };
  return Family(family);
}

void check_parameter(const Model& model, std::string_view name, double value) {
  const auto& parameters = model.parameters();
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  if (found == parameters.end()) {
    fail(model.name(), " has no parameter '", name, "'; it has ",
         list_of(parameters, [](const Parameter& parameter) { return parameter.name; }));
  }
  const FamilyDefinition* family = family_of(model);
  const auto index = static_cast<std::size_t>(found - parameters.begin());
  const bool is_shape = family != nullptr && index < family->shapes.size();
  const auto [lower, upper] =
      is_shape ? family->shapes[index].domain : Interval{found->lower, found->upper};
  if (!std::isfinite(value)) {
    fail(model.name(), "'s ", name, " must be finite, not ", value);
  }
  if (family != nullptr && name == "scale" && value <= 0) {
    fail(model.name(), "'s scale must be positive, not ", value);
  }
  if (family != nullptr && family->loc_is_zero && name == "loc" && value != 0) {
    fail(model.name(), " has loc = 0, not ", value,
         "; use the family without the number for another");
  }
  if (value < lower || value > upper) {
    fail(model.name(), "'s ", name, " must lie between ", lower, " and ", upper, ", not ", value);
  }
}

Distribution fitted_scale_member(const Model& model, const Params& params) {
  Params complete = family_of(model) != nullptr ? Params{{"loc", 0}, {"scale", 1}} : Params{};
  for (const auto& [name, value] : params) {
    check_parameter(model, name, value);
    complete.set(name, value);
  }
  std::vector<double> values;
  for (const Parameter& parameter : model.parameters()) {
    if (!complete.contains(parameter.name)) {
      fail(model.name(), " needs a value for ", parameter.name);
    }
    values.push_back(complete[parameter.name]);
  }
  return member(model, values, model.definition()->law(values));
}

Vector values_in_order(const Params& params) {
  Vector values;
  for (const auto& [name, value] : params) {
    values.push_back(value);
  }
  return values;
}

Distribution member(const Model& model, std::vector<double> values, LawPointer law) {
  return Distribution(std::make_shared<const MemberLaw>(model, std::move(values), std::move(law)));
}

}  // namespace detail

Model::Model(std::string name, std::vector<Parameter> parameters, QuantileFunction quantile,
             QuantileFunction upper_quantile)
    : Model(detail::general_model(std::move(name), std::move(parameters), std::move(quantile),
                                  std::move(upper_quantile))) {}

Model::Model(std::shared_ptr<const detail::ModelDefinition> definition)
    : definition_(std::move(definition)) {}

const std::string& Model::name() const { return definition_->name; }
const std::vector<Parameter>& Model::parameters() const { return definition_->parameters; }

Distribution Model::distribution(const Params& params) const {
  return distribution_of({*this, params});
}

Family::Family(std::string name, const Distribution& base)
    : Family(detail::make_family(
          {.name = std::move(name), .standard = detail::always(base.law()), .tails = nullptr})) {
  if (!(base.quantile(0) < base.quantile(1))) {
    detail::fail("a family cannot be made from a single value: it needs some spread");
  }
}

Family::Family(const std::shared_ptr<const detail::FamilyDefinition>& definition)
    : Model(std::shared_ptr<const detail::ModelDefinition>(definition, &definition->model)) {}

const std::string& Family::scipy_name() const { return definition()->family->scipy_name; }
const std::string& Family::description() const { return definition()->family->description; }

std::vector<ScipyShape> Family::scipy_shapes() const {
  std::vector<ScipyShape> shapes;
  if (!scipy_name().empty()) {
    for (const detail::Shape& shape : definition()->family->shapes) {
      const auto& [label, sign] = shape.scipy;
      shapes.push_back({label.empty() ? shape.name : label, sign});
    }
  }
  return shapes;
}

std::optional<Member> member_of(const Distribution& distribution) {
  const detail::Law* law = distribution.law().get();
  const auto* exponentiated = dynamic_cast<const detail::ExponentiatedLaw*>(law);
  const auto* made = dynamic_cast<const detail::MemberLaw*>(
      exponentiated != nullptr ? exponentiated->logarithm().get() : law);
  if (made == nullptr) {
    return std::nullopt;
  }
  Member result = made->member();
  result.log = exponentiated != nullptr;
  return result;
}

Distribution distribution_of(const Member& member) {
  const Distribution plain = detail::fitted_scale_member(member.model, member.params);
  const detail::FamilyDefinition* family = detail::family_of(member.model);
  return member.log || (family != nullptr && family->of_logs)
             ? Distribution(std::make_shared<detail::ExponentiatedLaw>(plain.law()))
             : plain;
}

}  // namespace wasserfit
