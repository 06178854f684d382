#include "geometry/spread.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/pairing.hpp"
#include "numerics/sum.hpp"
#include "numerics/text.hpp"
#include "numerics/vector.hpp"
#include "observations/rule.hpp"

namespace wasserfit::detail {
namespace {

constexpr std::size_t max_paired_terms = 16;

/// Whether a part of the variance lies beyond where quadrature follows a tail.
bool outruns_quadrature(const Term& term) {
  const Law& law = *term.law;
  const auto heavy = [&](Probability p) {
    return p.tail() * square((law.quantile(p) - law.mean()) / law.sd()) > 1e-15;
  };
  const auto far = Probability::from_lower(1e-100);
  return law.upper_resolution() == 0 && (heavy(far) || heavy(far.mirrored()));
}

/// Exact variances, and each covariance on its own: its tail is one power law, and extrapolates.
double variance_by_pairs(std::span<const Term> terms) {
  double variance = 0;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Law& a = *terms[i].law;
    variance += square(terms[i].scale * a.sd());
    for (const Term& other : terms.first(i)) {
      const Law& b = *other.law;
      const std::array both{terms[i], other};
      const auto cuts = breakpoints_of(both);
      const Tabulation product(
          [&, mean_a = a.mean(), sd_a = a.sd(), mean_b = b.mean(), sd_b = b.sd()](Probability p) {
            return (a.quantile(p) - mean_a) / sd_a * ((b.quantile(p) - mean_b) / sd_b);
          },
          {.breakpoints = cuts, .power = 1, .upper_resolution = resolution_of(both)});
      variance += 2 * (terms[i].scale * a.sd()) * (other.scale * b.sd()) * product.moment(1);
    }
  }
  if (!std::isfinite(variance)) {
    fail("the variances are too nearly infinite for the distance to be computed");
  }
  return variance;
}

/// The square of the sum itself is integrated, so that terms that nearly cancel keep their digits.
double variance_of_sum(std::span<const Term> terms) {
  Vector means;
  double size = 0;
  for (const auto& [law, scale] : terms) {
    means.push_back(law->mean());
    size += std::abs(scale) * (std::abs(means.back()) + law->sd());
  }
  const double resolution = resolution_of(terms);
  const auto sum = [&](Probability p) {
    // A term that sees only u must not be taken at another point than one that sees 1 - u.
    const Probability at = resolution > 0 ? Probability::from_lower(p.lower) : p;
    double total = 0;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      total += terms[i].scale * (terms[i].law->quantile(at) - means[i]);
    }
    return total;
  };
  const auto cuts = breakpoints_of(terms);
  const Tabulation table(
      sum, {.breakpoints = cuts, .upper_resolution = resolution, .noise = 32 * epsilon * size});
  if (const double variance = table.moment(2, table.moment(1)); std::isfinite(variance)) {
    return variance;
  }
  // Each variance is finite, so only rounding noise can have been extrapolated to infinity.
  double variance = 0;
  for (const Tabulation::Node& node : table.nodes()) {
    variance += node.weight * square(node.value);
  }
  return variance;
}

/// The scales are such that the sds of the terms add up to about 1.
double smooth_variance(std::vector<Term> terms) {
  std::erase_if(terms, [](const Term& term) { return term.scale * term.law->sd() == 0; });
  if (terms.size() < 2 || std::ranges::any_of(terms, outruns_quadrature)) {
    return variance_by_pairs(terms);
  }
  // A term that cannot be followed far cuts short the tails of all. Pairs confine that harm, and
  // are the better unless the terms nearly cancel.
  const double variance = variance_of_sum(terms);
  const bool cut_short = resolution_of(terms) > 0 && terms.size() <= max_paired_terms;
  return cut_short && variance > 1e-4 ? variance_by_pairs(terms) : variance;
}

/// Of loc + the steps of a - those of b.
MeanSd step_moments(double loc, const SamplePointer& a, const SamplePointer& b,
                    const Execution& execution) {
  if (a && b) {
    const SampleDifference difference = sample_difference(*a, *b, execution);
    return {loc + difference.mean, difference.sd};
  }
  if (!a && !b) {
    return {loc, 0};
  }
  const Moments moments = (a ? a : b)->moments({}, execution);
  return {a ? moments.mean_less(-loc) : -moments.mean_less(loc), moments.sd};
}

}  // namespace

std::vector<Probability> breakpoints_of(std::span<const Term> terms) {
  std::vector<Probability> all;
  for (const Term& term : terms) {
    const auto points = term.law->breakpoints();
    all.insert(all.end(), points.begin(), points.end());
  }
  std::ranges::sort(all, std::less());
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

double resolution_of(std::span<const Term> terms) {
  double resolution = 0;
  for (const Term& term : terms) {
    resolution = std::max(resolution, term.law->upper_resolution());
  }
  return resolution;
}

double projection(const Observations& sample, const Term& term, const Execution& execution) {
  if (sample.values().front() == sample.values().back()) {
    return 0;
  }
  const auto rule = rule_for(sample, {}, term.law->breakpoints(), execution);
  return -term.scale * rule->apply([&](Probability p) { return term.law->integral(p); });
}

MeanSd moments_between(const Form& a, const Form& b, const Execution& execution) {
  std::vector<Term> terms = a.smooth;
  for (const auto& [law, scale] : b.smooth) {
    terms.push_back({law, -scale});
  }
  const MeanSd steps = step_moments(a.loc - b.loc, a.steps, b.steps, execution);
  double smooth_mean = 0;
  double size = steps.sd;
  for (const auto& [law, scale] : terms) {
    smooth_mean += scale * law->mean();
    size += std::abs(scale) * law->sd();
  }
  if (!std::isfinite(size)) {
    return {steps.mean + smooth_mean, infinity};
  }
  const double factor = normalising_factor(size);
  for (Term& term : terms) {
    term.scale *= factor;
  }
  const auto covariance = [&](const SamplePointer& sample) {
    double sum = 0;
    for (const Term& term : terms) {
      sum += sample ? projection(*sample, term, execution) * (sample->sd() * factor) : 0;
    }
    return sum;
  };
  const double variance = square(steps.sd * factor) + smooth_variance(terms) +
                          2 * (covariance(a.steps) - covariance(b.steps));
  return {steps.mean + smooth_mean, std::sqrt(std::max(variance, 0.0)) / factor};
}

}  // namespace wasserfit::detail
