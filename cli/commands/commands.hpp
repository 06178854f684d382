#pragma once

#include "arguments/parser.hpp"
#include "text/console.hpp"
#include "text/text.hpp"

// Each command checks its arguments before it reads any data, and throws if it fails.

namespace wasserfit::cli {

class Input;

/// Every command, with all that it accepts.
std::vector<Command> grammar();

void run_fit(const Arguments& arguments);
void run_rank(const Arguments& given);
void run_extremes(const Arguments& given);
void run_regress(const Arguments& given);
void run_compare(const Arguments& arguments);
void run_map(const Arguments& arguments);
void run_quantize(const Arguments& arguments);
void run_study(const Arguments& arguments);
void run_summarize(const Arguments& arguments);
void run_merge(const Arguments& arguments);
void run_families(const Arguments& arguments);

/// Prints a result in the format that was asked for. `text` and `csv` make theirs on demand.
void print_result(const Arguments& arguments, const Record& result, const auto& text,
                  const auto& csv) {
  print(arguments.format == Format::json  ? to_json(result) + '\n'
        : arguments.format == Format::csv ? csv()
                                          : text());
}

/// What the text of `fit` calls its family.
std::string fitted_name(const Arguments& arguments);
/// The part of `run_fit` that serves --by.
void fit_groups(Input& input, const Family& model, const Arguments& arguments);

}  // namespace wasserfit::cli
