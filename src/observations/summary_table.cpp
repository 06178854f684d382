#include "observations/summary_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numerics/sort.hpp"

namespace wasserfit::detail {
namespace {

constexpr std::uint64_t golden_multiplier = 0x9E3779B97F4A7C15;

/// The first slot to try. Once values share buckets, neighbours get neighbouring slots: the crowded
/// ones then neither collide nor waste the cache. Until then the low bits may all be zero.
std::size_t neighbourly_slot(std::uint64_t bits, unsigned shift) {
  return ((bits >> shift) + (bits >> 63 << 15)) & 0xFFFF;
}

std::size_t home_slot(std::uint64_t bits, unsigned shift) {
  return shift == 0 ? ((bits ^ (bits >> 32)) * golden_multiplier) >> 48
                    : neighbourly_slot(bits, shift);
}

constexpr std::size_t batch_size = 512;
constexpr std::size_t fetched_ahead = 24;

/// Some values as bits, with their first slots.
struct Keys {
  std::array<std::uint64_t, batch_size> bits{};
  std::array<std::uint64_t, batch_size + fetched_ahead> slots{};

  void read(std::span<const double> values, unsigned shift) {
    if (values.size() < batch_size || shift == 0) {
      for (std::size_t i = 0; i < values.size(); ++i) {
        bits[i] = std::bit_cast<std::uint64_t>(values[i] + 0.0);  // -0 becomes 0.
        slots[i] = home_slot(bits[i], shift);
      }
      return;
    }
    // The same, in a form that compilers vectorise.
    const double* __restrict const from = values.data();
    for (std::size_t i = 0; i < batch_size; ++i) {
      bits[i] = std::bit_cast<std::uint64_t>(from[i] + 0.0);
      slots[i] = neighbourly_slot(bits[i], shift);
    }
  }
};

/// Odd, so that probing reaches every slot.
std::size_t probe_step(std::uint64_t cell) {
  return (((cell ^ (cell >> 29)) * golden_multiplier) >> 48) | 1;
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

// The table is larger than the inner caches. So the slots of a batch are fetched ahead, and the
// values whose bucket is not in its first slot wait until the others are done.
void BucketTable::add_weighted(std::span<const double> values, auto weight_of) {
  Keys keys;
  std::array<std::uint16_t, batch_size> waiting{};
  Bucket* const slots = slots_.data();
  for (std::size_t first = 0; first < values.size(); first += batch_size) {
    const auto batch = values.subspan(first, std::min(batch_size, values.size() - first));
    const unsigned shift = shift_;
    const std::uint64_t cell_size = std::uint64_t{1} << shift;
    keys.read(batch, shift);
    std::size_t waiters = 0;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      __builtin_prefetch(&slots[keys.slots[i + fetched_ahead]], 1);
      const std::uint64_t bits = keys.bits[i];
      Bucket& bucket = slots[keys.slots[i]];
      if ((bucket.anchor ^ bits) >= cell_size || std::isnan(batch[i])) [[unlikely]] {
        __builtin_prefetch(&slots[(keys.slots[i] + probe_step(bits >> shift)) % slot_count], 1);
        waiting[waiters++] = static_cast<std::uint16_t>(i);
        continue;
      }
      const double d = steps_between(bucket.anchor, bits);
      const double weight = weight_of(first + i);
      bucket.weight += weight;
      bucket.first += weight * d;
      bucket.second += weight * d * d;
    }
    for (const std::size_t i : std::span(waiting).first(waiters)) {
      if (!std::isnan(batch[i]) && weight_of(first + i) > 0) {
        insert({keys.bits[i], weight_of(first + i)});
      }
    }
  }
  settle();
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
  settle();
}

std::size_t BucketTable::find(std::uint64_t bits) const {
  const std::uint64_t cell = bits >> shift_;
  std::size_t slot = home_slot(bits, shift_);
  while (slots_[slot].anchor >> shift_ != cell && slots_[slot].weight > 0) {
    slot = (slot + probe_step(cell)) % slot_count;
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
  if (++size_ > most_while_adding) {
    settle();
  }
}

void BucketTable::settle() {
  if (size_ > capacity) {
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
