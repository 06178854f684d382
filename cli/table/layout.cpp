#include "table/layout.hpp"

namespace wasserfit::cli::table {
namespace {

constexpr std::size_t most_unit_rows = 3;

void refuse_foreign_format(Input& input) {
  const auto refuse = [&](const char* what, std::initializer_list<std::string_view> starts) {
    if (std::ranges::any_of(starts,
                            [&](auto start) { return input.peek(16).starts_with(start); })) {
      throw Error(input.name() + " is " + what);
    }
  };
  refuse("UTF-16 or UTF-32 text; save it in UTF-8 (from a spreadsheet, as CSV UTF-8)",
         {"\xff\xfe", "\xfe\xff"});
  refuse("a workbook or a zip archive; save the sheet as CSV", {"PK\x03\x04", "\xd0\xcf\x11\xe0"});
  refuse("compressed; unpack it, or pipe it in and give - as the file",
         {"\x1f\x8b", "\x28\xb5\x2f\xfd", "\xfd\x37zXZ", "BZh91AY"});
  refuse("a Parquet file; export it as CSV", {"PAR1\x15"});
  refuse("a PDF document; export the table as CSV", {"%PDF-"});
  refuse("XML or HTML, not a table; save it as CSV", {"<?xml", "<!DOCTYPE", "<html"});
  refuse("JSON, not a table; save it as CSV", {"{\"", "{\n", "[{", "[\n"});
}

// Consumes the lines after line `done`, up to and including line `last`.
void skip_lines(Input& input, std::uint64_t done, std::uint64_t last) {
  for (; done < last && !input.peek(1).empty(); ++done) {
    const std::string_view text = peek_lines(input, 64);
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1);
    if (end > longest_row) {
      fail(input.name(), done + 1, describe(Fault::too_long));
    }
    input.skip(end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
  }
}

// A spreadsheet's first line `sep=;`.
std::optional<char> declared_separator(Input& input) {
  std::string_view line = input.peek(8).substr(0, input.peek(8).find_first_of("\r\n"));
  if (line.size() == 7 && line.starts_with('"') && line.ends_with('"')) {
    line = line.substr(1, 5);
  }
  const bool declares = line.size() == 5 && equal_in_any_case(line.substr(0, 4), "sep=") &&
                        contains_any(line.substr(4), ",;|:\t ");
  return declares ? std::optional(line.back()) : std::nullopt;
}

// Whether a row has a name that the options ask for. A number that can be a position is none.
bool has_wanted_name(const HeadRow& row, const Head& head) {
  const TableOptions& options = head.options;
  const auto has = [&](std::string_view name) {
    return !name.empty() && !position_of(name, head.width) &&
           std::ranges::any_of(row.cells,
                               [&](auto& cell) { return equal_in_any_case(cell, trim(name)); });
  };
  return has(options.column) || has(options.by) || has(options.counts) || has(options.weights) ||
         has(options.upper) || std::ranges::any_of(split_list(options.by), has) ||
         std::ranges::any_of(options.others, has, &TypedColumn::name);
}

// The row of widths and types under the header of a USGS file: 5s, 10d, 8n.
bool is_format_row(const HeadRow& row) {
  return row.cells.size() > 1 && std::ranges::all_of(row.cells, [](std::string_view cell) {
           return cell.size() > 1 && contains_any(cell.substr(cell.size() - 1), "sdn") &&
                  all_digits(cell.substr(0, cell.size() - 1));
         });
}

// Whether a cell may be a number or a date, even a damaged one: "<5", "about 5", "#DIV/0!". The
// digits in units such as m3/s, s-1, 1/s and 1000 m^3 do not count.
bool may_hold_data(std::string_view cell) {
  if (spell(cell) || lacks_its_limit(cell) ||
      (cell.size() > 1 && cell.front() == '#' && !is_comment(cell))) {
    return true;
  }
  for (const std::string_view factor : {"1000 ", "10^", "1/"}) {
    if (cell.starts_with(factor) && std::ranges::any_of(cell, is_letter)) {
      return false;
    }
  }
  bool in_word = false;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    const bool full_width_digit =
        cell.substr(i, 3) >= "\xef\xbc\x90" && cell.substr(i, 3) <= "\xef\xbc\x99";
    if (!in_word && (is_digit(cell[i]) || full_width_digit)) {
      return true;
    }
    in_word = is_letter(cell[i]) || (in_word && cell[i] != ' ');
  }
  return false;
}

bool may_be_data(const HeadRow& row) {
  return !is_format_row(row) && std::ranges::any_of(row.cells, may_hold_data);
}

bool could_be_units(const HeadRow& row, const Head& head) {
  for (std::size_t i = 0; i < std::min(row.cells.size(), head.width); ++i) {
    if (row.kinds[i] != Kind::missing && head.kinds[i] == Kind::number) {
      return !may_be_data(row);
    }
  }
  return false;
}

// Two rows of text are a header over units, or a title over a header.
bool is_header_over_units(const HeadRow& upper, const HeadRow& row, const Head& head) {
  if (!head.could_be_header(upper) || !could_be_units(row, head) ||
      upper.last_line + 1 != row.line || upper.has(Kind::number) || upper.filled < row.filled ||
      upper.filled > head.width) {
    return false;
  }
  const auto prose = [](const std::string& cell) { return contains_any(cell, " :"); };
  const auto unit = [](const std::string& cell) {
    return cell.empty() || contains_any(cell.substr(0, 1), "([-=%") ||
           (contains_any(cell, "/") && !contains_any(cell, " (["));
  };
  return is_format_row(row) || std::ranges::none_of(upper.cells, prose) ||
         std::ranges::any_of(std::span(row.cells).first(row.filled), unit);
}

// The last row above the data that has a wanted name, since a title may have it too.
std::optional<std::size_t> find_named_header(const Head& head) {
  constexpr std::size_t most_settings = 20;
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < head.rows.size(); ++i) {
    const HeadRow& row = head.rows[i];
    const bool header_like = head.could_be_header(row);
    const bool better = found ? header_like && head.rows[*found].cells != row.cells
                              : header_like || i == 0 || !row.has(Kind::number);
    if (better && has_wanted_name(row, head)) {
      found = i;
    } else if (i >= head.first_data && !header_like && row.cells.size() == head.width) {
      // A few rows such as "Station,40025000" may stand above the header.
      if (found || row.kinds.front() != Kind::word || i > head.first_data + most_settings) {
        break;
      }
    }
  }
  return found;
}

