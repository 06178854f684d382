#include "estimation/classical.hpp"

#include <cmath>

#include "estimation/likelihood/likelihood.hpp"
#include "estimation/moments/lmoments.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

/// Li and Zhao's score is linear in x for loc and quadratic for scale, so it matches moments.
Vector score_estimate(const Problem& problem) {
  Vector values = fixed_shapes(problem);
  const LawPointer base = problem.family().standard(values);
  const Moments& data = problem.moments;
  const auto& loc = problem.fixed_loc();
  const double scale = problem.fixed_scale().value_or(
      loc ? std::hypot(data.mean_less(*loc), data.sd) / std::hypot(base->mean(), base->sd())
          : data.sd / base->sd());
  values.push_back(loc.value_or(data.centre + (data.offset - scale * base->mean())));
  values.push_back(scale);
  return values;
}

}  // namespace

Vector fixed_shapes(const Problem& problem) {
  Vector shapes;
  for (std::size_t i = 0; i < problem.shapes(); ++i) {
    shapes.push_back(problem.fixed[i].value_or(not_a_number));
  }
  return shapes;
}

void check_classical(const Model& model, const FitOptions& options) {
  const Method method = options.method;
  const auto refuse = [&](const auto&... reason) {
    fail("`method` ", name_of(method), " is not offered ", reason...);
  };
  const FamilyDefinition* family = family_of(model);
  if (family == nullptr || (method == Method::mle && family->scipy_name.empty())) {
    refuse("for ", model.name(), ", which is not a ", family == nullptr ? "" : "built-in ",
           "family; use wasserstein");
  }
  if (options.trim.low > 0 || options.trim.high > 0) {
    refuse("with `trim`; drop it, or use wasserstein");
  }
  Vector shapes;
  for (const Shape& shape : family->shapes) {
    if (const double* value = options.fixed.find(shape.name)) {
      shapes.push_back(*value);
    }
  }
  const std::size_t free = family->shapes.size() - shapes.size();
  if (method == Method::score && free > 0) {
    refuse("for ", model.name(), " with a free shape; give ",
           list_of(family->shapes, [](const Shape& shape) { return shape.name; }),
           " with `fixed`, or use another method");
  }
  if (method == Method::score && !std::isfinite(family->standard(shapes)->sd())) {
    refuse("for ", model.name(), " without a finite variance; use mle");
  }
  if (method != Method::lmoments) {
    return;
  }
  if (free > 1 || (free == 1 && options.fixed.contains("scale"))) {
    refuse("for ", model.name(), free > 1 ? " with two free shapes" : " with a free shape",
           free > 1 ? "" : " and a fixed scale", "; use mle or wasserstein");
  }
  if (free == 0 && !std::isfinite(family->standard(shapes)->mean())) {
    refuse("for ", model.name(), " without a finite mean; use mle");
  }
}

Vector classical_estimate(const Problem& problem, Method method) {
  if (problem.sample.buckets() && method != Method::score) {
    fail("`method` ", name_of(method), " needs the values themselves, not a summary");
  }
  Vector values = method == Method::score ? score_estimate(problem)
                  : method == Method::mle ? maximum_likelihood(problem)
                                          : lmoment_estimate(problem);
  if (!(values.back() > 0) || !std::isfinite(values.back() + values[problem.shapes()])) {
    fail("the fit of ", problem.model.name(), " needs numbers beyond the range of a double; ",
         "check `fixed`, or change the data's unit");
  }
  return values;
}

}  // namespace wasserfit::detail
