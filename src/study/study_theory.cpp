#include "study/study_theory.hpp"

#include <cmath>

#include "estimation/likelihood/support_ends.hpp"
#include "estimation/problem.hpp"
#include "families/derivative.hpp"
#include "numerics/matrix.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit::detail {
namespace {

/// A member with loc 0 and scale 1, and its neighbours along each free parameter.
class Neighbourhood {
 public:
  Neighbourhood(const Model& model, const Vector& values, std::span<const std::size_t> free)
      : law_(model.definition()->law(values)) {
    for (const std::size_t i : free) {
      const bool positive = model.parameters()[i].lower >= 0;
      const double step = 1e-4 * (positive ? values[i] : 1);
      derivatives_.emplace_back(along(model.definition()->law, values, i), values[i], step);
    }
  }

  Column gradient(auto of) const {
    return column_of(derivatives_, [&](const Derivative& derivative) {
      return derivative.of([&](const LawPointer& law) { return of(*law); });
    });
  }

  // A difference at a fixed x could step over an end of the support, and one at a fixed u cannot:
  // the score is d ln f(Q) - dQ f' / f.
  Column score(Probability p) const {
    const auto height = [](const Law& law, Probability at) {
      return law.log_density(law.quantile(at));
    };
    const double z = p.logit();
    const double h = std::min(1e-3, std::abs(z) / 100);  // There may be a kink at the median.
    const double rise = height(*law_, Probability::from_logit(z + h)) -
                        height(*law_, Probability::from_logit(z - h));
    const double slope = rise / (2 * h) * std::exp(height(*law_, p)) / (p.lower * p.upper);
    return gradient([&](const Law& law) { return height(law, p) - slope * law.quantile(p); });
  }

 private:
  LawPointer law_;
  std::vector<Derivative> derivatives_;
};

/// The Fisher information, to about 1e-4. In logits, a tail beyond the reach falls exponentially.
Matrix fisher_information(const Neighbourhood& near, Index size) {
  const auto integrand = [&](double z) {
    const auto p = Probability::from_logit(z);
    const Column score = near.score(p);
    return Matrix(p.lower * p.upper * score * score.transpose());
  };
  Matrix information = Matrix::Zero(size, size);
  constexpr std::array edges{0.0, 0.01, 0.1, 0.5, 2.0, 5.0, 11.0, 20.0, 30.0};
  for (const double sign : {-1.0, 1.0}) {
    for (std::size_t panel = 0; panel + 1 < edges.size(); ++panel) {
      const double half = (edges[panel + 1] - edges[panel]) / 2;
      for (std::size_t node = 0; node < chebyshev::order; ++node) {
        information += half * chebyshev::quadrature_weights()[node] *
                       integrand(sign * (edges[panel] + half * (1 + chebyshev::nodes()[node])));
      }
    }
    information +=
        integrand(sign * edges.back())
            .binaryExpr(integrand(sign * (edges.back() - 1)), [](double last, double before) {
              return before / last > 1 ? last / std::log(before / last) : 0;
            });
  }
  return information;
}

/// Whether the information is finite: an end that moves must be met more gently than linearly.
bool is_regular(const FamilyDefinition& family, const Vector& shapes,
                std::span<const std::optional<double>> fixed) {
  for (const Probability end : {impossible, certain}) {
    if (!end_is_held(family, fixed, shapes, end) && end_power(family, shapes, end) < 1.01) {
      return false;
    }
  }
  return fixed[shapes.size()] || !family.has_cusp(shapes);
}

/// A sample that stands for the whole population.
Sample population_of(const Distribution& distribution) {
  if (std::isfinite(distribution.sd())) {
    // As counts: under weights, a robust standard error would describe a weighted survey.
    const Sample cells = as_sample(distribution);
    Vector counts;
    for (std::size_t i = 0; i < cells.values().size(); ++i) {
      counts.push_back(std::round(9e14 * cells.data().share(i)));
    }
    return Sample(cells.values(), {.counts = counts});
  }
  // Only a trimmed fit has a variance then, and it does not see the far tails.
  Vector values(20'000);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] =
        distribution.quantile((static_cast<double>(i) + 0.5) / static_cast<double>(values.size()));
  }
  return Sample(values);
}

}  // namespace

