#include "wasserfit/sample.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/sort.hpp"
#include "numerics/text.hpp"
#include "observations/incomplete.hpp"
#include "observations/marks.hpp"
#include "observations/sample_checks.hpp"

namespace wasserfit {
namespace detail {

void check_value(double value, std::size_t index, NanPolicy policy) {
  if (std::isinf(value)) {
    fail("the value at index ", index, " is infinite; remove it, or mark it as missing");
  }
  if (std::isnan(value) && policy == NanPolicy::raise) {
    fail("the value at index ", index, " is NaN; remove it, or set `nan_policy` to omit");
  }
}

void check_weight(double weight, std::size_t index, Weighting weighting) {
  const bool counts = weighting == Weighting::counts;
  if (!(weight >= 0) || std::isinf(weight)) {
    fail("the ", counts ? "count" : "weight", " at index ", index, " is ", weight,
         "; it must be finite and not negative");
  }
  if (counts && weight != std::floor(weight)) {
    fail("the count at index ", index, " is ", weight, "; use `weights` for what is not whole");
  }
}

std::pair<std::span<const double>, Weighting> given_weights(const SampleOptions& options,
                                                            std::size_t size) {
  const bool counts = !options.counts.empty();
  if (counts && !options.weights.empty()) {
    fail("give `counts` or `weights`, not both");
  }
  const auto given = counts ? options.counts : options.weights;
  if (!given.empty() && given.size() != size) {
    fail("there are ", size, " values but ", given.size(), counts ? " `counts`" : " `weights`");
  }
  return {given, given.empty() ? Weighting::none : counts ? Weighting::counts : Weighting::weights};
}

Observations::Parts checked_span(Observations::Parts parts) {
  if (!std::isfinite(parts.values.span().back() - parts.values.span().front())) {
    fail("the values span more than a double can hold; use a larger unit");
  }
  return parts;
}

namespace {

Observations::Parts plain_parts(std::span<const double> values, NanPolicy policy,
                                const Execution& execution) {
  auto sorted = sorted_copy(values, execution);
  if (!sorted || (sorted->span().size() < values.size() && policy == NanPolicy::raise)) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      check_value(values[i], i, policy);
    }
  }
  const std::size_t missing = values.size() - sorted.value().span().size();
  return {.values = std::move(*sorted), .missing = missing};
}

Observations::Parts weighted_parts(std::span<const double> values, std::span<const double> weights,
                                   Weighting weighting, NanPolicy policy) {
  Observations::Parts parts{.values = {}, .weighting = weighting};
  double total = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    check_value(values[i], i, policy);
    if (std::isnan(values[i])) {
      ++parts.missing;
      continue;
    }
    check_weight(weights[i], i, weighting);
    total += weights[i];
  }
  if (weighting == Weighting::counts && total > max_total_count) {
    fail("the counts add up to ", total, ", and the limit is 1e15; give them as `weights`");
  }
  if (total > 1e300 || (total < 1e-280 && parts.missing < values.size())) {
    fail("the ", weighting == Weighting::counts ? "`counts`" : "`weights`", " add up to ", total,
         total == 0 ? "; at least one must be positive" : "; rescale them to be nearer to 1");
  }

  // A smaller share than this is no share: it would underflow in the cumulative probabilities.
  const auto kept = [&](std::size_t i) {
    return !std::isnan(values[i]) && weights[i] > 1e-300 * total;
  };
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (kept(i)) {
      parts.weights.push_back(weights[i]);
    }
  }
  parts.values = Buffer(parts.weights.size());
  auto place = parts.values.span().begin();
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (kept(i)) {
      *place++ = values[i];
    }
  }
  sort_with_weights(parts.values.span(), parts.weights);
  return parts;
}

Observations::Parts checked_parts(std::span<const double> values, const SampleOptions& options,
                                  const Execution& execution) {
  const auto [weights, weighting] = given_weights(options, values.size());
  Observations::Parts parts = weights.empty()
                                  ? plain_parts(values, options.nan_policy, execution)
                                  : weighted_parts(values, weights, weighting, options.nan_policy);
  if (parts.values.span().empty()) {
    fail("there are no values", parts.missing > 0 ? ": all are missing" : "");
  }
  return checked_span(std::move(parts));
}

