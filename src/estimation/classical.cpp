#include "estimation/classical.hpp"

#include "numerics/text.hpp"

namespace wasserfit::detail {

void check_classical(const Model& /*model*/, const FitOptions& options) {
  fail("`method` ", name_of(options.method), " is not offered");
}

Vector classical_estimate(const Problem& /*problem*/, Method method) {
  fail("`method` ", name_of(method), " is not offered");
}

}  // namespace wasserfit::detail
