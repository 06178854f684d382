#pragma once

#include "binding.hpp"
#include "wasserfit/diagnostics.hpp"

namespace wasserfit::python {

// The numbers behind the pictures, under the names of their members.

nb::dict numbers_of(const AxisRange& range);
nb::dict numbers_of(const QuantilePlot& qq);
nb::dict numbers_of(const Diagnostics& all);

}  // namespace wasserfit::python
