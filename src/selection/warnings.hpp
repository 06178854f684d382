#pragma once

#include <span>
#include <vector>

#include "estimation/problem.hpp"

namespace wasserfit::detail {

/// What is doubtful about the values that a fit uses, whatever the model.
struct DataDoubts {
  bool heavy_tail = false;
  bool outlier = false;
  bool few_distinct_values = false;
};

/// For ascending values without weights or trimming, and their sd.
DataDoubts doubts_about(std::span<const double> sorted, double sd);
DataDoubts doubts_about(const Problem& problem);

/// A true exponential or uniform sample has a value or two outside its own fit.
constexpr bool outside_support(double excluded_share) { return excluded_share > 0.05 + 1e-12; }

/// The part of some ascending values that is possible under the law.
std::span<const double> possible_values(std::span<const double> sorted, const Law& law);

/// Fills in `excluded` and `warnings`, given the parameters and the law that they make.
void add_warnings(const Problem& problem, std::span<const double> values, const Law& law, Fit& fit);

bool has_warning(const Fit& fit, std::string_view code);

}  // namespace wasserfit::detail
