#include "table/head.hpp"

#include <map>

namespace wasserfit::cli::table {
namespace {

constexpr std::size_t head_rows = 1000;
constexpr std::size_t head_cells = 50'000;
constexpr std::size_t least_head_rows = 4;
constexpr std::size_t most_broken_rows = 20;

HeadRow copy_of(const Row& row, const Head& head) {
  HeadRow copy = {row.line, row.last_line, {row.cells.begin(), row.cells.end()}};
  for (const std::string_view cell : row.cells) {
    copy.kinds.push_back(head.kind_of(cell));
    copy.filled = cell.empty() ? copy.filled : copy.kinds.size();
  }
  return copy;
}

// Returns whether it stopped with rows enough, before the end of the text.
bool collect_rows(Head& head, Splitter rows) {
  std::size_t cells = 0;
  std::size_t broken = 0;
  bool number_seen = false;
  while (const Row* row = rows.next()) {
    if (row->fault == Fault::too_long || row->fault == Fault::zero_byte) {
      fail(head.file, row->line, describe(row->fault));
    }
    head.too_wide =
        row->fault == Fault::too_wide ? head.too_wide.value_or(row->line) : head.too_wide;
    if (row->comment) {
      if (!number_seen && !contains_any(row->text, "\"")) {
        const std::string text(trim(row->text).substr(1));
        Splitter names(text, head.separator, row->line - 1);
        const Row* split = names.next();
        head.comment = split != nullptr ? copy_of(*split, head) : HeadRow();
      }
    } else if (HeadRow copy = copy_of(*row, head); copy.cells.empty() || copy.filled > 0) {
      cells += copy.cells.size();
      broken += copy.cells.empty() ? 1 : 0;
      number_seen = number_seen || copy.has(Kind::number);
      head.rows.push_back(std::move(copy));
    }
    if (head.rows.size() >= (cells < head_cells ? head_rows : least_head_rows) ||
        broken == most_broken_rows) {
      return true;
    }
  }
  return false;
}

// Rows that were not cut at all count only if there are no others.
std::size_t usual_width(const std::vector<HeadRow>& rows) {
  std::map<std::size_t, std::size_t> votes;
  std::size_t usual = 0;
  for (const HeadRow& row : rows) {
    const std::size_t width = row.cells.size();
    if (row.has(Kind::number)) {
      votes[width] += width > 1 ? 1 : 0;
      usual = votes[width] >= votes[usual] ? width : usual;
    }
  }
  return usual;
}

// The names of statistics decide only where there is nothing else.
std::vector<Kind> usual_kinds(const std::vector<HeadRow>& rows, std::size_t width) {
  std::vector<std::array<std::size_t, 4>> votes(width);
  for (const HeadRow& row : rows) {
    if (row.cells.size() == width && row.has(Kind::number)) {
      for (std::size_t i = 0; i < width; ++i) {
        const bool telling = row.kinds[i] != Kind::missing && !wording_of(row.cells[i]);
        votes[i][static_cast<std::size_t>(row.kinds[i])] += telling ? 2 : 0;
        votes[i].back() = std::max<std::size_t>(votes[i].back(), row.kinds[i] == Kind::word);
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

[[gnu::noinline]] Kind Head::kind_of(std::string_view cell) const {
  if (spell(split_censored(cell).number)) {
    return Kind::number;
  }
  if (is_missing(cell)) {
    return Kind::missing;
  }
  return is_digit(cell.front()) ? Kind::code : Kind::word;
}

Head::Head(Input& input, std::uint64_t lines_before, char cut_at, const TableOptions& asked)
    : file(input.name()), options(asked), separator(cut_at) {
  for (std::size_t bytes = longest_row / 16;; bytes *= 4) {
    const std::string text(peek_lines(input, bytes));
    if (collect_rows(*this, {text, separator, lines_before}) || rows.size() >= 100 ||
        bytes > longest_row || input.peek(bytes).size() < bytes) {
      break;
    }
    rows.clear();
  }
  width = usual_width(rows);
  kinds = usual_kinds(rows, width);
  const auto is_data = [&](const HeadRow& row) {
    return row.has(Kind::number) && 2 * row.cells.size() > width && !breaks_pattern(row, kinds);
  };
  first_data = static_cast<std::size_t>(std::ranges::find_if(rows, is_data) - rows.begin());
}

bool Head::could_be_header(const HeadRow& row) const {
  const bool one_column = std::ranges::count(kinds, Kind::missing) + 1 == std::ssize(kinds);
  return (row.filled > 1 || one_column) && breaks_pattern(row, kinds);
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
