#pragma once

#include <cstddef>
#include <span>

#include "numerics/chebyshev.hpp"

/// The passes over a sample, vectorised for the processor that is found at run time.
namespace wasserfit::detail::kernels {

/// False on a processor for which Highway has no vector code.
bool vectorised();

struct Census {
  std::size_t finite = 0;
  std::size_t nan = 0;
  std::size_t below_pivot = 0;
};

Census census(std::span<const double> values, double pivot);

/// Returns false, with `out` unfinished, unless all the values are finite. -0 becomes +0.
bool copy_if_finite(std::span<const double> values, std::span<double> out);

/// Sorts up to `max_short` values that are not NaN. Highway's sort makes a system call each time.
inline constexpr std::size_t max_short = 128;
void sort_short(std::span<double> values);

/// Replaces positive, finite values by their logarithms, to within 4 ulp.
void take_logs(std::span<double> values);

struct Sums {
  double first = 0;
  double second = 0;
};

/// The sums of w d and w d^2, for d = (x - centre) * factor. Empty weights are all 1.
Sums deviation_sums(std::span<const double> values, std::span<const double> weights, double centre,
                    double factor);

/// The sums of (x[i+1] - x[i]) * factor * T_j(t_i) over the gaps of `values`, where
/// t_i = (c_i - origin) * slope - 1 and c_i is `positions[i]`, or i if `positions` is empty.
chebyshev::Values gap_moments(std::span<const double> values, std::span<const double> positions,
                              double origin, double slope, double factor);

}  // namespace wasserfit::detail::kernels
