#include "table/block.hpp"

namespace wasserfit::cli::table {

void Block::convert_plain_rows(const std::vector<char>& marks, char separator,
                               const Selection& selection, const Sieve& sieve,
                               const TableOptions& options) {
  // The threads would contend for the cache lines of neighbouring blocks.
  Converted out = std::move(rows);
  out.clear(marks.size());
  std::vector<double> numbers(marks.size());
  const auto convert = [&](const Row& row) {
    for (std::size_t i = 0; i < marks.size(); ++i) {
      const Column& column = selection.columns[i];
      const std::string_view cell = row.cells[column.index];
      const double number = parse_exactly(cell, marks[i]);
      // Another spelling of a number is evidence on the decimal mark.
      if (std::abs(number) >= exact_integers ||
          (std::isnan(number) && !cell.empty() && spell(cell)) ||
          !column.convert(cell, number, marks[i], options, numbers[i])) {
        return false;
      }
    }
    return true;
  };
  Splitter splitter(text, separator, 0);
  Place place = {0, 0, 0};
  bool in_run = false;
  while (const Row* row = splitter.next()) {
    const bool plain = sieve.is_plain(*row) && row->rewritten.empty() && convert(*row);
    if (plain && selection.wants(*row)) {
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        out.numbers[i].push_back(numbers[i]);
      }
      for (const std::size_t column : selection.by) {
        out.labels.push_back(row->cells[column]);
      }
      out.lines.push_back(row->line);
    }
    if (plain && in_run) {
      runs.back().end = place;
    }
    place = {splitter.offset(), splitter.lines(), out.lines.size()};
    if (plain && !in_run) {
      runs.push_back({place, place});
    }
    in_run = plain;
  }
  rows = std::move(out);
}

}  // namespace wasserfit::cli::table
