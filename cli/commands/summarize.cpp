#include <fmt/format.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "io/summaries.hpp"

namespace wasserfit::cli {

void run_summarize(const Arguments& arguments) {
  check_summary_output(arguments);
  if (std::ranges::count(arguments.files, "-") > 1) {
    throw UsageError("standard input can be read only once");
  }
  OutputFile output(arguments.output, arguments.files);
  Summary summary({.log = arguments.fit.log});
  std::string first_column;
  for (const std::string& path : arguments.files) {
    Input input(path);
    if (holds_summary(input)) {
      throw Error(input.name() + " is a summary already; 'wasserfit merge' joins summaries");
    }
    const std::string column = add_table(summary, input, arguments.table, arguments.threads).column;
    if (first_column.empty()) {
      first_column = column;
    } else if (column != first_column && arguments.table.column.empty()) {
      tell("warning", fmt::format("{}: its column '{}' is pooled with '{}' of {}", input.name(),
                                  column, first_column, arguments.files[0]));
    }
  }
  write_summary(summary, output);
}

}  // namespace wasserfit::cli
