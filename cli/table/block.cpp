#include "table/block.hpp"

namespace wasserfit::cli::table {

[[gnu::flatten]] void Block::convert_plain_rows(const std::vector<char>& marks, char separator,
                                                const Selection& selection, const Sieve& sieve,
                                                const TableOptions& options) {
  // A plain row has a byte for each column, so these are long enough.
  rows.resize(selection, text.size() / selection.width + 1);
  Place place = {0, 0, 0};
  const auto convert = [&](const Row& row) {
    for (std::size_t i = 0; i < marks.size(); ++i) {
      const Column& column = selection.columns[i];
      const std::string_view cell = row.cells[column.index];
      const double number = parse_exactly(cell, marks[i]);
      // Another spelling of a number is evidence on the decimal mark.
      const bool telling = !(std::abs(number) < exact_integers) && !cell.empty() && spell(cell);
      if (telling ||
          !column.convert(cell, number, marks[i], options, rows.numbers[i][place.converted])) {
        return false;
      }
    }
    return true;
  };
  Splitter splitter(text, separator, 0);
  Run run = {};
  bool in_run = false;
  while (const Row* row = splitter.next()) {
    const bool plain = sieve.is_plain(*row) && convert(*row);
    if (in_run && plain) {
      run.end = place;
    } else if (in_run) {
      runs.push_back(run);
    }
    if (plain && selection.wants(*row)) {
      rows.place(place.converted++, *row, selection);
    }
    place = {splitter.offset(), splitter.lines(), place.converted};
    if (plain && !in_run) {
      run = {place, place};
    }
    in_run = plain;
  }
  runs.push_back(run);
}

}  // namespace wasserfit::cli::table
