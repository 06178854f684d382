#pragma once

#include "output/fit_text.hpp"
#include "output/glosses.hpp"

// The words and digits of a regression's record, which the terminal and the HTML report share.

namespace wasserfit::cli {

/// They are found in the record of the whole regression.
Quantities predicted_quantities(const Record& regression, std::size_t prediction);
/// Each starts with its titles. The coefficients come with any ratios.
TextRows coefficient_rows(const Record& regression, const Wording& worded = {});
TextRows test_rows(const Record& regression);
TextRows prediction_rows(const Record& regression, std::size_t prediction, const Wording& worded);
/// Such as "year = 2050, site = A".
std::string given_text(const Record& given);

std::string regression_text(const Record& regression, const Wording& worded);
/// A row for each coefficient, ratio, test and predicted figure.
std::string regression_csv(const Record& regression);

}  // namespace wasserfit::cli
