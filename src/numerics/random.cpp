#include "numerics/random.hpp"

#include <Random123/philox.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace wasserfit::detail {

void RandomStream::refill() {
  const r123::Philox4x64::ctr_type counter = {
      {counter_++, static_cast<std::uint64_t>(purpose_), 0, 0}};
  const auto block = r123::Philox4x64()(counter, {{seed_, stream_}});
  std::ranges::copy(block.v, block_.begin());
  used_ = 0;
}

// The spacings of n sorted uniforms are n + 1 exponentials divided by their sum.
void RandomStream::sorted_uniforms(std::span<Probability> sorted) {
  double below = -std::log(uniform());
  for (Probability& p : sorted) {
    p = {below, -std::log(uniform())};
    below += p.upper;
  }
  const double norm = 1 / below;
  double above = 0;
  for (Probability& p : sorted | std::views::reverse) {
    above += p.upper;
    p = {p.lower * norm, above * norm};
  }
}

}  // namespace wasserfit::detail
