#pragma once

#include <string>

#include "wasserfit/extremes.hpp"

namespace wasserfit::cli {

/// How a GPD's shape and the level of the last return period change with the threshold. Empty
/// unless `taken` are peaks. `unit` is markup.
std::string threshold_gallery(const Extremes& taken, const InferenceOptions& options,
                              const std::string& unit, const Execution& execution);

}  // namespace wasserfit::cli
