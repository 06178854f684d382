#pragma once

#include <wasserfit/wasserfit.hpp>

#include "table.hpp"

namespace wasserfit::validation {

/// How often an interval lies wholly under or over the truth.
class Misses {
 public:
  void add(const Estimate& estimate, double truth) {
    ++samples_;
    covered_ += estimate.lower && *estimate.lower <= truth && truth <= *estimate.upper ? 1 : 0;
    under_ += estimate.upper && *estimate.upper < truth ? 1 : 0;
    over_ += estimate.lower && *estimate.lower > truth ? 1 : 0;
  }

  /// As "| 95.1 (under 2.4 over 2.5)". A sample without an interval counts as not covered.
  void print(double least, double most_on_a_side) const {
    print_share("| ", covered_ / samples_, least, 0.97);
    print_share("(under ", under_ / samples_, 0, most_on_a_side);
    print_share("over ", over_ / samples_, 0, most_on_a_side);
    std::printf(")");
  }

 private:
  double samples_ = 0;
  double covered_ = 0;
  double under_ = 0;
  double over_ = 0;
};

}  // namespace wasserfit::validation
