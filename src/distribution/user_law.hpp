#pragma once

#include "distribution/law.hpp"
#include "wasserfit/distribution.hpp"
#include "wasserfit/error.hpp"

namespace wasserfit::detail {

/// A function is refused if its integrals may be off by more than this share.
inline constexpr double max_unresolved = 1e-7;

/// The one refusal that is costly: it takes every bisection that a tabulation allows.
struct RoughFunction : Error {
  using Error::Error;
};

/// Throws unless `quantile` is finite and never falls inside (0, 1).
LawPointer law_from_quantile(Distribution::Function quantile,
                             Distribution::Function upper_quantile);

/// Throws unless `density` is never negative and has a finite, positive integral.
LawPointer law_from_density(Distribution::Function density, double lower, double upper);

}  // namespace wasserfit::detail
