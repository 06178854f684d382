#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace wasserfit::cli::table {

enum class Statistic : std::uint8_t { sum, mean, other };

/// How a cell names a statistic.
struct Wording {
  Statistic statistic;
  /// Whether it says more than the name, as "North total" does.
  bool phrase;
};

std::optional<Wording> wording_of(std::string_view cell);

}  // namespace wasserfit::cli::table
