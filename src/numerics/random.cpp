#include "numerics/random.hpp"

#include <Random123/philox.h>

#include <algorithm>
#include <boost/random/normal_distribution.hpp>
#include <cmath>
#include <limits>
#include <numeric>

#include "numerics/kernels.hpp"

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

/// A stream as a generator for Boost.
struct Bits {
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  result_type operator()() const { return stream->bits(); }

  RandomStream* stream;
};

}  // namespace

void RandomStream::refill() {
  const r123::Philox4x64::ctr_type counter = {
      {counter_++, static_cast<std::uint64_t>(purpose_), 0, 0}};
  const auto block = r123::Philox4x64()(counter, {{seed_, stream_}});
  std::ranges::copy(block.v, block_.begin());
  used_ = 0;
}

// Marsaglia and Tsang (2000). Their chance of acceptance has the logarithm 3 d (log(1 + e) - e +
// e^2 / 2 - e^3 / 3), which is at least -3 d e^4 / (4 min(1, 1 + e)). So a large shape rarely needs
// a logarithm.
double RandomStream::gamma(double shape) {
  if (shape < 1) {
    const double boosted = gamma(shape + 1);
    return boosted * std::pow(uniform(), 1 / shape);
  }
  const double d = shape - 1.0 / 3;
  const double c = 1 / std::sqrt(9 * d);
  for (Bits source = {this};;) {
    const double z = boost::random::normal_distribution<double>()(source);
    const double e = c * z;
    const double excess = e * (3 + e * (3 + e));  // (1 + e)^3 - 1
    const double u = uniform();
    if ((1 - u) * (1 + (e - std::abs(e)) / 2) > 0.75 * d * (e * e) * (e * e) ||
        (e > -1 && std::log(u) < z * z / 2 + d * (std::log1p(excess) - excess))) {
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
  auto single = static_cast<std::size_t>(std::ranges::count(steps, 1));
  exponentials(std::span(odds).first(single));
  for (std::size_t i = steps.size(); i-- > 0;) {
    odds[i] = steps[i] == 1 ? odds[--single] : gamma(steps[i]);
  }
  spacings_to_odds(odds);
}

}  // namespace wasserfit::detail
