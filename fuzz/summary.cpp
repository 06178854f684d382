#include "wasserfit/summary.hpp"

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "check.hpp"
#include "wasserfit/error.hpp"
#include "wasserfit/fit.hpp"

namespace {

using wasserfit::Summary;
using wasserfit::fuzz::check;

// Ends the bytes with their true CRC-32, or no mutation would get past the checksum.
std::vector<std::byte> with_sound_checksum(std::span<const std::byte> input) {
  std::vector<std::byte> bytes(input.begin(), input.end());
  if (bytes.size() >= 4) {
    std::uint32_t crc = 0xFFFFFFFF;
    for (const std::byte byte : input.first(input.size() - 4)) {
      crc ^= std::to_integer<std::uint32_t>(byte);
      for (int bit = 0; bit < 8; ++bit) {
        crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320);
      }
    }
    for (std::size_t i = 0; i < 4; ++i) {
      bytes[bytes.size() - 4 + i] = static_cast<std::byte>((~crc >> (8 * i)) & 0xFF);
    }
  }
  return bytes;
}

std::optional<Summary> load(std::span<const std::byte> bytes) {
  try {
    return Summary::deserialize(bytes);
  } catch (const wasserfit::Error&) {
    return std::nullopt;
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  auto summary = load(with_sound_checksum(std::as_bytes(std::span(data, size))));
  if (!summary) {
    return 0;
  }
  const auto again = load(summary->serialize());
  check(again && again->n() == summary->n(), "what loads can be saved and loaded again");
  try {
    const auto fit = wasserfit::fit(summary->sample(), wasserfit::family("gumbel"));
    check(std::isfinite(fit.mean) && fit.sd > 0 && fit.distance >= 0, "a fit is made of numbers");
    summary->merge(*again);
    summary->sample();
  } catch (const wasserfit::Error&) {
    return 0;
  }
  return 0;
}
