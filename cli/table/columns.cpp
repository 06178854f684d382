#include "table/columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

std::string list_columns(const Layout& layout, const std::vector<std::size_t>& columns) {
  constexpr std::size_t most_listed = 30;
  std::string list;
  for (std::size_t i = 0; i < std::min(columns.size(), most_listed); ++i) {
    const std::size_t column = columns[i];
    const bool named = column < layout.names.size() && !layout.names[column].empty();
    list +=
        (i > 0 ? ", " : "") + (named ? shown(layout.names[column]) : std::to_string(column + 1));
  }
  return columns.size() > most_listed ? list + ", ..." : list;
}

std::vector<std::size_t> all_columns(const Layout& layout) {
  std::vector<std::size_t> columns(layout.width);
  std::iota(columns.begin(), columns.end(), std::size_t{0});
  return columns;
}

std::size_t find_column(const Layout& layout, std::string_view name, const std::string& option,
                        const std::string& file) {
  name = trim(name);
  for (const bool exact : {true, false}) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < layout.names.size(); ++i) {
      if (exact ? layout.names[i] == name : equal_in_any_case(layout.names[i], name)) {
        found.push_back(i);
      }
    }
    if (found.size() > 1) {
      throw Error(fmt::format("{}: columns {} and {} are both named {}; give {} the position", file,
                              found[0] + 1, found[1] + 1, shown(name), option));
    }
    if (!found.empty()) {
      return found.front();
    }
  }
  if (const auto position = all_digits(name) ? spell(name) : std::nullopt;
      position && position->value >= 1 && position->value <= static_cast<double>(layout.width)) {
    return static_cast<std::size_t>(position->value) - 1;
  }
  if (layout.names.empty()) {
    throw Error(fmt::format("{} has no header, so no column {}; give {} a position from 1 to {}",
                            file, shown(name), option, layout.width));
  }
  throw Error(fmt::format("{} has no column {}; give {} one of {}", file, shown(name), option,
                          list_columns(layout, all_columns(layout))));
}

// A column with one number in it counts, so that a damaged column is not passed over for the years.
void choose_value_column(Columns& columns, const Layout& layout, const TableOptions& options,
                         const std::string& file) {
  std::vector<std::size_t> free;
  std::vector<std::size_t> numeric;
  for (std::size_t i = 0; i < layout.width; ++i) {
    if (i == columns.weight || columns.holds_labels(i)) {
      continue;
    }
    bool number = false;
    bool empty = true;
    for (const HeadRow& row : layout.rows) {
      if (i < row.cells.size()) {
        const bool footer = row.filled() == 1 && layout.width > 1;
        number =
            number || row.kinds[i] == Kind::number || (!footer && resembles_number(row.cells[i]));
        empty = empty && row.kinds[i] == Kind::missing;
      }
    }
    free.push_back(i);
    if (number) {
      numeric.push_back(i);
    } else if (empty) {
      columns.rivals.push_back(i);
    }
  }
  if (free.size() == 1) {
    numeric = free;
    columns.rivals.clear();
  }
  if (numeric.empty()) {
    throw Error(fmt::format("{}: no column of numbers among {}; give {}, --separator or --skip",
                            file, list_columns(layout, all_columns(layout)),
                            options.column_option));
  }
  if (numeric.size() > 1) {
    throw Error(fmt::format("{} has several columns of numbers; give {} one of {}", file,
                            options.column_option, list_columns(layout, numeric)));
  }
  columns.value = numeric.front();
}

// The decimal mark in most of a column's numbers. A few cells such as "2,5" may be lists of codes.
std::optional<char> column_mark(const Layout& layout, std::size_t column) {
  std::size_t filled = 0;
  std::size_t marked = 0;
  std::optional<char> mark;
  for (const HeadRow& row : layout.rows) {
    if (column >= row.cells.size() || row.kinds[column] == Kind::missing) {
      continue;
    }
    ++filled;
    const auto spelling = spell(row.cells[column]);
    if (spelling && spelling->form != Spelling::Form::whole) {
      ++marked;
      mark = spelling->form == Spelling::Form::doubtful ? mark : spelling->mark;
    }
  }
  return 2 * marked > filled ? mark : std::nullopt;
}

}  // namespace

Columns choose_columns(const Layout& layout, const TableOptions& options, const std::string& file) {
  if (!options.counts.empty() && !options.weights.empty()) {
    throw Error("give --counts or --weights, not both");
  }
  Columns columns;
  if (!options.counts.empty()) {
    columns.weight = find_column(layout, options.counts, "--counts", file);
  } else if (!options.weights.empty()) {
    columns.weight = find_column(layout, options.weights, "--weights", file);
  }
  if (!options.by.empty()) {
    columns.group = find_column(layout, options.by, "--by", file);
  }
  for (const Condition& condition : options.where) {
    columns.where.push_back(find_column(layout, condition.column, "--where", file));
  }
  if (options.column.empty()) {
    choose_value_column(columns, layout, options, file);
  } else {
    columns.value = find_column(layout, options.column, options.column_option, file);
  }
  if (columns.value == columns.weight || columns.value == columns.group) {
    throw Error(fmt::format("{}: {} holds the values, so it cannot serve {} too", file,
                            shown(layout.name(columns.value)),
                            columns.value == columns.group ? "--by" : "--counts or --weights"));
  }
  return columns;
}

NumberReader number_reader(const Layout& layout, std::size_t column, const TableOptions& options,
                           const std::string& file) {
  bool point = false;
  bool comma = false;
  for (std::size_t i = 0; i < layout.width; ++i) {
    const char mark = i == column ? ' ' : column_mark(layout, i).value_or(' ');
    point = point || mark == '.';
    comma = comma || mark == ',';
  }
  const auto table_mark = point == comma ? std::nullopt : std::optional(point ? '.' : ',');
  NumberReader reader(file, options.decimal, table_mark, layout.separator);
  for (const HeadRow& row : layout.rows) {
    if (column < row.cells.size() && !is_missing(row.cells[column], options.missing)) {
      reader.foresee(row.cells[column], row.line);
    }
  }
  return reader;
}

}  // namespace wasserfit::cli::table
