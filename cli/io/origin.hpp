#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "wasserfit/extremes.hpp"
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
  /// Such as "annual maxima"; empty if the values are those of the rows.
  std::string taken = {};
  /// Null unless the rows are dated, or peaks were taken.
  std::shared_ptr<const Extremes> extremes = {};
  /// Whether `column` names a pair of bounds, as "lower to upper".
  bool bounded = false;

  std::string title() const {
    return (taken.empty() ? "" : taken + " of ") + (column.empty() ? name : column) + where;
  }
  Provenance provenance() const {
    return {.column = column.empty() ? std::nullopt : std::optional(column), .missing = missing};
  }
  /// The record of a fit or a ranking, with how any extremes were taken.
  Record added_to(Record result) const {
    if (extremes) {
      result = with_extremes(std::move(result), *extremes, provenance());
    }
    return result;
  }
};

}  // namespace wasserfit::cli
