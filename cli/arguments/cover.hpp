#pragma once

#include <cstdint>
#include <string>

namespace wasserfit::cli {

/// What a report says beside its result. Each string is plain text, and may be empty.
struct Cover {
  std::string title = {};
  /// Of the values, such as "m³/s".
  std::string unit = {};
  /// The one that made it, as a shell would take it again.
  std::string command = {};
  std::uint64_t seed = 0;
};

}  // namespace wasserfit::cli
