#pragma once

#include "families/definition.hpp"
#include "wasserfit/regress.hpp"

// A term's code is its covariate as a number: the value itself, or the place of its label.

namespace wasserfit::detail {

/// How many coefficients it has.
std::size_t width_of(const RegressionTerm& term);
/// What its k-th coefficient multiplies.
double column_at(const RegressionTerm& term, double code, std::size_t k);

/// The inverse of `parse_term`.
std::string term_text(const RegressionTerm& term);
/// As `loc:year` or `log_scale:design`.
std::string term_name(const RegressionTerm& term);
/// As `design=B`, for a term of labels.
std::string contrast_name(const RegressionTerm& term, std::size_t k);
std::string coefficient_name(const RegressionTerm& term, std::size_t k);
/// In the order of `Regression::coefficients`.
std::vector<std::string> coefficient_names(const Model& model,
                                           std::span<const RegressionTerm> terms);

/// Those of loc, and then those of scale; as yet without labels or ranges.
std::vector<RegressionTerm> terms_of(const RegressOptions& options);

/// A number as a label, with all its digits.
std::string label_of(double number);
/// Why a term cannot take the number, as "is 0, which has no logarithm"; or empty.
std::string fault_of_covariate(const RegressionTerm& term, double number);
/// One for each term. Throws unless `given` has a proper value of each covariate, and no other.
Vector codes_of(std::span<const RegressionTerm> terms, const Given& given);

/// On the scale that was fitted, from the values of all the coefficients.
LocScale placement_at(std::span<const RegressionTerm> terms, std::span<const double> coefficients,
                      std::span<const double> codes);

}  // namespace wasserfit::detail
