#include "study/study_theory.hpp"

#include <cmath>

#include "estimation/problem.hpp"
#include "estimation/support_ends.hpp"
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
      const auto law_at = [&](double change) {
        Vector moved = values;
        moved[i] += change;
        return model.definition()->law(moved);
      };
      sides_.push_back({law_at(-step), law_at(step), step});
    }
  }

  const Law& law() const { return *law_; }

  Vector gradient(auto of) const {
    Vector slopes;
    for (const auto& [below, above, step] : sides_) {
      slopes.push_back((of(*above) - of(*below)) / (2 * step));
    }
    return slopes;
  }

  // A difference at a fixed x could step over an end of the support, and one at a fixed u cannot:
  // the score is d ln f(Q) - dQ f' / f.
  Vector score(Probability p) const {
    const auto height = [](const Law& law, Probability at) {
      return law.log_density(law.quantile(at));
    };
    const double z = p.logit();
    const double h = std::min(1e-3, std::abs(z) / 100);  // There may be a kink at the median.
    const double rise = height(*law_, Probability::from_logit(z + h)) -
                        height(*law_, Probability::from_logit(z - h));
    const double slope = rise / (2 * h) * std::exp(height(*law_, p)) / (p.lower * p.upper);
    Vector result = gradient([&](const Law& law) { return height(law, p); });
    const Vector shifts = gradient([&](const Law& law) { return law.quantile(p); });
    for (std::size_t i = 0; i < result.size(); ++i) {
      result[i] -= slope * shifts[i];
    }
    return result;
  }

 private:
  struct Sides {
    LawPointer below;
    LawPointer above;
    double step;
  };

  LawPointer law_;
  std::vector<Sides> sides_;
};

/// The Fisher information, to about 1e-4. In logits, a tail beyond the reach falls exponentially.
Matrix fisher_information(const Neighbourhood& near, std::size_t size) {
  const auto integrand = [&](double z) {
    const auto p = Probability::from_logit(z);
    const Vector score = near.score(p);
    Matrix products = zero_matrix(size);
    for (std::size_t k = 0; k < size * size; ++k) {
      products[k / size][k % size] = score[k / size] * score[k % size] * p.lower * p.upper;
    }
    return products;
  };
  Matrix information = zero_matrix(size);
  const auto add = [&](auto term) {
    for (std::size_t k = 0; k < size * size; ++k) {
      information[k / size][k % size] += term(k / size, k % size);
    }
  };
  constexpr std::array edges{0.0, 0.01, 0.1, 0.5, 2.0, 5.0, 11.0, 20.0, 30.0};
  for (const double sign : {-1.0, 1.0}) {
    for (std::size_t panel = 0; panel + 1 < edges.size(); ++panel) {
      const double half = (edges[panel + 1] - edges[panel]) / 2;
      for (std::size_t node = 0; node < chebyshev::order; ++node) {
        const Matrix at = integrand(sign * (edges[panel] + half * (1 + chebyshev::nodes()[node])));
        const double weight = half * chebyshev::quadrature_weights()[node];
        add([&](std::size_t i, std::size_t j) { return weight * at[i][j]; });
      }
    }
    const Matrix last = integrand(sign * edges.back());
    const Matrix before = integrand(sign * (edges.back() - 1));
    add([&](std::size_t i, std::size_t j) {
      const double fall = before[i][j] / last[i][j];
      return fall > 1 ? last[i][j] / std::log(fall) : 0;
    });
  }
  return information;
}

/// Whether the information is finite: an end that moves must be met more gently than linearly.
bool is_regular(const FamilyDefinition& family, const Vector& shapes,
                std::span<const std::optional<double>> fixed) {
  for (const Probability end : {impossible, certain}) {
    if (!end_is_held(family, fixed, shapes, end) &&
        end_power(*family.standard(shapes), end) < 1.01) {
      return false;
    }
  }
  return fixed[shapes.size()] || !has_cusp(family, shapes);
}

/// A sample that stands for the whole population.
Sample population_of(const Distribution& distribution) {
  if (std::isfinite(distribution.sd())) {
    // As counts: under weights, a robust standard error would describe a weighted survey.
    const Sample cells = as_sample(distribution);
    Vector counts;
    for (std::size_t i = 0; i < cells.values().size(); ++i) {
      counts.push_back(std::round(9e14 * (cells.data().edge(i + 1) - cells.data().edge(i))));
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
  const Distribution fitted = member.model.distribution(member.params);
  Params values = member_of(fitted)->params;
  values.set("mean", fitted.mean());
  values.set("sd", fitted.sd());
  values.set("quantile", distribution_of(member).quantile(quantile));
  return values;
}

Params cramer_rao_bounds(const Member& truth, const Params& fixed, double quantile) {
  const FamilyDefinition* family = family_of(truth.model);
  if (family == nullptr || family->scipy_name.empty()) {
    return {};
  }
  const Params truths = values_of(truth, quantile);
  Vector values;
  for (const Shape& shape : family->shapes) {
    values.push_back(truths[shape.name]);
  }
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
  const auto covariance = inverse(fisher_information(near, free.size()));
  if (!covariance) {
    return {};
  }
  const double scale = truths["scale"];
  Params bounds;
  for (std::size_t j = 0; j < free.size(); ++j) {
    bounds.set(truth.model.parameters()[free[j]].name,
               (*covariance)[j][j] * (free[j] < family->shapes.size() ? 1 : square(scale)));
  }
  const auto add = [&](std::string_view name, double unit, auto of) {
    const Vector slopes = near.gradient(of);
    if (const double bound = inner(slopes, times(*covariance, slopes)); std::isfinite(bound)) {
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
  const Distribution fitted = truth.model.distribution(truth.params);
  // The population's sample always has a fourth moment, so it cannot tell that the truth has none.
  const bool both_cut = options.trim.low > 0 && options.trim.high > 0;
  const FamilyDefinition* family = family_of(truth.model);
  const auto window = Window::trimmed(options.trim.low, options.trim.high);
  if (!(family != nullptr ? order_needed(*family, window) == 0 : both_cut) &&
      !std::isfinite(fitted.kurtosis())) {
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
