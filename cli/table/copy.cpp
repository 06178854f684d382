#include "table/copy.hpp"

#include <set>

namespace wasserfit::cli {
namespace {

// Writes exactly `width` cells, each followed by the separator.
void append_cells(std::string& out, const auto& cells, std::size_t width, char separator) {
  for (std::size_t i = 0; i < width; ++i) {
    const std::string_view cell = i < cells.size() ? std::string_view(cells[i]) : "";
    table::append_cell(out, cell, separator,
                       table::is_comment(cell) || (cell.empty() && separator == ' '));
    out += separator;
  }
}

// A fourth decimal keeps 1.234 from being read back as thousands.
std::string unambiguous(double value, char mark) {
  std::string number = fmt::format("{}", value);
  std::ranges::replace(number, '.', mark);
  const bool three_decimals = number.size() > 4 && number[number.size() - 4] == mark;
  return three_decimals && table::spell(number)->form == table::Form::doubtful ? number + "0"
                                                                               : number;
}

std::string free_name(std::string wanted, const std::vector<std::string>& names) {
  if (table::contains_any(table::trim(wanted).substr(0, 1), "=+-@\r\n")) {
    wanted.insert(0, 1, '\'');
  }
  const std::set<std::string_view> taken(names.begin(), names.end());
  std::string name = wanted;
  for (int number = 2; taken.contains(name); ++number) {
    name = fmt::format("{}_{}", wanted, number);
  }
  return name;
}

}  // namespace

TableReport copy_table(Input& input, const TableOptions& options, const AddedColumn& added,
                       const std::function<void(std::string_view)>& write) {
  char mark = 0;
  char separator = 0;
  // The rows have gaps, where the new cells of `values` belong.
  std::string rows;
  std::vector<std::size_t> gaps;
  std::vector<double> values;
  const auto missing = [&] { return separator == ' ' ? "NA" : ""; };
  const auto flush = [&] {
    added.transform(values);
    std::string out;
    std::size_t done = 0;
    for (std::size_t i = 0; i < gaps.size(); done = gaps[i++]) {
      out.append(rows, done, gaps[i] - done);
      const bool plain = mark == '.' && separator == ',';
      table::append_cell(out,
                         std::isnan(values[i]) ? missing()
                         : plain               ? fmt::format("{}", values[i])
                                               : unambiguous(values[i], mark),
                         separator);
    }
    write(out.append(rows, done));
    rows.clear();
    gaps.clear();
    values.clear();
  };
  const auto copy = [&](const table::Table& layout, const table::Row& row, double value) {
    const bool one_column = layout.separator == table::no_separator;
    if (mark == 0) {
      mark = layout.columns[0].mark();
      separator = !one_column ? layout.separator : mark == ',' ? ';' : ',';
      rows = layout.has_byte_order_mark ? table::byte_order_mark : "";
      if (auto names = layout.names; !names.empty()) {
        names.push_back(free_name(added.name(layout.columns[0].name), names));
        append_cells(rows, names, names.size(), separator);
        rows.back() = '\n';
      }
    }
    if (one_column || row.cells.size() != layout.width) {
      append_cells(rows, row.cells, layout.width, separator);
    } else {
      rows.append(row.text) += separator;
    }
    if (!std::isnan(value)) {
      gaps.push_back(rows.size());
      values.push_back(value);
    }
    rows.append(std::isnan(value) ? missing() : "") += '\n';
    if (rows.size() >= 1 << 20) {
      flush();
    }
  };
  TableReport report = read_table(input, options, [](const RowBatch&) {}, copy).report;
  flush();
  return report;
}

}  // namespace wasserfit::cli
