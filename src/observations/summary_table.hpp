#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wasserfit::detail {

/// The values whose doubles agree in all but their last `shift` bits. Each is held as d, the number
/// of doubles by which it lies further from zero than the anchor. So ties are exact, an offset in
/// the data costs no digits, and squares neither overflow nor underflow.
struct alignas(32) Bucket {
  /// The bits of one of the values. These, a NaN's, mark an empty slot.
  std::uint64_t anchor = ~std::uint64_t{0};
  /// The sums of w, w d and w d^2.
  double weight = 0;
  double first = 0;
  double second = 0;

  double anchor_value() const { return std::bit_cast<double>(anchor); }
};

/// A hash table of buckets, with the least shift at which they fit. That shift, and so the set of
/// buckets, depends only on which values were added, not on their order or on any merges.
class BucketTable {
 public:
  static constexpr std::size_t capacity = 49'152;
  /// One bucket for each sign and exponent, so that d is always linear in the value.
  static constexpr unsigned max_shift = 52;

  /// Skips NaN and what has no weight. Nothing may be infinite. Empty weights are all 1.
  void add(std::span<const double> values, std::span<const double> weights);
  /// Buckets that were made at the given shift.
  void add(std::span<const Bucket> buckets, unsigned shift);

  unsigned shift() const { return shift_; }
  /// Ascending.
  std::vector<Bucket> sorted() const;

 private:
  static constexpr std::size_t slot_count = 65'536;
  /// Without room above the capacity, the shift would rise one costly step at a time.
  static constexpr std::size_t most_while_adding = 57'344;

  void add_weighted(std::span<const double> values, auto weight_of);
  /// The slot that holds the bucket for these bits, or else the empty one that would.
  std::size_t find(std::uint64_t bits) const;
  void insert(const Bucket& bucket);
  /// Returns to at most `capacity` buckets.
  void settle();
  void coarsen(unsigned least_shift);

  std::vector<Bucket> slots_ = std::vector<Bucket>(slot_count);
  std::size_t size_ = 0;
  unsigned shift_ = 0;
};

}  // namespace wasserfit::detail
