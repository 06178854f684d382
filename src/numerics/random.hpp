#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "numerics/vector.hpp"

namespace wasserfit::detail {

/// Keeps the streams of different jobs apart when they share a seed.
enum class Purpose : std::uint8_t { data, simulation, permutation, seeds, zero_share };

/// A Philox stream keyed by (seed, stream), so that no result depends on which thread draws it.
class RandomStream {
 public:
  RandomStream(Purpose purpose, std::uint64_t seed, std::uint64_t stream)
      : purpose_(purpose), seed_(seed), stream_(stream) {}

  std::uint64_t bits() {
    if (used_ == block_.size()) {
      refill();
    }
    return block_[used_++];
  }

  /// Uniform on (0, 1), never at an end.
  double uniform() { return (static_cast<double>(bits() >> 12) + 0.5) * 0x1p-52; }

  /// A gamma variate with scale 1.
  double gamma(double shape);

  /// The order statistics of n uniforms, each as its odds u / (1 - u), without a sort.
  void sorted_odds(std::size_t n, Vector& odds);
  /// The same for some of them, given the steps in rank: from 0 to the first, between neighbours,
  /// and from the last to n + 1. Ranks may be fractional.
  void sorted_odds(std::span<const double> steps, Vector& odds);

 private:
  void refill();
  void exponentials(std::span<double> values);

  Purpose purpose_;
  std::uint64_t seed_;
  std::uint64_t stream_;
  std::uint64_t counter_ = 0;
  std::array<std::uint64_t, 4> block_{};
  std::size_t used_ = block_.size();
};

}  // namespace wasserfit::detail
