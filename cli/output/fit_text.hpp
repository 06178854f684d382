#pragma once

#include "io/origin.hpp"
#include "output/quantities.hpp"

// The words and digits of one fit's record, which the terminal and the HTML report share.

namespace wasserfit::cli {

using TextRows = std::vector<std::vector<std::string>>;

/// The titles, and then a row for each quantity. A column that would be empty is left out.
TextRows estimate_rows(const Record& fit, const Quantities& quantities);
/// Such as "1200 (900 to 1500)": the data's own quantile; empty beyond their reach.
std::string observed_text(const Record& fit, const Quantity& quantity);
/// Such as "log-likelihood -135.153, AIC 274.31".
std::string likelihood_text(const Record& fit);
/// How good the fit is, as labels and remarks.
Named<std::string> quality_remarks(const Record& fit);
/// Both, and the verdict.
std::string fit_text(const Record& fit, const Quantities& quantities);

/// What was fitted and how, such as "the logarithms of peak_cfs by mle".
std::string subject_text(const Origin& origin, const FitOptions& options);
/// Such as "70 values (58 censored)".
std::string count_text(const Record& fit);
/// A part of an estimate, such as "corrected", without the digits that are the simulation's noise.
std::string figure_text(const Record& fit, const Quantity& quantity, const std::string& part);
/// Such as "0.02 to 0.45", or "-".
std::string interval_text(const Record& fit, const Quantity& quantity);
/// Such as "95% interval" or "95% one-sided interval".
std::string interval_title(double level, std::string_view side);
/// Such as "implicit bootstrap, 9999 draws"; empty without intervals.
std::string interval_method_text(const Record& fit);

/// Writes the warnings and the notes to standard error.
void tell_warnings(const Record& result);

}  // namespace wasserfit::cli
