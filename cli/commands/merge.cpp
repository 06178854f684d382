#include "commands/commands.hpp"
#include "io/inputs.hpp"
#include "io/rows.hpp"
#include "io/summaries.hpp"

namespace wasserfit::cli {

void run_merge(const Arguments& arguments) {
  check_summary_output(arguments);
  // The output may be one of the inputs: it takes that one's place only when it holds them all.
  OutputFile output(arguments.output,
                    arguments.output == "-" ? arguments.files : std::vector<std::string>());
  Inputs inputs(arguments.files);
  std::optional<Summary> all;
  for (const std::string& path : arguments.files) {
    Input input = inputs.open(path);
    if (!holds_summary(input)) {
      throw Error(input.name() + " is not a summary; 'wasserfit summarize' makes one of a table");
    }
    Summary summary = read_summary(input);
    if (all) {
      about(input.name(), [&] { all->merge(summary); });
    } else {
      all = std::move(summary);
    }
  }
  write_summary(all.value(), output);
}

}  // namespace wasserfit::cli
