#pragma once

#include "table/head.hpp"
#include "table/lines.hpp"
#include "table/options.hpp"

namespace wasserfit::cli::table {

/// The head under the separator that is given, or declared by a first line `sep=;`, or else suits
/// the rows best. Consumes only such a line.
Head choose_separator(Lines& lines, const TableOptions& options);

}  // namespace wasserfit::cli::table
