#include "table/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "table/number.hpp"
#include "table/separator.hpp"
#include "table/splitter.hpp"
#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

constexpr std::size_t most_unit_rows = 3;

// Whether a row has a name that the options ask for. A number that can be a position is none.
bool has_wanted_name(const HeadRow& row, const Head& head, const TableOptions& options) {
  const auto has = [&](const std::string* name) {
    const auto position = all_digits(*name) ? spell(*name) : std::nullopt;
    if (name->empty() ||
        (position && position->value >= 1 && position->value <= static_cast<double>(head.width))) {
      return false;
    }
    return std::ranges::any_of(
        row.cells, [&](const std::string& cell) { return equal_in_any_case(cell, trim(*name)); });
  };
  return std::ranges::any_of(
      std::initializer_list<const std::string*>{&options.column, &options.by, &options.counts,
                                                &options.weights},
      has);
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
  if (spell(cell) || (cell.size() > 1 && cell.front() == '#' && !is_comment(cell))) {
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
      upper.last_line + 1 != row.line || upper.count(Kind::number) > 0 ||
      upper.filled() < row.filled() || upper.filled() > head.width) {
    return false;
  }
  const auto prose = [](const std::string& cell) { return contains_any(cell, " :"); };
  const auto unit = [](const std::string& cell) {
    return cell.empty() || contains_any(cell.substr(0, 1), "([-=%") ||
           (contains_any(cell, "/") && !contains_any(cell, " (["));
  };
  return is_format_row(row) || std::ranges::none_of(upper.cells, prose) ||
         std::ranges::any_of(std::span(row.cells).first(row.filled()), unit);
}

// The last row above the data that has a wanted name, since a title may have it too.
std::optional<std::size_t> find_named_header(const Head& head, const TableOptions& options) {
  constexpr std::size_t most_settings = 20;
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < head.rows.size(); ++i) {
    const HeadRow& row = head.rows[i];
    const bool header_like = head.could_be_header(row);
    const bool better = found ? header_like && head.rows[*found].cells != row.cells
                              : header_like || i == 0 || row.count(Kind::number) == 0;
    if (better && has_wanted_name(row, head, options)) {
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

std::optional<std::size_t> find_header(const Head& head, const TableOptions& options) {
  if (options.skip) {
    const HeadRow& first = head.rows.front();
    const bool text = !first.cells.empty() && first.count(Kind::word) == first.cells.size();
    return text || head.could_be_header(first) || has_wanted_name(first, head, options)
               ? std::optional<std::size_t>(0)
               : std::nullopt;
  }
  if (const auto named = find_named_header(head, options)) {
    return named;
  }
  if (head.width == 0) {
    return head.rows.front().count(Kind::word) > 0 ? std::optional<std::size_t>(0) : std::nullopt;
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
    return row.count(Kind::word) > 0 && row.count(Kind::number) == 0 &&
           row.cells.size() < head.width;
  };
  return static_cast<std::size_t>(std::ranges::find_if_not(head.rows, is_title) -
                                  head.rows.begin());
}

}  // namespace

std::string Layout::name(std::size_t column) const {
  return column < names.size() && !names[column].empty() ? names[column]
                                                         : fmt::format("column {}", column + 1);
}

Layout read_layout(Lines& lines, const TableOptions& options) {
  const std::string& file = lines.file();
  lines.skip_through(options.skip.value_or(0));
  Head head = choose_separator(lines, options);
  if (head.rows.empty()) {
    throw Error(file + " has no rows of data" + (options.skip > 0U ? " after --skip" : ""));
  }
  Layout layout = {.separator = head.separator};
  const auto note = [&](const HeadRow& row, const std::string& text) {
    layout.notes.push_back(at_line(file, row.line, text));
  };

  const auto header = find_header(head, options);
  std::size_t first = header ? *header : options.skip ? 0 : count_titles(head);
  if (first > 0) {
    note(head.rows.front(), "passed over " + counted(first, "title row"));
  }
  if (header) {
    const HeadRow& row = head.rows[first++];
    layout.names = row.cells;
    const auto numeric = [](const std::string& cell) { return resembles_number(cell); };
    if (std::ranges::any_of(row.cells, numeric) && !has_wanted_name(row, head, options)) {
      note(row, "took this row for the header, although it has a number in it");
    }
    for (; first < head.rows.size() && first <= *header + most_unit_rows &&
           could_be_units(head.rows[first], head);
         ++first) {
      const HeadRow& units = head.rows[first];
      note(units, "passed over a row of units or other text under the header: " +
                      shown(units.cells[units.filled() - 1]));
    }
  } else if (head.comment && head.comment->cells.size() == head.width &&
             has_wanted_name(*head.comment, head, options)) {
    layout.names = head.comment->cells;
  } else {
    note(head.rows[first], fmt::format("no header, so this row is data; if it is not, give "
                                       "--skip {}",
                                       head.rows[first].last_line));
  }

  lines.skip_through(header ? head.rows[first - 1].last_line : head.rows[first].line - 1);
  layout.usual_cells = head.width;
  layout.width = layout.names.size();
  layout.rows.assign(
      std::make_move_iterator(head.rows.begin() + static_cast<std::ptrdiff_t>(first)),
      std::make_move_iterator(head.rows.end()));
  if (layout.names.empty()) {
    layout.width = std::max<std::size_t>(head.width, 1);
  }
  return layout;
}

}  // namespace wasserfit::cli::table
