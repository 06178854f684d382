#include "distribution/summary_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numerics/sort.hpp"

namespace wasserfit::detail {
namespace {

constexpr std::uint64_t golden_multiplier = 0x9E3779B97F4A7C15;

/// The first slot to try. Once values share buckets, neighbours get neighbouring slots: the crowded
/// ones then neither collide nor waste the cache. Until then the low bits may all be zero.
std::size_t home_slot(std::uint64_t bits, unsigned shift) {
  const std::uint64_t multiplier = shift == 0 ? golden_multiplier : std::uint64_t{1} << 48;
  return (((bits >> shift) * 2 + (bits >> 63)) * multiplier) >> 48;
}

double steps_between(std::uint64_t from, std::uint64_t to) {
  return static_cast<double>(static_cast<std::int64_t>(to - from));
}

/// Keeps the anchor of the heavier, which leaves the sums smaller.
Bucket joined(const Bucket& one, const Bucket& other) {
  const Bucket& a = one.weight < other.weight ? other : one;
  const Bucket& b = one.weight < other.weight ? one : other;
  const double d = steps_between(a.anchor, b.anchor);
  return {a.anchor, a.weight + b.weight, a.first + (b.first + d * b.weight),
          a.second + std::max(b.second + d * (2 * b.first + d * b.weight), 0.0)};
}

}  // namespace

void BucketTable::add_weighted(std::span<const double> values, auto weight_of) {
  Bucket* const slots = slots_.data();
  for (std::size_t i = 0; i < values.size(); ++i) {
    // The inner loop calls nothing, so that all it needs stays in registers.
    for (const unsigned shift = shift_; i < values.size(); ++i) {
      const auto bits = std::bit_cast<std::uint64_t>(values[i] + 0.0);  // -0 becomes 0.
      Bucket& bucket = slots[home_slot(bits, shift)];
      if (((bucket.anchor ^ bits) >> shift) != 0 || std::isnan(values[i])) [[unlikely]] {
        break;
      }
      const double d = steps_between(bucket.anchor, bits);
      const double weight = weight_of(i);
      bucket.weight += weight;
      bucket.first += weight * d;
      bucket.second += weight * d * d;
    }
    if (i < values.size() && !std::isnan(values[i]) && weight_of(i) > 0) {
      insert({std::bit_cast<std::uint64_t>(values[i] + 0.0), weight_of(i)});
    }
  }
}

void BucketTable::add(std::span<const double> values, std::span<const double> weights) {
  if (weights.empty()) {
    add_weighted(values, [](std::size_t) { return 1.0; });
  } else {
    add_weighted(values, [weights](std::size_t i) { return weights[i]; });
  }
}

void BucketTable::add(std::span<const Bucket> buckets, unsigned shift) {
  if (shift > shift_) {
    coarsen(shift);
  }
  // The heavy go first, to get the slots that are tried first.
  double mean_weight = 0;
  for (const Bucket& bucket : buckets) {
    mean_weight += bucket.weight / static_cast<double>(buckets.size());
  }
  for (const bool heavy : {true, false}) {
    for (const Bucket& bucket : buckets) {
      if ((bucket.weight > mean_weight / 4) == heavy) {
        insert(bucket);
      }
    }
  }
}

std::size_t BucketTable::find(std::uint64_t bits) const {
  const std::uint64_t cell = bits >> shift_;
  const std::size_t odd_step = (((cell ^ (cell >> 29)) * golden_multiplier) >> 48) | 1;
  std::size_t slot = home_slot(bits, shift_);
  while (slots_[slot].anchor >> shift_ != cell && slots_[slot].weight > 0) {
    slot = (slot + odd_step) % slot_count;
  }
  return slot;
}

void BucketTable::insert(const Bucket& bucket) {
  Bucket& slot = slots_[find(bucket.anchor)];
  if (slot.weight > 0) {
    slot = joined(slot, bucket);
    return;
  }
  slot = bucket;
  if (++size_ > capacity) {
    coarsen(shift_ + 1);
  }
}

void BucketTable::coarsen(unsigned least_shift) {
  std::vector<Bucket> buckets = sorted();
  // How many pairs of neighbours first share a bucket at each shift.
  std::array<std::size_t, 65> meetings{};
  for (std::size_t i = 1; i < buckets.size(); ++i) {
    ++meetings[static_cast<std::size_t>(std::bit_width(buckets[i - 1].anchor ^ buckets[i].anchor))];
  }
  for (std::size_t left = size_; shift_ < least_shift || left > capacity;) {
    left -= meetings[++shift_];
  }
  std::ranges::fill(slots_, Bucket{});
  size_ = 0;
  add(buckets, shift_);
}

std::vector<Bucket> BucketTable::sorted() const {
  std::vector<double> anchors;
  anchors.reserve(size_);
  for (const Bucket& bucket : slots_) {
    if (bucket.weight > 0) {
      anchors.push_back(bucket.anchor_value());
    }
  }
  sort_finite(anchors);
  std::vector<Bucket> buckets;
  buckets.reserve(size_);
  for (const double anchor : anchors) {
    buckets.push_back(slots_[find(std::bit_cast<std::uint64_t>(anchor))]);
  }
  return buckets;
}

}  // namespace wasserfit::detail
