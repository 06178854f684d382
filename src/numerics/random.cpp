#include "numerics/random.hpp"

#include <Random123/philox.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numerics/kernels.hpp"
#include "numerics/special.hpp"

namespace wasserfit::detail {
namespace {

/// Turns the n + 1 spacings of sorted uniforms, in any unit, into their n odds.
void spacings_to_odds(Vector& odds) {
  const std::size_t n = odds.size() - 1;
  const double total = std::reduce(odds.begin(), odds.end());
  // Each half is summed from its own end, so that both tails keep their digits.
  std::size_t middle = 0;
  for (double below = odds[0]; middle < n && 2 * below < total; below += odds[++middle]) {
    odds[middle] = below / (total - below);
  }
  double above = odds[n];
  for (std::size_t i = n; i-- > middle;) {
    const double spacing = odds[i];
    odds[i] = (total - above) / above;
    above += spacing;
  }
  odds.pop_back();
}

}  // namespace

void RandomStream::refill() {
  const r123::Philox4x64::ctr_type counter = {
      {counter_++, static_cast<std::uint64_t>(purpose_), 0, 0}};
  const auto block = r123::Philox4x64()(counter, {{seed_, stream_}});
  std::ranges::copy(block.v, block_.begin());
  used_ = 0;
}

// Marsaglia and Tsang (2000).
double RandomStream::gamma(double shape) {
  if (shape < 1) {
    const double boosted = gamma(shape + 1);
    return boosted * std::pow(uniform(), 1 / shape);
  }
  const double d = shape - 1.0 / 3;
  const double c = 1 / std::sqrt(9 * d);
  while (true) {
    const double z = normal_quantile(Probability::from_lower(uniform()));
    const double e = c * z;
    const double excess = e * (3 + e * (3 + e));  // (1 + e)^3 - 1
    const double u = uniform();
    if (e > -1 && (u < 1 - 0.0331 * square(z * z) ||
                   std::log(u) < z * z / 2 + d * (std::log1p(excess) - excess))) {
      return d * (1 + excess);
    }
  }
}

void RandomStream::exponentials(std::span<double> values) {
  std::ranges::generate(values, [this] { return uniform(); });
  kernels::take_logs(values);
  std::ranges::transform(values, values.begin(), std::negate());
}

// The spacings of sorted uniforms are exponentials over their sum, and so a step of several ranks
// is a gamma variate.
void RandomStream::sorted_odds(std::size_t n, Vector& odds) {
  odds.resize(n + 1);
  exponentials(odds);
  spacings_to_odds(odds);
}

void RandomStream::sorted_odds(std::span<const double> steps, Vector& odds) {
  odds.resize(steps.size());
  exponentials(odds);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i] != 1) {
      odds[i] = gamma(steps[i]);
    }
  }
  spacings_to_odds(odds);
}

}  // namespace wasserfit::detail
