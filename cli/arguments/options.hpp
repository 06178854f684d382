#pragma once

#include "arguments/grammar.hpp"

// The options that several commands share.

namespace wasserfit::cli {

OptionGroup reading_options(std::vector<Option> more = {});
OptionGroup fitting_options(std::vector<Option> first);
OptionGroup inference_options(const std::string& draws_help);
/// --format and --threads.
OptionGroup output_options(std::vector<Option> more = {});

Option file_operand(std::string name, std::string help, Option::Times times = Option::once);
Option stream_option();
Option family_option(std::string help);
Option fix_option();
Option trim_option();
Option log_option(std::string help);
Option quantile_option(std::string help);
Option return_period_option(std::string help);
Option level_option();
Option draws_option(std::string help);
Option seed_option();
Option format_option();
Option report_option();
Option output_option(std::string help);
Option threads_option();

}  // namespace wasserfit::cli