Named<Estimate> estimates_of(const Inference& inference) {
  Named<Estimate> estimates = inference.params;
  estimates.set("mean", inference.mean);
  estimates.set("sd", inference.sd);
  estimates.set("quantile", static_cast<const Estimate&>(inference.quantiles.front()));
  return estimates;
}

Params values_of(const Member& member, double quantile) {
  const Distribution fitted = fitted_scale_member(member.model, member.params);
  Params values = member_of(fitted)->params;
  values.set("mean", fitted.mean());
  values.set("sd", fitted.sd());
  values.set("quantile", distribution_of(member).quantile(quantile));
  return values;
}

Params cramer_rao_bounds(const Member& truth, const Params& fixed, double quantile) {
  const FamilyDefinition* family = family_of(truth.model);
  if (family == nullptr || family->tails == nullptr) {
    return {};
  }
  const Params truths = values_of(truth, quantile);
  Vector values = values_in_order(truths);
  values.resize(family->shapes.size());
  const auto held = fixed_values(truth.model, fixed);
  if (!is_regular(*family, values, held)) {
    return {};
  }
  values.insert(values.end(), {0, 1});
  std::vector<std::size_t> free;
  for (std::size_t i = 0; i < held.size(); ++i) {
    if (!held[i]) {
      free.push_back(i);
    }
  }
  const Neighbourhood near(truth.model, values, free);
  const auto covariance = inverse(fisher_information(near, std::ssize(free)));
  if (!covariance) {
    return {};
  }
  const double scale = truths["scale"];
  Params bounds;
  for (std::size_t j = 0; j < free.size(); ++j) {
    bounds.set(truth.model.parameters()[free[j]].name,
               covariance->diagonal()[index_of(j)] *
                   (free[j] < family->shapes.size() ? 1 : square(scale)));
  }
  const auto add = [&](std::string_view name, double unit, auto of) {
    const Column slopes = near.gradient(of);
    if (const double bound = slopes.dot(*covariance * slopes); std::isfinite(bound)) {
      bounds.set(name, bound * square(unit));
    }
  };
  add("mean", scale, [](const Law& law) { return law.mean(); });
  add("sd", scale, [](const Law& law) { return law.sd(); });
  add("quantile", scale * (truth.log ? truths["quantile"] : 1),
      [&](const Law& law) { return law.quantile(Probability::from_lower(quantile)); });
  return bounds;
}

Params wasserstein_variances(const Member& truth, const Model& model, const FitOptions& options,
                             double quantile, bool robust, const Execution& execution) {
  const Distribution fitted = fitted_scale_member(truth.model, truth.params);
  // The population's sample always has a fourth moment, so it cannot tell that the truth has none.
  const FamilyDefinition* family = family_of(truth.model);
  const Window window = window_of(options.trim);
  const bool known = family != nullptr && family->tails != nullptr;
  const bool tails_cut =
      known ? heaviness(*family, values_in_order(member_of(fitted)->params), window) == 0
            : options.trim.low > 0 && options.trim.high > 0;
  if (!tails_cut && !std::isfinite(fitted.kurtosis())) {
    return {};
  }
  Params variances;
  try {
    const Sample population = population_of(fitted);
    const Fit best =
        fit(population, model, {.fixed = options.fixed, .trim = options.trim}, execution);
    const InferenceOptions request{.quantiles = {quantile}, .draws = 0, .robust = robust};
    for (const auto& [name, estimate] : estimates_of(infer(population, best, request, execution))) {
      if (estimate.standard_error) {
        const double unit = truth.log && name == "quantile" ? std::exp(estimate.estimate) : 1;
        variances.set(name, square(*estimate.standard_error * unit) * population.effective_n());
      }
    }
  } catch (const Error&) {
    return {};  // The population cannot be fitted, so the estimates converge to nothing.
  }
  return variances;
}

}  // namespace wasserfit::detail
