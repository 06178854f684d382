#include "table/selection.hpp"

namespace wasserfit::cli::table {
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

// A column with one number in it counts, so that a damaged column is not passed over for the years.
std::size_t choose_value_column(Table& table) {
  std::vector<std::size_t> free;
  std::vector<std::size_t> numeric;
  for (std::size_t i = 0; i < table.width; ++i) {
    if (table.reads(i) || table.groups_by(i) || table.selects_by(i)) {
      continue;
    }
    const auto has_number = [&](const HeadRow& row) {
      const bool footer = row.filled == 1 && table.width > 1;
      return spell(row.cell(i)) || (!footer && resembles_number(row.cell(i)));
    };
    const auto has_gap = [&](const HeadRow& row) { return table.is_missing(row.cell(i)); };
    free.push_back(i);
    if (std::ranges::any_of(table.rows, has_number)) {
      numeric.push_back(i);
    } else if (std::ranges::all_of(table.rows, has_gap)) {
      table.rivals.push_back(i);
    }
  }
  if (free.size() == 1) {
    table.rivals.clear();
    return free.front();
  }
  if (numeric.empty()) {
    throw Error(fmt::format("{}: no column of numbers among {}; give {}, --separator or --skip",
                            table.file, list_columns(table), table.options.column_option));
  }
  if (numeric.size() > 1) {
    throw Error(fmt::format("{} has several columns of numbers; give {} one of {}", table.file,
                            table.options.column_option, list_columns(table, numeric)));
  }
  return numeric.front();
}

}  // namespace

Table::Table(Input& input, const TableOptions& asked) : Layout(read_layout(input, asked)) {
  if (!options.counts.empty() && !options.weights.empty()) {
    throw Error("give --counts or --weights, not both");
  }
  const auto add = [&](const TypedColumn& column) {
    columns.emplace_back(*this, column, find_column(*this, column.name, column.option));
  };
  std::ranges::for_each(options.others, add);
  if (!options.counts.empty()) {
    add({options.counts,
         "--counts",
         {"count", "a whole number and not negative (--weights takes fractions)", is_count}});
  } else if (!options.weights.empty()) {
    add({options.weights, "--weights", {"weight", "a finite number and not negative", is_weight}});
  }
  if (!options.upper.empty()) {
    add({options.upper, "--upper", {}});
  }
  if (!options.by.empty()) {
    const auto whole = [&](auto& name) { return equal_in_any_case(name, trim(options.by)); };
    for (const std::string_view name : std::ranges::any_of(names, whole)
                                           ? std::vector<std::string_view>{options.by}
                                           : split_list(options.by)) {
      by.push_back(find_column(*this, name, "--by"));
    }
  }
  for (const Condition& condition : options.where) {
    where.push_back({condition, find_column(*this, condition.column, "--where")});
  }
  for (const Condition& condition : options.keep) {
    keep.push_back({condition, find_column(*this, condition.column, "--keep")});
  }
  const std::size_t index = options.column.empty()
                                ? choose_value_column(*this)
                                : find_column(*this, options.column, options.column_option);
  if (const auto other = std::ranges::find(columns, index, &Column::index);
      other != columns.end() || groups_by(index)) {
    throw Error(fmt::format("{}: {} holds the values, so it cannot serve {} too", file,
                            shown(name(index)), groups_by(index) ? "--by" : other->option));
  }
  columns.insert(columns.begin(), Column(*this, {}, index));
  if (!options.upper.empty()) {
    columns.front().missing_numbers.push_back(-HUGE_VAL);
    columns.back().missing_numbers.push_back(HUGE_VAL);
  }
}

}  // namespace wasserfit::cli::table
