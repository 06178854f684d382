#pragma once

#include "io/output_file.hpp"
#include "table/copy.hpp"

namespace wasserfit::cli {

/// How to read a table whose rows each get a new cell. Counts and weights describe distributions,
/// and have no say in that.
TableOptions without_weights(TableOptions options);

/// `copy_table` to a file, with its progress and its notes shown. The new column is named as that
/// of the values, with `suffix`.
void write_with_column(Input& input, const TableOptions& options, const std::string& suffix,
                       const std::function<void(std::span<double>)>& transform, OutputFile& output);

}  // namespace wasserfit::cli
