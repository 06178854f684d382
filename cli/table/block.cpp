#include "table/block.hpp"

namespace wasserfit::cli::table {
namespace {

// NOLINTNEXTLINE(readability-non-const-parameter): the generic lambda writes through `out`.
[[gnu::flatten, gnu::noinline]] void convert(const Grid& grid, const Column& column, double* out) {
  grid.check(column.index,
             [&column, out](auto cell, auto i) { return column.convert_plain(cell, out[i]); });
}

}  // namespace

void Block::convert_plain_rows(const Table& table, const std::vector<Column>& columns,
                               const Sieve& sieve) {
  const std::size_t width = table.width + (table.kinds.size() == table.width + 1 ? 1 : 0);
  const std::size_t most_rows = 1024 / width + 1;
  const std::size_t by = table.by.size();
  std::vector<std::string_view> cells(most_rows * width);
  std::vector<std::uint32_t> found(most_rows);
  rows.numbers.resize(columns.size());
  for (Splitter splitter(text, table.separator, 0); splitter.offset < text.size();) {
    const std::size_t first = ends.size();
    const std::size_t count = splitter.next_simple_rows(cells, width, found.data());
    ends.insert(ends.end(), found.data(), found.data() + count);
    plain.resize(ends.size(), 1);
    if (count < most_rows && splitter.next() != nullptr) {
      ends.push_back(static_cast<std::uint32_t>(splitter.offset));
      plain.push_back(0);
    }
    const Grid grid = {cells, width, std::span(plain).subspan(first, count)};
    sieve.check_plain(grid);
    for (std::size_t c = 0; c < columns.size(); ++c) {
      rows.numbers[c].resize(std::max(rows.numbers[c].size(), ends.size()));
      convert(grid, columns[c], &rows.numbers[c][first]);
    }
    rows.labels.resize(std::max(rows.labels.size(), by * ends.size()));
    for (std::size_t i = 0; (by > 0 || !table.where.empty()) && i < count; ++i) {
      table.copy_labels(grid.row(i), rows.labels.data() + (first + i) * by);
      if (!table.wants(grid.row(i))) {
        rows.numbers[0][first + i] = Converted::unwanted;
      }
    }
  }
}

}  // namespace wasserfit::cli::table
