#pragma once

#include "arguments/arguments.hpp"
#include "table/reader.hpp"

namespace wasserfit::cli {

/// Notes on columns that were not read, but seem to say that the record is incomplete.
std::vector<std::string> hints_of_unread(const TableReport& report, const Arguments& arguments);

}  // namespace wasserfit::cli
