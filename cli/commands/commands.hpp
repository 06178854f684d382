#pragma once

#include "arguments/arguments.hpp"

// Each command checks its arguments before it reads any data, and throws if it fails.

namespace wasserfit::cli {

class Input;

void run_fit(const Arguments& arguments);
void run_rank(const Arguments& arguments);
void run_compare(const Arguments& arguments);
void run_map(const Arguments& arguments);
void run_study(const Arguments& arguments);
void run_summarize(const Arguments& arguments);
void run_merge(const Arguments& arguments);
void run_families(const Arguments& arguments);

/// What the text of `fit` calls its family.
std::string fitted_name(const Arguments& arguments);
/// The part of `run_fit` that serves --by.
void fit_groups(Input& input, const Family& model, const Arguments& arguments);

}  // namespace wasserfit::cli
