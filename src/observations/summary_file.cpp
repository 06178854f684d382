// The format is described in docs/summaries.md.

#include <algorithm>
#include <array>
#include <cmath>

#include "numerics/sum.hpp"
#include "numerics/text.hpp"
#include "observations/observations.hpp"
#include "observations/summary_state.hpp"
#include "wasserfit/summary.hpp"

namespace wasserfit {
namespace detail::summary_file {
namespace {

using Bytes = std::span<const std::byte>;

/// 89 'W' 'F' 'S' CR LF 1A LF. Like PNG's, it is not text, and shows a transfer in text mode.
constexpr std::uint64_t magic = 0x0A1A0A0D53465789;
constexpr std::uint32_t version = 1;
constexpr std::uint32_t logs_flag = 1;
constexpr std::uint32_t weights_flag = 2;

constexpr std::size_t file_size(std::size_t buckets) { return 56 + 32 * buckets + 4; }
static_assert(file_size(BucketTable::capacity) <= Summary::max_bytes);

/// The CRC-32 of zlib and PNG.
std::uint32_t checksum(Bytes bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> entries{};
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
      entries[i] = i;
      for (int bit = 0; bit < 8; ++bit) {
        entries[i] = (entries[i] >> 1) ^ ((entries[i] & 1) * 0xEDB88320);
      }
    }
    return entries;
  }();
  std::uint32_t crc = 0xFFFFFFFF;
  for (const std::byte byte : bytes) {
    crc = (crc >> 8) ^ table[(crc ^ std::to_integer<std::uint32_t>(byte)) & 0xFF];
  }
  return ~crc;
}

void put(std::vector<std::byte>& bytes, std::unsigned_integral auto number) {
  for (std::size_t i = 0; i < sizeof number; ++i) {
    bytes.push_back(static_cast<std::byte>((number >> (8 * i)) & 0xFF));
  }
}

void put(std::vector<std::byte>& bytes, double number) {
  put(bytes, std::bit_cast<std::uint64_t>(number));
}

/// Takes a little-endian number from the front.
template <std::unsigned_integral T>
T take(Bytes& bytes) {
  if (bytes.size() < sizeof(T)) {
    fail("the summary is cut short inside its header; copy or make it again");
  }
  T number = 0;
  for (std::size_t i = 0; i < sizeof(T); ++i) {
    number |= std::to_integer<T>(bytes[i]) << (8 * i);
  }
  bytes = bytes.subspan(sizeof(T));
  return number;
}

double take_double(Bytes& bytes) { return std::bit_cast<double>(take<std::uint64_t>(bytes)); }

void require(bool sound, const char* fault) {
  if (!sound) {
    fail("the summary is damaged: ", fault, "; copy or make it again");
  }
}

/// Whether values inside one bucket could give these sums, but for a relative error of `slack`.
bool possible(const Bucket& bucket, unsigned shift, double slack) {
  const std::uint64_t last = (std::uint64_t{1} << shift) - 1;
  const auto width = static_cast<double>(last);
  const double mean = bucket.first / bucket.weight;
  const double position = static_cast<double>(bucket.anchor & last) + mean;
  const double mean_square = bucket.second / bucket.weight;
  return position >= -slack * width && position <= (1 + slack) * width && mean_square >= 0 &&
         mean_square <= (1 + slack) * square(width) &&
         square(mean) <= mean_square + slack * square(width);
}

/// A checksum stops accidents only: nothing later may rely on what is not checked here.
void check_contents(const Tally& tally, std::span<const Bucket> buckets, unsigned shift) {
  const auto rows = static_cast<double>(tally.rows);
  require(rows <= max_total_count && tally.missing <= Tally::max_missing &&
              buckets.size() <= tally.rows && buckets.empty() == (tally.rows == 0),
          "its number of values is impossible");
  const double slack = std::min(16 * epsilon * (rows + 64), 0.5);
  CompensatedSum total;
  const Bucket* previous = nullptr;
  for (const Bucket& bucket : buckets) {
    require(std::isfinite(bucket.anchor_value()) && bucket.anchor != std::uint64_t{1} << 63,
            "a value is not allowed");
    require(previous == nullptr || (previous->anchor_value() < bucket.anchor_value() &&
                                    previous->anchor >> shift != bucket.anchor >> shift),
            "its buckets are out of order");
    require(bucket.weight > 0 && (tally.weighted || bucket.weight == std::floor(bucket.weight)),
            "a count or weight is not allowed");
    require(possible(bucket, shift, slack), "the sums of a bucket are impossible");
    total += bucket.weight;
    previous = &bucket;
  }
  require(tally.weighted ? tally.total <= Tally::max_total_weight &&
                               std::abs(total.value() - tally.total) <= slack * tally.total &&
                               tally.norm > 0 && tally.norm <= 2 * tally.total &&
                               2 * tally.norm * std::sqrt(rows) >= tally.total
                         : tally.total <= max_total_count && total.value() == tally.total &&
                               rows <= tally.total && tally.norm == 0,
          "its totals do not match its buckets");
}

std::vector<std::byte> write(const SummaryState& state) {
  const std::vector<Bucket> buckets = state.table.sorted();
  std::vector<std::byte> bytes;
  bytes.reserve(file_size(buckets.size()));
  put(bytes, magic);
  put(bytes, version);
  put(bytes, (state.holds_logs ? logs_flag : 0) | (state.tally.weighted ? weights_flag : 0));
  put(bytes, std::uint32_t{state.table.shift()});
  put(bytes, static_cast<std::uint32_t>(buckets.size()));
  put(bytes, state.tally.rows);
  put(bytes, state.tally.missing);
  put(bytes, state.tally.total);
  put(bytes, state.tally.norm);
  for (const Bucket& bucket : buckets) {
    put(bytes, bucket.anchor);
    put(bytes, bucket.weight);
    put(bytes, bucket.first);
    put(bytes, bucket.second);
  }
  put(bytes, checksum(bytes));
  return bytes;
}

void read(Bytes file, SummaryState& state) {
  Bytes rest = file;
  take<std::uint64_t>(rest);
  const auto written_by = take<std::uint32_t>(rest);
  if (written_by > version) {
    fail("the summary has format version ", written_by, ", and this wasserfit reads up to version ",
         version, "; use a newer wasserfit");
  }
  const auto flags = take<std::uint32_t>(rest);
  const auto shift = take<std::uint32_t>(rest);
  const auto count = take<std::uint32_t>(rest);
  require(written_by == version && flags <= (logs_flag | weights_flag) &&
              shift <= BucketTable::max_shift && count <= BucketTable::capacity,
          "its header is impossible");
  if (file.size() < file_size(count)) {
    fail("the summary is cut short: it has ", file.size(), " of its ", file_size(count),
         " bytes; copy or make it again");
  }
  require(file.size() == file_size(count), "more bytes follow its end");
  Bytes end = file.last(4);
  require(take<std::uint32_t>(end) == checksum(file.first(file.size() - 4)),
          "its checksum is wrong");

  state.holds_logs = (flags & logs_flag) != 0;
  state.tally = {take<std::uint64_t>(rest), take<std::uint64_t>(rest), (flags & weights_flag) != 0,
                 take_double(rest), take_double(rest)};
  std::vector<Bucket> buckets(count);
  for (Bucket& bucket : buckets) {
    bucket = {take<std::uint64_t>(rest), take_double(rest), take_double(rest), take_double(rest)};
  }
  check_contents(state.tally, buckets, shift);
  state.table.add(buckets, shift);
}

}  // namespace
}  // namespace detail::summary_file

std::vector<std::byte> Summary::serialize() const { return detail::summary_file::write(*state_); }

Summary Summary::deserialize(std::span<const std::byte> bytes) {
  if (!recognizes(bytes)) {
    detail::fail(bytes.size() < magic_bytes ? "this is too short to be a wasserfit summary"
                                            : "this is not a wasserfit summary");
  }
  Summary summary;
  detail::summary_file::read(bytes, *summary.state_);
  return summary;
}

bool Summary::recognizes(std::span<const std::byte> start) {
  return start.size() >= magic_bytes &&
         detail::summary_file::take<std::uint64_t>(start) == detail::summary_file::magic;
}

}  // namespace wasserfit
