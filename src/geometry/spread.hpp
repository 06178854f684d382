#pragma once

#include <span>

#include "geometry/form.hpp"

namespace wasserfit::detail {

struct MeanSd {
  double mean = 0;
  double sd = 0;
};

/// Of Q_a - Q_b, over u; an empty form is 0. The sd is infinite if that of any term is.
MeanSd moments_between(const Form& a, const Form& b, const Execution& execution);

/// The covariance over u of a sample's quantile function and a term, over the sample's sd.
double projection(const Observations& sample, const Term& term, const Execution& execution);

/// Those of all the terms, ascending.
std::vector<Probability> breakpoints_of(std::span<const Term> terms);

/// The least 1 - u at which all the terms can be evaluated.
double resolution_of(std::span<const Term> terms);

}  // namespace wasserfit::detail
