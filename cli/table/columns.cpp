#include "table/columns.hpp"

#include <fmt/format.h>

#include "table/text.hpp"

namespace wasserfit::cli {
namespace table {
namespace {

bool is_weight(double weight) { return weight >= 0; }
bool is_count(double count) { return count >= 0 && count == std::floor(count); }

// All of them, unless `only` lists some.
std::string list_columns(const Layout& layout, const std::vector<std::size_t>& only = {}) {
  constexpr std::size_t most_listed = 30;
  const std::size_t count = only.empty() ? layout.width : only.size();
  std::string list;
  for (std::size_t i = 0; i < std::min(count, most_listed); ++i) {
    const std::size_t column = only.empty() ? i : only[i];
    list += (i > 0 ? ", " : "") +
            (layout.named(column) ? shown(layout.names[column]) : std::to_string(column + 1));
  }
  return count > most_listed ? list + ", ..." : list;
}

std::size_t find_column(const Layout& layout, std::string_view name, const std::string& option) {
  const std::string& file = layout.file;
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
  if (const auto position = position_of(name, layout.width)) {
    return *position;
  }
  if (layout.names.empty()) {
    throw Error(fmt::format("{} has no header, so no column {}; give {} a position from 1 to {}",
                            file, shown(name), option, layout.width));
  }
  throw Error(fmt::format("{} has no column {}; give {} one of {}", file, shown(name), option,
                          list_columns(layout)));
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

NumberReader number_reader(const Layout& layout, std::size_t column, const TableOptions& options) {
  bool point = false;
  bool comma = false;
  for (std::size_t i = 0; i < layout.width; ++i) {
    const char mark = i == column ? ' ' : column_mark(layout, i).value_or(' ');
    point = point || mark == '.';
    comma = comma || mark == ',';
  }
  const auto table_mark = point == comma ? std::nullopt : std::optional(point ? '.' : ',');
  NumberReader reader(layout.file, options.decimal, table_mark, layout.separator);
  for (const HeadRow& row : layout.rows) {
    if (!is_missing(row.cell(column), options.missing)) {
      reader.foresee(row.cells[column], row.line);
    }
  }
  return reader;
}

// A column with one number in it counts, so that a damaged column is not passed over for the years.
std::size_t choose_value_column(Selection& selection, const Layout& layout,
                                const TableOptions& options) {
  std::vector<std::size_t> free;
  std::vector<std::size_t> numeric;
  for (std::size_t i = 0; i < layout.width; ++i) {
    if (selection.reads(i) || selection.groups_by(i) || selection.selects_by(i)) {
      continue;
    }
    const auto has_number = [&](const HeadRow& row) {
      const bool footer = row.filled == 1 && layout.width > 1;
      return spell(row.cell(i)) || (!footer && resembles_number(row.cell(i)));
    };
    const auto has_gap = [&](const HeadRow& row) {
      return is_missing(row.cell(i), options.missing);
    };
    free.push_back(i);
    if (std::ranges::any_of(layout.rows, has_number)) {
      numeric.push_back(i);
    } else if (std::ranges::all_of(layout.rows, has_gap)) {
      selection.rivals.push_back(i);
    }
  }
  if (free.size() == 1) {
    selection.rivals.clear();
    return free.front();
  }
  if (numeric.empty()) {
    throw Error(fmt::format("{}: no column of numbers among {}; give {}, --separator or --skip",
                            layout.file, list_columns(layout), options.column_option));
  }
  if (numeric.size() > 1) {
    throw Error(fmt::format("{} has several columns of numbers; give {} one of {}", layout.file,
                            options.column_option, list_columns(layout, numeric)));
  }
  return numeric.front();
}

}  // namespace

std::string Column::complaint(const Layout& layout, std::string_view cell,
                              bool above_values) const {
  if (!type.rule.empty()) {
    return fmt::format("the {} in {} is {}; it must be {}", type.noun, shown(layout.name(index)),
                       cell.empty() ? "empty" : shown(cell), type.rule);
  }
  if (split_censored(cell).side != 0) {
    return fmt::format(
        "{} in {} is censored, and an exact number is needed here; fit and rank "
        "read such cells as censored values, in the column that --column names",
        shown(cell), shown(layout.name(index)));
  }
  return fmt::format("{0} in {1} is {2}; correct it, or skip it with --missing={0}{3}", shown(cell),
                     shown(layout.name(index)),
                     spell(cell) ? "infinite or too large" : "not a number",
                     above_values ? "; --skip passes over lines above the header" : "");
}

Selection::Selection(const Layout& of, const TableOptions& asked) : layout(of), options(asked) {
  if (!options.counts.empty() && !options.weights.empty()) {
    throw Error("give --counts or --weights, not both");
  }
  std::vector<TypedColumn> wanted = options.others;
  if (!options.counts.empty()) {
    wanted.push_back(
        {options.counts,
         "--counts",
         {"count", "a whole number and not negative (--weights takes fractions)", is_count}});
  } else if (!options.weights.empty()) {
    wanted.push_back(
        {options.weights, "--weights", {"weight", "a finite number and not negative", is_weight}});
  }
  if (!options.upper.empty()) {
    wanted.push_back({options.upper, "--upper", {}});
  }
  for (const auto& [name, option, type] : wanted) {
    const std::size_t index = find_column(layout, name, option);
    columns.push_back({index, option, type, number_reader(layout, index, options)});
    if (type.holds == CellType::Holds::either &&
        (index >= layout.kinds.size() || layout.kinds[index] != Kind::number)) {
      columns.back().type.holds = CellType::Holds::text;
    }
  }
  if (!options.by.empty()) {
    const auto whole = [&](auto& name) { return equal_in_any_case(name, trim(options.by)); };
    for (const std::string_view name : std::ranges::any_of(layout.names, whole)
                                           ? std::vector<std::string_view>{options.by}
                                           : split_list(options.by)) {
      by.push_back(find_column(layout, name, "--by"));
    }
  }
  for (const Condition& condition : options.where) {
    where.push_back({condition, find_column(layout, condition.column, "--where")});
  }
  for (const Condition& condition : options.keep) {
    keep.push_back({condition, find_column(layout, condition.column, "--keep")});
  }
  const std::size_t index = options.column.empty()
                                ? choose_value_column(*this, layout, options)
                                : find_column(layout, options.column, options.column_option);
  if (const auto other = std::ranges::find(columns, index, &Column::index);
      other != columns.end() || groups_by(index)) {
    throw Error(fmt::format("{}: {} holds the values, so it cannot serve {} too", layout.file,
                            shown(layout.name(index)), groups_by(index) ? "--by" : other->option));
  }
  columns.insert(columns.begin(),
                 {index, options.column_option, {}, number_reader(layout, index, options)});
  for (const std::string& mark : options.missing) {
    if (const auto spelling = spell(mark)) {
      for (Column& column : columns) {
        column.missing_numbers.push_back(spelling->value);
      }
    }
  }
  if (!options.upper.empty()) {
    columns.front().missing_numbers.push_back(-HUGE_VAL);
    columns.back().missing_numbers.push_back(HUGE_VAL);
  }
}

}  // namespace table

CellType flag_type() {
  const auto from_text = [](std::string_view cell) {
    const auto is = [&](std::string_view word) {
      return table::equal_in_any_case(cell, cell.size() == 1 ? word.substr(0, 1) : word);
    };
    return is("true") || is("yes") ? 1 : is("false") || is("no") ? 0 : table::not_a_number;
  };
  return {"flag", "1 or 0, true or false, or yes or no",
          [](double flag) { return flag == 0 || flag == 1; }, from_text};
}

}  // namespace wasserfit::cli
