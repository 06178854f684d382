#pragma once

#include <cstdint>
#include <string>

#include "wasserfit/record.hpp"

namespace wasserfit::cli {

/// Where values came from.
struct Origin {
  /// A file's name, or a model's expression.
  std::string name;
  /// Empty if there is none.
  std::string column = {};
  std::uint64_t missing = 0;
  /// Such as " where station=01515000"; empty if all rows were read.
  std::string where = {};

  std::string title() const { return (column.empty() ? name : column) + where; }
  Provenance provenance() const {
    return {.column = column.empty() ? std::nullopt : std::optional(column), .missing = missing};
  }
};

}  // namespace wasserfit::cli
