#include <algorithm>
#include <cmath>

#include "geometry/form.hpp"
#include "geometry/pairing.hpp"
#include "numerics/text.hpp"
#include "numerics/vector.hpp"
#include "observations/sample_checks.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit {
namespace detail {
namespace {

constexpr std::size_t max_cells = 1'000'000;
/// In logits: the outermost cells of `as_sample` hold 1e-13 of the probability.
constexpr double cell_reach = 30;

SamplePointer sample_from(std::span<const double> values, std::vector<double> weights) {
  const Weighting weighting = weights.empty() ? Weighting::none : Weighting::weights;
  Observations::Parts parts{Buffer(values.size()), std::move(weights), weighting};
  std::ranges::copy(values, parts.values.span().begin());
  return std::make_shared<const Observations>(checked_span(std::move(parts)));
}

/// The sum of the quantile functions. Halving keeps many samples of different sizes from costing
/// the square of their number.
SamplePointer sum_of_samples(std::span<const SamplePointer> samples) {
  if (samples.size() == 1) {
    return samples.front();
  }
  const SamplePointer a = sum_of_samples(samples.first(samples.size() / 2));
  const SamplePointer b = sum_of_samples(samples.subspan(samples.size() / 2));
  Vector values;
  Vector weights;
  if (a->size() == b->size() && a->weights().empty() && b->weights().empty()) {
    values.resize(a->size());
    std::ranges::transform(a->values(), b->values(), values.begin(), std::plus());
  } else {
    for_each_pair(*a, *b, [&](double x, double y, double mass) {
      values.push_back(x + y);
      weights.push_back(mass);
    });
  }
  return sample_from(values, std::move(weights));
}

/// The weights, checked, as shares of their sum.
Vector shares_of(std::span<const double> weights, std::size_t count) {
  if (count == 0) {
    fail("a barycenter needs at least one distribution");
  }
  if (!weights.empty() && weights.size() != count) {
    fail("there are ", count, " distributions but ", weights.size(), " `weights`");
  }
  Vector shares = weights.empty() ? Vector(count, 1) : Vector(weights.begin(), weights.end());
  for (const double weight : shares) {
    if (!(weight >= 0) || std::isinf(weight)) {
      fail("`weights` must be finite and not negative, and ", weight, " is not");
    }
  }
  const double factor = normalising_factor(std::ranges::max(shares));
  double total = 0;
  for (const double weight : shares) {
    total += weight * factor;
  }
  if (total == 0) {
    fail("the `weights` add up to 0; at least one must be positive");
  }
  for (double& share : shares) {
    share = share * factor / total;
  }
  return shares;
}

/// Taken about the smallest value, so that equal values give exactly that.
double weighted_mean(std::span<const double> values, std::span<const double> shares) {
  const double origin = std::ranges::min(values, {}, [](double x) { return std::abs(x); });
  double sum = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    sum += shares[i] * (values[i] - origin);
  }
  return origin + sum;
}

Distribution mean_of_forms(const std::vector<Distribution>& distributions, const Vector& shares) {
  Form mean;
  Vector locs;
  std::vector<SamplePointer> steps;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const Form form = form_of(distributions[i]);
    locs.push_back(form.loc);
    if (form.steps) {
      steps.push_back(moved_sample(form.steps, 0, shares[i]));
    }
    for (const auto& [law, scale] : form.smooth) {
      // A geodesic of geodesics would otherwise double its terms at every step.
      const auto same = std::ranges::find(mean.smooth, law, &Term::law);
      (same == mean.smooth.end() ? mean.smooth.emplace_back(Term{law, 0}) : *same).scale +=
          shares[i] * scale;
    }
  }
  mean.loc = weighted_mean(locs, shares);
  mean.steps = steps.empty() ? nullptr : sum_of_samples(steps);
  return Distribution(law_of(std::move(mean)));
}

}  // namespace
}  // namespace detail

Distribution barycenter(const std::vector<Distribution>& distributions,
                        std::span<const double> weights) {
  using namespace detail;
  Vector shares = shares_of(weights, distributions.size());
  std::vector<Distribution> used;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (shares[i] > 0) {
      used.push_back(distributions[i]);
    }
  }
  std::erase(shares, 0.0);
  if (used.size() == 1) {
    return used.front();
  }
  if (std::ranges::any_of(used, holds_logs) && !std::ranges::all_of(used, holds_logs)) {
    fail("a summary of logarithms can be averaged only with others that were made with `log`");
  }
  if (auto shared = shared_shape(used)) {
    shared->standard.params.set("loc", weighted_mean(shared->locs, shares));
    shared->standard.params.set("scale", weighted_mean(shared->scales, shares));
    return distribution_of(shared->standard);
  }
  return mean_of_forms(used, shares);
}

Distribution geodesic(const Distribution& a, const Distribution& b, double t) {
  if (!(t >= 0 && t <= 1)) {
    detail::fail("a geodesic runs from t = 0 to t = 1, and ", t, " is not on it");
  }
  return barycenter({a, b}, std::array{1 - t, t});
}

Sample as_sample(const Distribution& distribution, std::size_t cells) {
  using namespace detail;
  if (cells < 2 || cells > max_cells) {
    fail("`cells` must lie between 2 and ", max_cells, ", not ", cells);
  }
  if (auto sample = std::dynamic_pointer_cast<const Observations>(distribution.law())) {
    return Sample(std::move(sample));
  }
  if (const Form form = form_of(distribution); form.smooth.empty()) {
    return Sample(moved_sample(form.steps, form.loc, 1));
  }
  if (!std::isfinite(distribution.sd())) {
    fail("no sample is near a distribution with an infinite variance; draw values from it instead");
  }
  // A cell's mean is a difference of L. Edges are even in asinh(logit / 2), which gives the body
  // of the distribution most of the cells.
  const Law& law = *distribution.law();
  const double mean = law.mean();
  const double reach = std::asinh(cell_reach / 2);
  Vector values;
  Vector weights;
  Probability from = impossible;
  double integral_from = 0;
  double least = law.quantile(from);
  for (std::size_t i = 1; i <= cells; ++i) {
    const double t = 2 * static_cast<double>(i) / static_cast<double>(cells) - 1;
    const Probability to = i < cells ? Probability::from_logit(2 * std::sinh(reach * t)) : certain;
    const double integral_to = i < cells ? law.integral(to) : 0;
    const double most = std::max(law.quantile(to), least);
    weights.push_back(to - from);
    values.push_back(std::clamp(mean + (integral_to - integral_from) / (to - from), least, most));
    from = to;
    integral_from = integral_to;
    least = most;
  }
  return Sample(sample_from(values, std::move(weights)));
}

}  // namespace wasserfit
