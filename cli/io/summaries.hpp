#pragma once

#include "arguments/arguments.hpp"
#include "io/output_file.hpp"
#include "table/reader.hpp"
#include "wasserfit/summary.hpp"

namespace wasserfit::cli {

/// Whether the input claims to be a summary. Consumes nothing.
bool holds_summary(Input& input);

Summary read_summary(Input& input);

/// Adds a table of any length, in bounded memory.
TableReport add_table(Summary& summary, Input& input, const TableOptions& options,
                      unsigned threads);

/// Throws unless --output names a place for a summary.
void check_summary_output(const Arguments& arguments);

/// Writes and commits the file, and says what it holds.
void write_summary(const Summary& summary, OutputFile& file);

}  // namespace wasserfit::cli