constexpr const char* limit_on_ties = "limit_on_ties";

/// A rounded value on a limit stands for some that lie past it, so the limit is not where it seems.
std::vector<Warning> limit_warnings(const Observations& data, std::span<const double> values,
                                    const Limits& limits) {
  std::vector<Warning> warnings;
  for (const auto& [limit, side] :
       {std::pair(limits.censor_below, -1.0), {limits.censor_above, 1.0}}) {
    if (!limit) {
      continue;
    }
    const double x = *limit;
    const auto tied = static_cast<double>(std::ranges::count(values, x));
    if (tied == 0) {
      continue;
    }
    double nearest = infinity;
    for (const double value : values) {
      nearest = side * (value - x) > 0 ? std::min(nearest, std::abs(value - x)) : nearest;
    }
    const auto n = static_cast<double>(data.n());
    if (nearest < infinity && is_long_run(std::max(n * data.cdf(x).lower - tied, 0.0), tied, n)) {
      warnings.push_back({limit_on_ties, join(tied, " values equal the limit of `",
                                              side < 0 ? "censor_below" : "censor_above",
                                              "`; if they are rounded, that biases the fit, so "
                                              "put the limit between two recorded values, as at ",
                                              x + side * nearest / 2)});
    }
  }
  return warnings;
}

std::shared_ptr<const Observations> observed(std::span<const double> values,
                                             const SampleOptions& options,
                                             const Execution& execution) {
  if (!may_be_incomplete(options)) {
    return std::make_shared<const Observations>(checked_parts(values, options, execution));
  }
  Bounds bounds;
  bounds.missing = for_each_row(values, options, [&](const Row& row) { bounds.add(row); });
  bounds.sort();
  return observations_of(std::move(bounds));
}

}  // namespace
}  // namespace detail

std::string_view name_of(Tail tail) { return tail == Tail::upper ? "upper" : "lower"; }

using detail::Observations;
using detail::Weighting;

Sample::Sample(std::span<const double> values, const SampleOptions& options,
               const Execution& execution)
    : Distribution(detail::observed(values, options, execution)),
      sampling_{.warnings = detail::limit_warnings(data(), values, options.limits)} {}

Sample Sample::from_bounds(std::span<const double> lower, std::span<const double> upper,
                           SampleOptions options, const Execution& execution) {
  if (lower.size() != upper.size()) {
    detail::fail("there are ", lower.size(), " lower bounds but ", upper.size(), " upper ones");
  }
  options.upper = upper;
  return Sample(lower, options, execution);
}

Sample::Sample(std::shared_ptr<const Observations> law) : Distribution(std::move(law)) {}

const Observations& Sample::data() const { return static_cast<const Observations&>(*law()); }

std::uint64_t Sample::n() const { return data().n(); }
double Sample::effective_n() const { return data().effective_n(); }
std::uint64_t Sample::missing() const { return data().missing(); }
std::uint64_t Sample::censored() const { return data().censored(); }
bool Sample::complete() const { return data().complete(); }
std::span<const double> Sample::values() const { return data().values(); }

Sample Sample::logarithms() const {
  return Sample(std::shared_ptr<const Observations>(law(), &data().logs({})));
}

Sample Sample::with_sampling(Sampling sampling) const {
  Sample taken = *this;
  taken.sampling_ = std::move(sampling);
  std::ranges::copy_if(sampling_.warnings, std::back_inserter(taken.sampling_.warnings),
                       [](const Warning& each) { return each.code == detail::limit_on_ties; });
  return taken;
}

std::span<const double> Sample::counts() const {
  return data().weighting() == Weighting::counts ? data().weights() : std::span<const double>();
}

std::span<const double> Sample::weights() const {
  return data().weighting() == Weighting::weights ? data().weights() : std::span<const double>();
}

}  // namespace wasserfit
