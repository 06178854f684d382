#pragma once

#include "request.hpp"

// What the R code can ask for; init.cpp gives each its name.

namespace wasserfit::r {

Reply run_fit(const Request& request);
Reply run_rank(const Request& request);
Reply run_extremes(const Request& request);
Reply run_regress(const Request& request);
Reply run_load(const Request& request);
Reply run_fit_many(const Request& request);

Reply run_fit_pictures(const Request& request);
Reply run_threshold_pictures(const Request& request);
Reply run_regression_pictures(const Request& request);
Reply run_comparison_pictures(const Request& request);

Reply run_evaluate(const Request& request);
Reply run_distance(const Request& request);
Reply run_compare(const Request& request);
Reply run_map(const Request& request);
Reply run_quantize(const Request& request);
Reply run_cost_gradient(const Request& request);

}  // namespace wasserfit::r
