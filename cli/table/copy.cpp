#include "table/copy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "table/scanner.hpp"
#include "table/text.hpp"

namespace wasserfit::cli {
namespace {

void append_cell(std::string& out, std::string_view cell, char separator) {
  const auto special = [&](char c) {
    return c == separator || c == '"' || c == '\n' || c == '\r' || c == '\t';
  };
  if (std::ranges::none_of(cell, special) && !table::is_comment(cell) &&
      !(cell.empty() && separator == ' ')) {
    out += cell;
    return;
  }
  out += '"';
  for (const char c : cell) {
    out.append(c == '"' ? 2 : 1, c);
  }
  out += '"';
}

// Writes exactly `width` cells, each followed by the separator.
template <class Cells>
void append_cells(std::string& out, const Cells& cells, std::size_t width, char separator) {
  for (std::size_t i = 0; i < width; ++i) {
    append_cell(out, i < cells.size() ? std::string_view(cells[i]) : "", separator);
    out += separator;
  }
}

std::string with_cells(std::string_view rows, std::span<const std::size_t> gaps,
                       std::span<const double> values, char mark, char separator) {
  std::string out;
  std::size_t done = 0;
  for (std::size_t i = 0; i < gaps.size(); done = gaps[i++]) {
    out += rows.substr(done, gaps[i] - done);
    std::string number = fmt::format("{}", values[i]);
    std::ranges::replace(number, '.', mark);
    append_cell(out, number, separator);
  }
  out += rows.substr(done);
  return out;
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
  constexpr std::size_t piece_bytes = std::size_t{1} << 20;
  table::Scanner scanner(input, options);
  const table::Layout& layout = scanner.layout();
  const char mark = scanner.decimal_mark();
  const bool one_column = layout.separator == table::no_separator;
  const char separator = !one_column ? layout.separator : mark == ',' ? ';' : ',';

  std::string out = scanner.has_byte_order_mark() ? "\xef\xbb\xbf" : "";
  if (!layout.names.empty()) {
    append_cells(out, layout.names, layout.width, separator);
    append_cell(out, free_name(added.name(layout.name(scanner.columns().value)), layout.names),
                separator);
    out += '\n';
  }
  // The rows in `out` have gaps, where the new cells of `values` belong.
  std::vector<std::size_t> gaps;
  std::vector<double> values;
  const auto flush = [&] {
    added.transform(values);
    write(with_cells(out, gaps, values, mark, separator));
    out.clear();
    gaps.clear();
    values.clear();
  };
  while (scanner.next()) {
    if (const auto cells = scanner.row().cells(); one_column || cells.size() != layout.width) {
      append_cells(out, cells, layout.width, separator);
    } else {
      out += scanner.row().text();
      out += separator;
    }
    if (!std::isnan(scanner.value())) {
      gaps.push_back(out.size());
      values.push_back(scanner.value());
    } else if (separator == ' ') {
      out += "NA";
    }
    out += '\n';
    if (out.size() >= piece_bytes) {
      flush();
    }
  }
  TableReport report = scanner.finish();
  flush();
  return report;
}

}  // namespace wasserfit::cli
