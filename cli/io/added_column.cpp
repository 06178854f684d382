#include "io/added_column.hpp"

#include "io/rows.hpp"
#include "text/console.hpp"

namespace wasserfit::cli {

TableOptions without_weights(TableOptions options) {
  options.counts.clear();
  options.weights.clear();
  return options;
}

void write_with_column(Input& input, const TableOptions& options, const std::string& suffix,
                       const std::function<void(std::span<double>)>& transform,
                       OutputFile& output) {
  std::uint64_t values = 0;
  const AddedColumn added{[&](const std::string& column) { return column + suffix; },
                          [&](std::span<double> run) {
                            values += run.size();
                            transform(run);
                          }};
  try {
    const TableReport report =
        copy_table(input, without_weights(options), added, [&](std::string_view piece) {
          output.write(piece);
          show_reading(input, values);
        });
    output.commit();
    for (const std::string& remark : report.notes) {
      note(remark);
    }
  } catch (const Error& error) {
    throw Error(std::string(error.what()) +
                (output.exposed() ? " (the table written so far is incomplete)" : ""));
  }
}

}  // namespace wasserfit::cli
