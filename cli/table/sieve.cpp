#include "table/sieve.hpp"

namespace wasserfit::cli::table {
namespace {

// Whether text such as "A;12" is a row of data with another separator.
bool hides_a_number(std::string_view text) {
  const std::size_t cut = text.find_last_of(is_digit(text.front()) ? ",;|\t " : ",;|\t");
  return cut != std::string_view::npos && spell(text.substr(cut + 1));
}

}  // namespace

void Sieve::check_plain(const Grid& grid) const {
  const auto empty = [](std::string_view cell, std::size_t) { return cell.empty(); };
  for (const std::size_t rival : table_.rivals) {
    grid.check(rival, empty);
  }
  if (grid.width > table_.width) {
    grid.check(table_.width, empty);
  }
  // A blank row; and the header again, which may be a number.
  const std::string_view name =
      spell(table_.columns[0].name) ? std::string_view(table_.columns[0].name) : "";
  grid.check(table_.value(), [&, name](std::string_view cell, std::size_t i) {
    return cell.empty() ? !grid.row(i).cells[0].empty() : cell != name;
  });
  summaries_.check_plain(grid);
}

bool Sieve::is_data(const Row& row) {
  if (row.fault != Fault::none) {
    fail(table_.file, row.line, describe(row.fault));
  }
  const bool blank = !row.comment && std::ranges::all_of(row.cells, &std::string_view::empty);
  if (blank && (table_.width > 1 || !contains_any(row.text, "\""))) {
    recent_blanks_.add(row.line);
    return false;
  }
  const auto bars = [&](const Test& test) { return !test.equal && !test.holds(row); };
  if (std::ranges::any_of(table_.where, bars)) {
    remarks_.unwanted = true;
    return false;
  }
  if (row.comment && is_commented_out(row)) {
    remarks_.comments.add(row.line);
    return false;
  }
  if (repeats_header(row) || summaries_.passes_over(row, recent_blanks_.count > 0) ||
      is_footer(row)) {
    return false;
  }
  if (!footer_fault_.empty()) {
    throw Error(footer_fault_);
  }
  check_width(row);
  check_commas(row);
  for (const std::size_t rival : table_.rivals) {
    if (spell(row.cell(rival))) {
      table_.fail(row.line, "{} holds numbers as well as {}; choose one with {}",
                  shown(table_.name(rival)), shown(table_.columns[0].name),
                  table_.options.column_option);
    }
  }
  remarks_.blank.add(recent_blanks_.line, recent_blanks_.count);
  recent_blanks_ = {};
  last_line_ = row.line;
  return true;
}

// In a column of labels, "#1" may be a label.
bool Sieve::is_commented_out(const Row& row) const {
  const std::string_view label = row.cell(0);
  const std::string_view value = row.cell(table_.value());
  if (row.cells.size() < table_.width || table_.reads(0) || label.size() < 2 ||
      table_.kind_of(value) > Kind::number || (value.empty() && !is_digit(label[1])) ||
      !table_.wants(row)) {
    return true;
  }
  const bool numbered = is_digit(label[1]) && !table_.holds_numbers_or_dates(0);
  if (table_.keeps(row) || table_.selects_by(0) || (numbered && table_.groups_by(0))) {
    return false;
  }
  if (numbered || (table_.groups_by(0) && label[0] == '#' && !is_blank(label[1]))) {
    throw Error(table_.doubt(row.line, 0, row.cell(0), "may be a label, or start a comment"));
  }
  return true;
}

bool Sieve::repeats_header(const Row& row) {
  // A file appended to another may bring its byte order mark.
  const auto same = [](std::string_view name, std::string_view again) {
    return again.substr(again.starts_with(byte_order_mark) ? 3 : 0) == name;
  };
  const bool repeats = std::ranges::equal(table_.names, row.cells, same) && !table_.keeps(row);
  remarks_.headers.add(row.line, repeats ? 1 : 0);
  return repeats;
}

// A footer is prose in a short row, or stands after a blank row. Nothing in it looks like data.
bool Sieve::is_footer(const Row& row) {
  const std::string_view first = row.cell(0);
  const std::string_view value = row.cell(table_.value());
  const bool absent = table_.value() >= row.cells.size();
  const bool short_row = row.cells.size() < table_.width;
  const auto prose = [&] { return contains_any(first, " :"); };
  if (recent_blanks_.count == 0 && footer_fault_.empty() && !(short_row && prose())) {
    return false;
  }
  const bool missing = table_.is_missing(value);
  if ((missing && !absent && footer_fault_.empty()) || table_.kind_of(first) != Kind::word ||
      hides_a_number(first) || spell(value) || resembles_number(value) || lacks_its_limit(value) ||
      (!missing && !short_row && !prose() && table_.value() > 0)) {
    return false;
  }
  if (footer_fault_.empty()) {
    footer_fault_ = at_line(
        table_.file, row.line,
        absent ? fmt::format(
                     "{} stands among the rows of data; remove it, or leave it out with --where {}",
                     shown(row.text), table_.condition(0, "!=", first))
               : table_.columns.front().complaint(value, remarks_.values.count == 0));
  }
  remarks_.footer.add(row.line);
  return true;
}

void Sieve::check_width(const Row& row) {
  const std::span cells = row.cells;
  const std::size_t width = table_.width;
  const auto refuse_if = [&](bool wrong, const char* advice) {
    if (wrong) {
      table_.fail(row.line, "the row has {} but the {} {}; {}", counted(cells.size(), "cell"),
                  table_.names.empty() ? "others have" : "header has", width, advice);
    }
  };
  if (cells.size() > width) {
    // One row with an empty cell too many may have been pushed along by a comma in a number.
    const bool comma = table_.separator == ',';
    const bool pushed = comma && cells.size() > table_.kinds.size() &&
                        all_digits(cells[width - 1]) && table_.value() + 1 < width;
    refuse_if(
        pushed || !std::ranges::all_of(cells.subspan(width), &std::string_view::empty),
        comma ? "a number or text with a comma in it needs quotes, or give --separator or --skip"
              : "quote text that has the separator in it, or give --separator or --skip");
  } else if (cells.size() < width) {
    refuse_if(table_.separator == ' ',
              "between spaces a gap needs a mark such as NA, and a name with a space needs quotes");
    refuse_if(
        cells.size() == 1 && !cells[0].empty() && !spell(cells[0]) && hides_a_number(cells[0]),
        "use one separator throughout");
    // The header alone may have a trailing separator.
    if (table_.names.empty() || table_.named(width - 1) || cells.size() + 1 < width) {
      refuse_if(!row.ended && remarks_.short_rows.count == 0,
                "the file seems to be cut off, so complete or remove its last line");
      remarks_.short_rows.add(row.line);
    }
  }
}

// Where rows may be short, their width does not betray a number such as 1,234 without quotes.
void Sieve::check_commas(const Row& row) {
  if (table_.value() < row.cells.size()) {
    fewest_cells_ = std::min(fewest_cells_, row.cells.size());
  }
  for (std::size_t i = 0;
       table_.separator == ',' && comma_doubt_.empty() && i + 1 < row.cells.size(); ++i) {
    const std::string_view left = row.cells[i];
    const std::string_view right = row.cells[i + 1];
    // Only cells that have nothing but the comma between them can be one number.
    if (left.data() + left.size() + 1 != right.data() || left.size() > 4 || right.size() < 3) {
      continue;
    }
    const std::string_view joined(left.data(), left.size() + 1 + right.size());
    const auto spelling = spell(joined);
    if (spelling && spelling->form >= Form::doubtful && table_.reads_from(i) &&
        !table_.keeps(row)) {
      doubted_cells_ = row.cells.size();
      comma_doubt_ = at_line(
          table_.file, row.line,
          fmt::format("{} may be one number, since other rows have fewer cells; if so, put such "
                      "numbers in quotes, and if not, give --keep {}",
                      shown(joined), table_.condition(i + 1, "!=", "")));
    }
  }
  if (fewest_cells_ < std::min(doubted_cells_, table_.width)) {
    throw Error(comma_doubt_);
  }
}

void Sieve::finish(std::vector<std::string>& notes) const {
  if (remarks_.values.count == 0 && !footer_fault_.empty()) {
    throw Error(footer_fault_);
  }
  summaries_.finish(last_line_, notes);
}

}  // namespace wasserfit::cli::table