std::optional<std::size_t> find_header(const Head& head) {
  if (head.options.skip) {
    const HeadRow& first = head.rows.front();
    const bool text =
        first.filled > 0 && std::ranges::count(first.kinds, Kind::word) == std::ssize(first.kinds);
    return text || head.could_be_header(first) || has_wanted_name(first, head)
               ? std::optional<std::size_t>(0)
               : std::nullopt;
  }
  if (const auto named = find_named_header(head)) {
    return named;
  }
  if (head.width == 0) {
    return head.rows.front().has(Kind::word) ? std::optional<std::size_t>(0) : std::nullopt;
  }
  auto header = head.row_above_data();
  // Text just above the first sound row may be a damaged row of data, under the true header.
  for (std::size_t i = header.value_or(0); i > 0 && may_be_data(head.rows[i]); --i) {
    const HeadRow& upper = head.rows[i - 1];
    if (upper.cells.size() == head.rows[i].cells.size() && head.could_be_header(upper) &&
        upper.last_line + 1 == head.rows[i].line && !may_be_data(upper)) {
      return i - 1;
    }
  }
  for (std::size_t units = 0;
       header > 0U && units < most_unit_rows &&
       is_header_over_units(head.rows[*header - 1], head.rows[*header], head);
       ++units) {
    --*header;
  }
  return header;
}

// Without a header, a title is text that does not fill the columns.
std::size_t count_titles(const Head& head) {
  const auto is_title = [&](const HeadRow& row) {
    return row.has(Kind::word) && !row.has(Kind::number) && row.cells.size() < head.width;
  };
  return static_cast<std::size_t>(std::ranges::find_if_not(head.rows, is_title) -
                                  head.rows.begin());
}

