#pragma once

#include <string>
#include <string_view>

#include "wasserfit/model.hpp"

// What the literature calls a model and its parameters, for reports and pictures.

namespace wasserfit {

/// Such as "generalised extreme value", or with `log`, "log-Pearson III". A model of the user's own
/// keeps its name.
std::string title_of(const Model& model, bool log = false);

/// A Weibull's "β" for `c` and "η" for `scale`; empty for a parameter without a customary symbol.
std::string symbol_of(const Model& model, std::string_view parameter);

}  // namespace wasserfit
