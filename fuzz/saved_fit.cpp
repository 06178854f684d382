#include <cstdint>
#include <optional>
#include <string_view>

#include "check.hpp"
#include "wasserfit/record.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace wasserfit;
  std::optional<SavedFit> saved;
  try {
    saved = read_fit(parse_json({reinterpret_cast<const char*>(data), size}));
  } catch (const Error&) {
    return 0;
  }
  const std::string json = to_json(record_of(*saved));
  const SavedFit again = read_fit(parse_json(json));
  fuzz::check(to_json(record_of(again)) == json, "what was read is written and read back the same");
  return 0;
}
