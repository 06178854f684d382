#include "wasserfit/version.hpp"

namespace wasserfit {

std::string_view version() { return WASSERFIT_VERSION; }

}  // namespace wasserfit
