#pragma once

#include <span>

#include "output/quantities.hpp"

// A number is as short as reads back, and what does not exist is empty. Text is quoted where
// needed, and has an apostrophe in front if a spreadsheet would run it as a formula.

namespace wasserfit::cli {

std::string csv_text(std::string_view text);

/// A column for each field of these names.
std::vector<Column> csv_fields(std::initializer_list<const char*> names);
/// For a row for each fit.
std::vector<Column> fit_columns(const Quantities& quantities, bool summary);

std::string csv_row(const std::vector<Column>& columns, const Record& record);
/// The header, and then the rows.
std::string csv_table(const std::vector<Column>& columns, std::span<const Record> records);

}  // namespace wasserfit::cli
