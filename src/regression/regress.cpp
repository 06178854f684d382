#include "wasserfit/regress.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "estimation/likelihood/likelihood.hpp"
#include "numerics/text.hpp"
#include "regression/surface.hpp"

namespace wasserfit {
namespace detail {
namespace {

RegressOptions with_named_form(const Model& model, RegressOptions options) {
  const FitOptions plain = options_for(model, {.fixed = options.fixed, .log = options.log});
  options.fixed = plain.fixed;
  options.log = plain.log;
  return options;
}

std::size_t free_coefficients(const ShapeSpace& space, std::span<const RegressionTerm> terms) {
  std::size_t count = space.free_count();
  for (const RegressionTerm& term : terms) {
    count += width_of(term);
  }
  return count;
}

void check_size(const Design& design, std::size_t coefficients) {
  if (coefficients > max_coefficients) {
    fail("a regression can have at most ", max_coefficients, " coefficients, and this has ",
         coefficients, "; drop a term, or join some labels");
  }
  const double failures = design.count([](const Row& row) { return row.cell.upper < infinity; });
  if (failures < static_cast<double>(coefficients) || design.rows.size() <= coefficients) {
    fail("there are ", coefficients, " coefficients, and only ", design.rows.size(), " rows",
         failures < design.n ? join(" with ", failures, " failures") : "",
         "; drop a term, or hold a shape with `fixed`");
  }
}

void check_above_fixed_loc(const Design& design, const ShapeSpace& space, const Model& model) {
  const std::optional<double> loc = space.fixed().loc;
  if (!loc || !space.starts_at_loc()) {
    return;
  }
  const bool may_touch = jumps_at_loc(space);
  for (const auto& [index, cell, seen] : design.rows) {
    if (cell.upper < *loc || (cell.upper == *loc && !(cell.exact() && may_touch))) {
      fail("the value ", cell.upper, " is not above ", *loc, ", where this ", model.name(),
           " starts; censor it with `censor_below`, or choose another family");
    }
  }
}

/// As "; if values start at 0, use weibull2"; or empty.
std::string form_from_zero(const Model& model, const ShapeSpace& space) {
  const auto found = std::ranges::find_if(named_forms(), [&](const Family& form) {
    return family_of(form)->loc_is_zero && form.scipy_name() == family_of(model)->scipy_name;
  });
  return space.fixed().loc || found == named_forms().end()
             ? ""
             : join("; if values start at 0, as lives do, use ", found->name(), " with `scale`");
}

bool failures_share_a_covariate(const Design& design) {
  std::vector<std::set<double>> seen(design.terms.size());
  for (std::size_t i = 0; i < design.rows.size(); ++i) {
    for (std::size_t t = 0; t < seen.size() && design.rows[i].cell.upper < infinity; ++t) {
      if (seen[t].size() < 2) {
        seen[t].insert(design.codes(i)[t]);
      }
    }
  }
  return std::ranges::any_of(seen, [](const std::set<double>& codes) { return codes.size() < 2; });
}

[[noreturn]] void fail_without_maximum(const Design& design, const Model& model,
                                       const ShapeSpace& space) {
  fail("the likelihood of this ", model.name(), " regression has no clear maximum",
       failures_share_a_covariate(design)
           ? ", since all the failures share one value of a covariate"
           : "",
       "; drop a term, hold a parameter with `fixed`, or try another family",
       form_from_zero(model, space));
}

void check_inside_ranges(const Model& model, const ShapeSpace& space, const Params& coefficients) {
  for (const Axis& axis : space.axes()) {
    const std::string& name = model.parameters()[axis.parameter()].name;
    if (const double shape = coefficients[name]; axis.at_limit(shape)) {
      const std::string& limit = axis.limit_near(shape).family;
      fail("the likelihood rises until ", name, " is ", shape, ", the end of its range; ",
           limit.empty() ? "try another family" : join("use its limit, ", limit), ", or hold ",
           name, " with `fixed`");
    }
  }
}

}  // namespace

const Regressor& regressor_of(const Regression& regression) {
  if (!regression.regressor) {
    fail("a saved regression holds no data; fit it again for new intervals or pictures");
  }
  return *regression.regressor;
}

}  // namespace detail

void check_regression(const Model& model, const RegressOptions& options) {
  using namespace detail;
  if (!is_built_in(model)) {
    fail("a regression is by maximum likelihood, which is offered only for the built-in families");
  }
  const FitOptions plain =
      options_for(model, {.fixed = options.fixed, .log = options.log, .method = Method::mle});
  check_options(model, plain);
  if (terms_of(options).empty()) {
    fail("a regression needs terms in `loc` or `scale`; without any, use `fit`");
  }
  const ShapeSpace space = space_of(model, plain);
  if (space.fixed().loc && !options.loc.empty()) {
    fail("loc is fixed at ", *space.fixed().loc, " in this ", model.name(),
         ", so it can have no terms; give them as `scale`, which stretches every quantile alike");
  }
  if (space.fixed().scale && !options.scale.empty()) {
    fail("scale is fixed, so it can have no terms; drop it from `fixed`, or drop `scale`");
  }
  const bool kinked = !space.base(space.ordinary_shapes())->breakpoints().empty();
  if (!space.fixed().loc && (kinked || jumps_at_loc(space))) {
    fail(
        "the density of ", model.name(), kinked ? " has a kink" : " starts with a jump",
        " at loc, so its likelihood is not smooth; give loc with `fixed` and the terms as `scale`, "
        "or choose another family",
        form_from_zero(model, space));
  }
}

Regression regress(std::span<const double> values, const SampleOptions& rows,
                   const Covariates& covariates, const Model& model, const RegressOptions& options,
                   const Execution& execution) {
  using namespace detail;
  check_regression(model, options);
  Regression result{model, with_named_form(model, options)};
  auto regressor =
      std::make_shared<Regressor>(Regressor{{values, rows, covariates, result.options}});
  const Design& design = regressor->design;
  const ShapeSpace space = space_of(model, {.fixed = result.options.fixed});
  const std::size_t free = free_coefficients(space, design.terms);
  check_size(design, free);
  check_above_fixed_loc(design, space, model);

  const RegressionSurface surface(design, model, result.options, execution);
  const std::optional<Vector> maximum = surface.maximum();
  if (!maximum) {
    fail_without_maximum(design, model, space);
  }
  const auto [offsets, factors] = surface.units();
  const Column found = offsets + factors.cwiseProduct(surface.standard_coefficients(*maximum));
  const std::vector<std::string> names = coefficient_names(model, design.terms);
  for (std::size_t k = 0; k < names.size(); ++k) {
    result.coefficients.set(names[k], found[index_of(k)]);
  }
  if (result.coefficients.size() < names.size()) {
    fail("two coefficients would have one name; rename a covariate");
  }
  check_inside_ranges(model, space, result.coefficients);
  result.terms = design.terms;
  result.n = static_cast<std::uint64_t>(design.n);
  result.missing = design.missing;
  result.censored =
      static_cast<std::uint64_t>(design.count([](const Row& row) { return !row.cell.exact(); }));
  result.truncated = std::ranges::any_of(design.rows, [](const Row& row) {
    return row.seen.lower > -infinity || row.seen.upper < infinity;
  });
  result.loglik = surface.loglik(*maximum);
  result.aic = 2 * (static_cast<double>(free) - result.loglik);
  regressor->maximum = *maximum;
  result.regressor = std::move(regressor);
  return result;
}

Params Regression::params(const Given& given) const {
  const auto [loc, scale] = detail::placement_at(terms, detail::values_in_order(coefficients),
                                                 detail::codes_of(terms, given));
  if (!std::isfinite(loc) || !std::isnormal(scale)) {
    detail::fail("`given` lies so far from the data that loc or scale overflows; check its units");
  }
  Params all;
  for (const detail::Shape& shape : detail::family_of(model)->shapes) {
    all.set(shape.name, coefficients[shape.name]);
  }
  all.set("loc", loc);
  all.set("scale", options.fixed.contains("scale") ? options.fixed["scale"] : scale);
  return all;
}

Distribution Regression::distribution(const Given& given) const {
  return distribution_of({model, params(given), options.log});
}

}  // namespace wasserfit
