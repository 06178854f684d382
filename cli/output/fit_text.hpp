#pragma once

#include <string>
#include <vector>

#include "output/record.hpp"

namespace wasserfit::cli {

/// The table of estimates, and the lines that say how to read it.
std::string fit_text(const Record& record, const InferenceOptions& options);

/// What was fitted and how, such as "the logarithms of peak_cfs, by mle".
std::string subject_text(const Origin& origin, const FitOptions& options);

/// Such as "quantile 0.99" and "return period 100", in the order of `Inference::quantiles`.
std::vector<std::string> quantile_names(const InferenceOptions& options);

/// The resolution at which to show a parameter, the mean or the sd; and a quantile.
double resolution_of(const Record& record, const std::string& name, const Estimate& estimate);
double resolution_of(const Record& record, const QuantileEstimate& quantile);

/// Such as "0.02 to 0.45", or "-".
std::string interval_text(const Estimate& estimate, double resolution);
/// Such as "95% interval".
std::string interval_title(double level);

/// Such as "implicit bootstrap, 999 draws".
std::string interval_method_text(IntervalMethod method, const InferenceOptions& options);

/// The corrected value, or else the plain one, which has a star if `corrected` was expected.
std::string figure_text(const Estimate& estimate, double resolution, bool corrected);
/// Whether a cell after the first has such a star.
bool has_star(const std::vector<std::string>& cells);
/// The lines under a table of such `figures`, and under one of a fit of logarithms.
std::string corrected_advice(const std::string& figures, bool starred);
std::string log_advice(const InferenceOptions& options);

/// For a table with a row for each fit: the titles of its quantiles, and one row's cells. Each
/// has its `figure_text`, and with `intervals` its interval.
void add_quantile_titles(std::vector<std::string>& cells, const InferenceOptions& options,
                         bool intervals);
void add_quantile_cells(std::vector<std::string>& cells, const Record& record, bool intervals,
                        bool corrected);

}  // namespace wasserfit::cli
