#include "table/head.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "table/number.hpp"
#include "table/splitter.hpp"
#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

constexpr std::size_t head_rows = 1000;
constexpr std::size_t head_cells = 50'000;
constexpr std::size_t least_head_rows = 4;
constexpr std::size_t most_broken_rows = 20;

Kind kind_of(std::string_view cell, const TableOptions& options) {
  if (spell(cell)) {
    return Kind::number;
  }
  if (is_missing(cell, options.missing)) {
    return Kind::missing;
  }
  return is_digit(cell.front()) ? Kind::code : Kind::word;
}

HeadRow split_row(std::string_view line, Lines& lines, Splitter& splitter,
                  const TableOptions& options) {
  HeadRow row = {.line = lines.number()};
  if (splitter.split(line, lines) == Splitter::Outcome::done) {
    for (const std::string_view cell : splitter.cells()) {
      row.cells.emplace_back(cell);
      row.kinds.push_back(kind_of(cell, options));
    }
  }
  row.last_line = row.cells.empty() ? row.line : lines.number();
  return row;
}

// Returns whether the rows within `bytes` were enough.
bool collect_rows(Head& head, Lines& source, std::size_t bytes, const TableOptions& options) {
  Splitter splitter(head.separator);
  std::size_t cells = 0;
  bool number_seen = false;
  std::uint64_t resume = 0;
  // A broken row may have swallowed others, so reading starts again on the line after it.
  for (std::size_t broken = 0; broken < most_broken_rows; ++broken) {
    Lines lines = source.preview(bytes);
    lines.skip_through(resume);
    for (bool intact = true; intact;) {
      const auto line = lines.next();
      if (!line) {
        return !lines.partial() || head.rows.size() >= 100;
      }
      if (is_comment(*line)) {
        if (!number_seen && !contains_any(*line, "\"")) {
          head.comment = split_row(trim(*line).substr(1), lines, splitter, options);
        }
        continue;
      }
      HeadRow row = split_row(*line, lines, splitter, options);
      intact = !row.cells.empty();
      resume = row.line;
      if (!intact || row.filled() > 0) {
        cells += row.cells.size();
        number_seen = number_seen || row.count(Kind::number) > 0;
        head.rows.push_back(std::move(row));
      }
      if (head.rows.size() >= (cells < head_cells ? head_rows : least_head_rows)) {
        return true;
      }
    }
  }
  return true;
}

// Rows that were not cut at all count only if there are no others.
std::size_t usual_width(const std::vector<HeadRow>& rows) {
  std::map<std::size_t, std::size_t> votes;
  std::size_t usual = 0;
  for (const HeadRow& row : rows) {
    const std::size_t width = row.cells.size();
    if (row.count(Kind::number) > 0) {
      votes[width] += width > 1 ? 1 : 0;
      usual = votes[width] >= votes[usual] ? width : usual;
    }
  }
  return usual;
}

std::vector<Kind> usual_kinds(const std::vector<HeadRow>& rows, std::size_t width) {
  std::vector<std::array<std::size_t, 4>> votes(width);
  for (const HeadRow& row : rows) {
    if (row.cells.size() == width && row.count(Kind::number) > 0) {
      for (std::size_t i = 0; i < width; ++i) {
        votes[i][static_cast<std::size_t>(row.kinds[i])] += row.kinds[i] == Kind::missing ? 0 : 1;
      }
    }
  }
  std::vector<Kind> kinds;
  kinds.reserve(width);
  for (const auto& vote : votes) {
    kinds.push_back(static_cast<Kind>(std::ranges::max_element(vote) - vote.begin()));
  }
  return kinds;
}

// Whether a row has text in a column of numbers, or a word in a column of dates.
bool breaks_pattern(const HeadRow& row, const std::vector<Kind>& usual) {
  for (std::size_t i = 0; i < std::min(row.kinds.size(), usual.size()); ++i) {
    if (usual[i] != Kind::missing && row.kinds[i] > usual[i]) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::size_t HeadRow::count(Kind kind) const {
  return static_cast<std::size_t>(std::ranges::count(kinds, kind));
}

std::size_t HeadRow::filled() const {
  std::size_t size = cells.size();
  while (size > 0 && cells[size - 1].empty()) {
    --size;
  }
  return size;
}

Head::Head(Lines& lines, char cut_at, const TableOptions& options) : separator(cut_at) {
  for (std::size_t bytes = longest_line / 16;
       !collect_rows(*this, lines, bytes, options) && bytes <= longest_line; bytes *= 4) {
    rows.clear();
  }
  width = usual_width(rows);
  kinds = usual_kinds(rows, width);
  const auto is_data = [&](const HeadRow& row) {
    return row.count(Kind::number) > 0 && 2 * row.cells.size() > width &&
           !breaks_pattern(row, kinds);
  };
  first_data = static_cast<std::size_t>(std::ranges::find_if(rows, is_data) - rows.begin());
}

bool Head::could_be_header(const HeadRow& row) const {
  const bool one_column = std::ranges::count(kinds, Kind::missing) + 1 == std::ssize(kinds);
  return (row.filled() > 1 || one_column) && breaks_pattern(row, kinds);
}

std::optional<std::size_t> Head::row_above_data() const {
  for (std::size_t i = first_data; i-- > 0;) {
    if (could_be_header(rows[i])) {
      return i;
    }
  }
  return std::nullopt;
}

}  // namespace wasserfit::cli::table
