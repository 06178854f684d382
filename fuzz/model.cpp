#include "wasserfit/model.hpp"

#include <cstdint>
#include <string_view>

#include "check.hpp"
#include "wasserfit/error.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    // A list of parameters has no brackets, and is no model's name.
    if (text.find('=') < text.find('(')) {
      wasserfit::parse_params(text);
      return 0;
    }
    const auto distribution = wasserfit::distribution_of(wasserfit::parse_model(text));
    wasserfit::fuzz::check(distribution.quantile(0.25) <= distribution.quantile(0.75),
                           "the quartiles are numbers, and in order");
  } catch (const wasserfit::Error&) {
    return 0;
  }
  return 0;
}
