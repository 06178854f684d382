#pragma once

#include "observations/rows.hpp"
#include "regression/terms.hpp"

namespace wasserfit::detail {

/// The rows of a regression, each with its covariates.
struct Design {
  /// Throws for a value or a covariate that is not allowed. With `log`, the rows hold logarithms.
  Design(std::span<const double> values, const SampleOptions& options, const Covariates& covariates,
         const RegressOptions& request);

  std::span<const double> codes(std::size_t row) const {
    return std::span(all_codes).subspan(row * terms.size(), terms.size());
  }
  /// The sum of the counts of the rows for which `holds(row)`.
  double count(auto holds) const {
    double total = 0;
    for (const Row& row : rows) {
      total += holds(row) ? row.cell.count : 0;
    }
    return total;
  }

  std::vector<RegressionTerm> terms;
  std::vector<Row> rows;
  Vector all_codes;
  double n = 0;
  std::uint64_t missing = 0;
};

}  // namespace wasserfit::detail
