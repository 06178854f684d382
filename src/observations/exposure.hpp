#pragma once

#include "observations/bounds.hpp"
#include "observations/marks.hpp"

namespace wasserfit::detail {

/// Who is at risk between the marks of a record with many limits on one side. All is stated for
/// limits above; limits below are mirrored.
///
/// With H = -ln(1 - F), the hazard that the units gather between two marks is a gamma variate whose
/// shape is the number of failures. So H grows by that over the mean number at risk.
struct Exposure {
  struct Gap {
    Interval span;
    double failures = 0;
    /// Those at risk throughout, and the times of those who leave on the way.
    double staying = 0;
    Counted leaving = {};
  };

  std::vector<Gap> gaps = {};
  bool mirrored = false;
  double n = 0;
};

/// From the marks of the exact values alone.
std::shared_ptr<const Marks> marks_at_risk(const Marks& exact, const Bounds& bounds);

}  // namespace wasserfit::detail
