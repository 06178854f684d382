#pragma once

#include "observations/bounds.hpp"

namespace wasserfit::detail {

/// The distribution under which a record is likeliest, whatever the family: ascending cells that do
/// not overlap, with counts that add up to n but may be fractional. It is Kaplan and Meier's
/// estimate where the limits lie on one side, and else Turnbull's. Under truncation it describes
/// only the values that could have been seen.
Cells likeliest_steps(const Bounds& bounds);

}  // namespace wasserfit::detail
