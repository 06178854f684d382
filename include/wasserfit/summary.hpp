#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "wasserfit/execution.hpp"
#include "wasserfit/sample.hpp"

namespace wasserfit {

namespace detail {
struct SummaryState;
}

struct SummaryOptions {
  /// Hold the natural logarithms of the values, which must then be positive.
  bool log = false;
};

/// Any number of values in bounded memory, read once and in any order. A fit of its `sample()`
/// reports bounds on what the values themselves would give. A copy is independent of the original.
class Summary {
 public:
  /// No serialized summary is longer.
  static constexpr std::size_t max_bytes = 2'000'000;
  /// How many of a file's first bytes `recognizes` needs.
  static constexpr std::size_t magic_bytes = 8;

  explicit Summary(const SummaryOptions& options = {});
  Summary(const Summary& other);
  Summary(Summary&& other) noexcept;
  Summary& operator=(const Summary& other);
  Summary& operator=(Summary&& other) noexcept;
  ~Summary();

  /// Adds values, of which there may be none. Plain values and counts mix, but neither mixes with
  /// weights. If it throws, the summary is unchanged. Fastest with 100,000 values or more a call.
  void update(std::span<const double> values, const SampleOptions& options = {},
              const Execution& execution = {});

  /// Adds what `other` holds. If it throws, the summary is unchanged.
  void merge(const Summary& other);

  /// The number of observations: the sum of the counts, if there are any.
  std::uint64_t n() const;
  std::uint64_t missing() const;
  bool holds_logs() const;
  bool weighted() const;

  /// What `fit`, `rank` and `distance` take: one weighted value for each bucket, with the exact
  /// mean and sd. If the summary holds logarithms, so does this. Throws if `n()` is 0.
  Sample sample() const;

  /// The same bytes on every platform, with a version and a checksum.
  std::vector<std::byte> serialize() const;
  /// Throws if the bytes are not a summary, or are cut, damaged or from a newer version.
  static Summary deserialize(std::span<const std::byte> bytes);
  /// Whether a file that starts with these bytes claims to be a summary.
  static bool recognizes(std::span<const std::byte> start);

 private:
  /// Null only once moved from; such a summary may be assigned to or destroyed.
  std::unique_ptr<detail::SummaryState> state_;
};

}  // namespace wasserfit