// Sections such as [Values] may stand above the header, but not between it and the data.
void refuse_sections(const Head& head, std::size_t header) {
  const auto is_mark = [](const HeadRow& row) {
    return row.filled == 1 && row.cells[0].starts_with('[') && row.cells[0].ends_with(']');
  };
  const HeadRow* last = nullptr;
  for (std::size_t i = header; i + 1 < head.rows.size(); ++i) {
    last = is_mark(head.rows[i]) && head.rows[i + 1].has(Kind::number) ? &head.rows[i] : last;
  }
  if (last != nullptr && std::ranges::count_if(head.rows, is_mark) > 1) {
    head.fail(
        last->line,
        "the file has sections, such as {}, and one may say which rows of another count; save the "
        "rows that you want as a table, or give --skip {} to read all of this section",
        shown(last->cells[0]), last->line);
  }
}

void take_header(Layout& layout) {
  std::vector<HeadRow>& rows = layout.rows;
  const auto note = [&](std::size_t row, const std::string& text) {
    layout.notes.push_back(at_line(layout.file, rows[row].line, text));
  };
  const auto header = find_header(layout);
  refuse_sections(layout, header.value_or(0));
  std::size_t first = header ? *header : layout.options.skip ? 0 : count_titles(layout);
  if (first > 0) {
    note(0, "passed over " + counted(first, "title row"));
  }
  if (header) {
    layout.names = rows[first].cells;
    if (std::ranges::any_of(layout.names, resembles_number) &&
        !has_wanted_name(rows[first], layout)) {
      note(first, "took this row for the header, although it has a number in it");
    }
    for (++first; first < rows.size() && first <= *header + most_unit_rows &&
                  could_be_units(rows[first], layout);
         ++first) {
      note(first, "passed over a row of units or other text under the header: " +
                      shown(rows[first].cells[rows[first].filled - 1]));
    }
  } else if (const auto& comment = layout.comment; comment &&
                                                   comment->cells.size() == layout.width &&
                                                   has_wanted_name(*comment, layout)) {
    layout.names = comment->cells;
    layout.lines_above = comment->line;
  } else {
    note(first, fmt::format("no header, so this row is data; if it is not, give --skip {}",
                            rows[first].last_line));
  }
  layout.lines_above = std::max(layout.lines_above, first > 0 ? rows[first - 1].last_line : 0);
  layout.width =
      layout.names.empty() ? std::max<std::size_t>(layout.width, 1) : layout.names.size();
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(first));
}

}  // namespace

std::string Layout::condition(std::size_t column, const char* relation,
                              std::string_view cell) const {
  const bool by_name = named(column) && std::ranges::count(names, names[column]) == 1 &&
                       !contains_any(names[column], "=!'");
  return shown(
      (by_name ? names[column] : std::to_string(column + 1)) + relation + std::string(cell), 200);
}

std::string Layout::doubt(std::uint64_t line, std::size_t column, std::string_view cell,
                          const char* why) const {
  return at_line(
      file, line,
      fmt::format("{} in {} {}; give --where {} to leave the row out, or --keep {} if it is data",
                  cell.empty() ? "the empty cell" : shown(cell), shown(name(column)), why,
                  condition(column, "!=", cell), condition(column, "=", cell)));
}

Layout read_layout(Input& input, const TableOptions& options) {
  refuse_foreign_format(input);
  const bool marked = input.peek(3) == byte_order_mark;
  input.skip(marked ? 3 : 0);
  std::uint64_t done = options.skip.value_or(0);
  skip_lines(input, 0, done);
  const auto declared = declared_separator(input);
  if (declared) {
    skip_lines(input, done, done + 1);
    ++done;
  }
  const auto separator = options.separator ? options.separator : declared;
  Layout layout = {
      separator ? Head(input, done, *separator, options) : choose_separator(input, done, options),
      marked, done};
  if (layout.too_wide) {
    fail(layout.file, *layout.too_wide, describe(Fault::too_wide));
  }
  if (layout.rows.empty()) {
    throw Error(layout.file + " has no rows of data" + (options.skip > 0U ? " after --skip" : ""));
  }
  take_header(layout);
  skip_lines(input, done, layout.lines_above);
  return layout;
}

}  // namespace wasserfit::cli::table
