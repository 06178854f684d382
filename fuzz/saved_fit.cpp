#include <cstdint>
#include <optional>
#include <string_view>

#include "check.hpp"
#include "wasserfit/record.hpp"

namespace {

using namespace wasserfit;

void round_trip(std::string_view text, const auto& read) {
  std::optional<decltype(read(Record()))> saved;
  try {
    saved = read(parse_json(text));
  } catch (const Error&) {
    return;
  }
  const std::string json = to_json(record_of(*saved));
  fuzz::check(to_json(record_of(read(parse_json(json)))) == json,
              "what was read is written and read back the same");
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  round_trip(text, [](const Record& record) { return read_fit(record); });
  round_trip(text, [](const Record& record) { return read_regression(record); });
  return 0;
}
