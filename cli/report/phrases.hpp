#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"

namespace wasserfit::cli {

/// Numbers and messages as markup, in the command line's own wording.
class Phrases {
 public:
  explicit Phrases(const Wording& wording) : wording_(&wording) {}

  std::string number(double value, double resolution = 0) const;
  /// A share from 0 to 1.
  std::string percent(double share) const;
  /// "1 value", "2 values".
  static std::string values(std::uint64_t n);
  /// A message of the library, with a capital and a full stop.
  std::string sentence(std::string_view message) const;
  /// A section, or nothing if there are no messages.
  std::string notes(const std::vector<std::string>& messages) const;

 private:
  const Wording* wording_;
};

/// What to call the values, as markup: their column, or else their source.
std::string name_of(const Origin& origin);
/// The same for an axis, which has little room.
std::string unit_of(const Origin& origin);

}  // namespace wasserfit::cli
