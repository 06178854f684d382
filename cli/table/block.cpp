#include "table/block.hpp"

namespace wasserfit::cli::table {
namespace {

[[gnu::flatten, gnu::noinline]] void convert(const Grid& grid, const Column& column, char mark,
                                             const TableOptions& options, double* numbers) {
  const bool any_number = options.missing.empty() && column.type.allows == nullptr;
  grid.check(column.index, [=, &column, &options](std::string_view cell, std::size_t i) {
    if (column.is_text()) {
      return column.convert(cell, not_a_number, options, numbers[i]);
    }
    numbers[i] = parse_exactly(cell, mark);
    const bool exact = std::abs(numbers[i]) < exact_integers;
    // Another spelling of a number is evidence on the decimal mark.
    return (exact && any_number) || ((exact || cell.empty() || !spell(cell)) &&
                                     column.convert(cell, numbers[i], options, numbers[i]));
  });
}

}  // namespace

void Block::convert_plain_rows(const std::vector<char>& marks, const Selection& selection,
                               const Sieve& sieve) {
  const Layout& layout = selection.layout;
  const std::size_t width = layout.width + (layout.kinds.size() == layout.width + 1 ? 1 : 0);
  const std::size_t most_rows = 1024 / width + 1;
  std::vector<std::string_view> cells(most_rows * width);
  std::vector<std::uint32_t> found(most_rows);
  rows.numbers.resize(marks.size());
  rows.wanted.clear();
  for (splitter.emplace(text, layout.separator, 0); splitter->offset() < text.size();) {
    const std::size_t first = ends.size();
    const std::size_t count = splitter->next_simple_rows(cells, width, found.data());
    ends.insert(ends.end(), found.data(), found.data() + count);
    plain.resize(ends.size(), 1);
    if (count < most_rows && splitter->next() != nullptr) {
      ends.push_back(static_cast<std::uint32_t>(splitter->offset()));
      plain.push_back(0);
    }
    if (count == 0) {
      continue;
    }
    const Grid grid = {cells, width, std::span(plain).subspan(first, count)};
    sieve.check_plain(grid);
    for (std::size_t c = 0; c < marks.size(); ++c) {
      rows.numbers[c].resize(std::max(rows.numbers[c].size(), ends.size()));
      convert(grid, selection.columns[c], marks[c], selection.options, &rows.numbers[c][first]);
    }
    const std::size_t by = selection.by.size();
    rows.labels.resize(std::max(rows.labels.size(), by * ends.size()));
    for (std::size_t c = 0; c < by; ++c) {
      for (std::size_t i = 0; i < count; ++i) {
        rows.labels[(first + i) * by + c] = cells[i * width + selection.by[c]];
      }
    }
    rows.wanted.resize(selection.where.empty() ? 0 : ends.size(), true);
    for (std::size_t i = 0; !selection.where.empty() && i < count; ++i) {
      if (!selection.wants(grid.row(i))) {
        rows.wanted[first + i] = false;
        rows.numbers[0][first + i] = not_a_number;
      }
    }
  }
}

}  // namespace wasserfit::cli::table
