#include "numerics/random.hpp"

#include <Random123/philox.h>

#include <algorithm>
#include <cmath>

namespace wasserfit::detail {

void RandomStream::refill() {
  const r123::Philox4x64::ctr_type counter = {
      {counter_++, static_cast<std::uint64_t>(purpose_), 0, 0}};
  const auto block = r123::Philox4x64()(counter, {{seed_, stream_}});
  std::ranges::copy(block.v, block_.begin());
  used_ = 0;
}

// The spacings of n sorted uniforms are n + 1 exponentials divided by their sum.
void RandomStream::sorted_odds(std::size_t n, Vector& odds) {
  odds.resize(n + 1);
  double total = 0;
  for (double& spacing : odds) {
    spacing = -std::log(uniform());
    total += spacing;
  }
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

}  // namespace wasserfit::detail
