#pragma once

#include <functional>
#include <string>
#include <vector>

#include "wasserfit/record.hpp"

namespace wasserfit::cli {

/// One estimate in the record of a fit, with its names in every output.
struct Quantity {
  /// Such as "upper 1 in 100 values", "level for the upper 1 in 100 values" and "return_level_100".
  std::string title;
  std::string phrase;
  std::string csv_name;
  /// Gives null if the fit lacks it.
  std::function<const Record&(const Record& fit)> in;
  /// A probability or its reciprocal, which has no unit.
  bool is_rate = false;
  /// The return period of a value.
  bool is_period = false;

  /// The size of the detail to show: its standard error, or else a stand-in for that.
  double resolution(const Record& fit) const;
  bool is_fixed(const Record& fit) const { return !fit["fixed"][csv_name].is_null(); }
};

using Quantities = std::vector<Quantity>;

Quantity parameter_quantity(const std::string& name);
/// Those that options ask for, such as quantiles.
Quantities requested_quantities(const InferenceOptions& options);
/// The parameters, the mean, the sd, any share of zeros, and then those that are requested.
Quantities all_quantities(const std::vector<Parameter>& parameters, const FitOptions& fitting,
                          const InferenceOptions& options);

/// A column of a table with a row for each record, in text, CSV or HTML.
struct Column {
  std::string title;
  std::function<std::string(const Record&)> cell;
};

/// The distinct codes of a fit's warnings, between spaces.
std::string warning_codes_text(const Record& fit);

}  // namespace wasserfit::cli
