#include "table/scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

// The first few mean a total anywhere; the rest only under years or dates.
constexpr std::size_t plain_total_words = 7;
constexpr std::array<std::string_view, 19> summary_words = {
    "total",   "totals",  "subtotal", "grand total", "sum",  "summe", "gesamt",
    "mean",    "average", "avg",      "median",      "min",  "max",   "minimum",
    "maximum", "sd",      "std",      "stdev",       "count"};

std::span<const std::string_view> total_words(const Layout& layout, const Columns& columns) {
  if (layout.rows.empty() || layout.rows.front().cells.empty() || columns.value == 0) {
    return {};
  }
  const HeadRow& first = layout.rows.front();
  if (first.kinds.front() != Kind::word) {
    return summary_words;
  }
  // Among labels, "total" may be one more label.
  const bool label = columns.holds_labels(0) || is_one_of(first.cells.front(), summary_words);
  return std::span(summary_words).first(label ? 0 : plain_total_words);
}

// Whether text such as "A;12" is a row of data with another separator.
bool hides_a_number(std::string_view text) {
  const std::size_t cut = text.find_last_of(is_digit(text.front()) ? ",;|\t " : ",;|\t");
  return cut != std::string_view::npos && spell(text.substr(cut + 1));
}

}  // namespace

Scanner::Scanner(Input& input, const TableOptions& options)
    : options_(options),
      lines_(input),
      layout_(read_layout(lines_, options)),
      columns_(choose_columns(layout_, options, input.name())),
      splitter_(layout_.separator),
      values_(number_reader(layout_, columns_.value, options, input.name())),
      weights_(columns_.weight ? number_reader(layout_, *columns_.weight, options, input.name())
                               : values_),
      total_words_(total_words(layout_, columns_)),
      plain_rows_(layout_.separator, layout_.width, columns_.value, total_words_) {
  for (const std::string& mark : options.missing) {
    if (const auto spelling = spell(mark)) {
      missing_numbers_.push_back(spelling->value);
    }
  }
  layout_.rows = {};
}

void Scanner::refuse(const std::string& cause) const { fail(lines_.file(), line_, cause); }

// This runs for every row, so whatever is rare is left to other functions.
[[gnu::always_inline]] inline bool Scanner::take_row() {
  if (const std::string_view first = splitter_.cells().front();
      !first.empty() && is_letter(first.front()) && is_one_of(first, total_words_)) {
    remarks_.totals.add(line_);
    return false;
  }
  const std::string_view text = cell(columns_.value);
  // A mark such as -99.9 must not count as evidence of the decimal mark.
  const bool marked = !options_.missing.empty() && is_missing(text, options_.missing);
  value_ = text.empty() || marked ? no_value : values_.read(text, line_);
  if (std::isnan(value_) && passes_over_text()) {
    return false;
  }
  if (splitter_.cells().size() != layout_.width || !footer_fault_.empty() ||
      recent_blanks_.count > 0 || !columns_.rivals.empty()) {
    check_row();
  }
  if (!columns_.where.empty() && !meets_conditions()) {
    ++unwanted_;
    return false;
  }
  if (columns_.group && label().empty()) {
    remarks_.unlabelled.add(line_);
  }
  if ((!std::isfinite(value_) || !missing_numbers_.empty()) && takes_as_missing()) {
    return true;
  }
  if (columns_.weight) {
    weight_ = read_weight();
  }
  remarks_.see(value_, text.size(), line_,
               !lines_.ended() && columns_.value + 1 == splitter_.cells().size());
  return true;
}

bool Scanner::next() {
  while (const auto text = lines_.next()) {
    line_ = lines_.number();
    if (!text->empty() && !is_digit(text->front()) && is_comment(*text)) {
      remarks_.comments.add(line_);
      continue;
    }
    if (const auto outcome = splitter_.split(*text, lines_); outcome != Splitter::Outcome::done) {
      refuse(Splitter::describe(outcome));
    }
    if (take_row()) {
      return true;
    }
  }
  return false;
}

void Scanner::take_plain_rows(std::vector<double>& values) {
  const auto mark = values_.safe_mark();
  if (!mark || (mark == ',' && layout_.separator == ',') || layout_.separator == ' ' ||
      columns_.weight || columns_.group || !columns_.where.empty() || !columns_.rivals.empty() ||
      !options_.missing.empty()) {
    return;
  }
  const std::size_t first = values.size();
  const std::string_view text = lines_.whole_lines();
  const PlainRows::Run run = options_.two_threads ? plain_rows_.take_in_halves(text, *mark, values)
                                                  : plain_rows_.take(text, *mark, values);
  const auto taken = std::span(values).subspan(first);
  remarks_.see_all(taken, run.last_length, lines_.number() + 1);
  lines_.consume(run.bytes, taken.size());
}

bool Scanner::meets_conditions() const {
  return std::ranges::equal(
      columns_.where, options_.where, {}, [&](std::size_t column) { return cell(column); },
      &Condition::text);
}

void Scanner::check_row() {
  if (!footer_fault_.empty()) {
    throw Error(footer_fault_);
  }
  if (splitter_.cells().size() != layout_.width) {
    check_width();
  }
  for (const std::size_t rival : columns_.rivals) {
    if (!cell(rival).empty() && spell(cell(rival))) {
      refuse(fmt::format("{} holds numbers as well as {}; choose one with {}",
                         shown(layout_.name(rival)), shown(layout_.name(columns_.value)),
                         options_.column_option));
    }
  }
  remarks_.blank.add(recent_blanks_.line, recent_blanks_.count);
  recent_blanks_ = {};
}

bool Scanner::takes_as_missing() {
  const std::string_view text = cell(columns_.value);
  if (std::isnan(value_) ? is_missing(text, options_.missing)
                         : std::ranges::count(missing_numbers_, value_) > 0) {
    value_ = no_value;
    remarks_.missing.add(line_);
    return true;
  }
  if (!std::isfinite(value_)) {
    refuse(bad_value());
  }
  return false;
}

double Scanner::read_weight() {
  const std::string_view text = cell(*columns_.weight);
  const double weight = text.empty() ? no_value : weights_.read(text, line_);
  const bool counts = !options_.counts.empty();
  if (!std::isfinite(weight) || weight < 0 || (counts && weight != std::floor(weight))) {
    refuse(fmt::format("the {} in {} is {}; it must be a {} number and not negative{}",
                       counts ? "count" : "weight", shown(layout_.name(*columns_.weight)),
                       text.empty() ? "empty" : shown(text), counts ? "whole" : "finite",
                       counts && weight > 0 ? " (--weights takes fractions)" : ""));
  }
  return weight;
}

std::string Scanner::bad_value() const {
  const std::string text = shown(cell(columns_.value));
  return fmt::format("{} in {} is {}; correct it, or skip it with --missing={}{}", text,
                     shown(layout_.name(columns_.value)),
                     std::isinf(value_) ? "infinite or too large" : "not a number", text,
                     remarks_.values() == 0 ? "; --skip passes over lines above the header" : "");
}

// Sorts out the rows without a value that are not data either: blank, a header again, or a footer.
bool Scanner::passes_over_text() {
  const auto cells = splitter_.cells();
  if (std::ranges::all_of(cells, &std::string_view::empty) &&
      (layout_.width > 1 || !contains_any(splitter_.text(), "\""))) {
    recent_blanks_.add(line_);
    return true;
  }
  const std::string_view text = cell(columns_.value);
  const bool absent = columns_.value >= cells.size();
  const bool missing = is_missing(text, options_.missing);
  if (missing && !absent && footer_fault_.empty()) {
    return false;
  }
  // A file appended to another may bring its byte order mark.
  const auto same = [](std::string_view name, std::string_view again) {
    return again.substr(again.starts_with("\xef\xbb\xbf") ? 3 : 0) == name;
  };
  if (!missing && std::ranges::equal(layout_.names, cells, same)) {
    remarks_.headers.add(line_);
    return true;
  }

  // A footer is prose in a short row, or stands after a blank row. Nothing in it looks like data.
  const std::string_view first = cells.front();
  const bool prose = contains_any(first, " :");
  const bool short_row = cells.size() < layout_.width;
  const bool set_apart = recent_blanks_.count > 0 || !footer_fault_.empty();
  const bool like_data = is_missing(first, options_.missing) || is_digit(first.front()) ||
                         spell(first) || hides_a_number(first) || resembles_number(text) ||
                         (!missing && !short_row && !prose && columns_.value > 0);
  if (like_data || !(set_apart || (prose && short_row))) {
    return false;
  }
  if (footer_fault_.empty()) {
    footer_fault_ = at_line(lines_.file(), line_,
                            absent ? shown(splitter_.text()) +
                                         " stands among the rows of data; remove it, or start "
                                         "it with #"
                                   : bad_value());
  }
  remarks_.footer.add(line_);
  return true;
}

void Scanner::check_width() {
  const auto cells = splitter_.cells();
  const auto mismatch = [&](const char* advice) {
    refuse(fmt::format("the row has {} but the {} {}; {}", counted(cells.size(), "cell"),
                       layout_.names.empty() ? "others have" : "header has", layout_.width,
                       advice));
  };
  if (cells.size() > layout_.width) {
    // One row with an empty cell too many may have been pushed along by a comma in a number.
    const bool comma = layout_.separator == ',';
    const bool pushed = comma && cells.size() > layout_.usual_cells && layout_.width > 1 &&
                        all_digits(cells[layout_.width - 1]) && columns_.value + 1 < layout_.width;
    if (pushed || !std::ranges::all_of(cells.subspan(layout_.width), &std::string_view::empty)) {
      mismatch(comma ? "a number or text with a comma in it needs quotes, or give --separator or "
                       "--skip"
                     : "quote text that has the separator in it, or give --separator or --skip");
    }
    return;
  }
  if (layout_.separator == ' ') {
    mismatch("between spaces a gap needs a mark such as NA, and a name with a space needs quotes");
  }
  if (cells.size() == 1 && !cells.front().empty() && !spell(cells.front()) &&
      hides_a_number(cells.front())) {
    mismatch("use one separator throughout");
  }
  // Only the header may have a trailing separator.
  if (!layout_.names.empty() && layout_.names.back().empty() && cells.size() + 1 == layout_.width) {
    return;
  }
  if (!lines_.ended() && remarks_.short_rows.count == 0) {
    mismatch("the file seems to be cut off, so complete or remove its last line");
  }
  remarks_.short_rows.add(line_);
}

TableReport Scanner::finish() {
  const std::string& file = lines_.file();
  TableReport report = {layout_.name(columns_.value), remarks_.missing.count,
                        std::move(layout_.notes)};
  if (remarks_.values() + report.missing == 0 && unwanted_ > 0) {
    throw Error(fmt::format(
        "{}: none of its {} meets --where, which compares text exactly, leading zeros included",
        file, counted(unwanted_, "row")));
  }
  if (remarks_.values() == 0) {
    throw Error(!footer_fault_.empty()
                    ? footer_fault_
                    : fmt::format("{}: {} has no values{}", file, shown(report.column),
                                  report.missing > 0 ? "; all its cells are missing" : ""));
  }
  for (const auto& note : {values_.finish(), columns_.weight ? weights_.finish() : std::nullopt}) {
    if (note) {
      report.notes.push_back(*note);
    }
  }
  if (layout_.separator == no_separator && !options_.decimal && values_.mark() == ',') {
    if (contains_any(report.column, ",") && !contains_any(report.column, " ")) {
      throw Error(
          fmt::format("{}: the header {} may be two columns within one pair of quotes; remove the "
                      "quotes, or give --decimal comma if it is one",
                      file, shown(report.column)));
    }
    report.notes.push_back(file + ": read as one column with decimal commas; if the commas " +
                           "separate columns, give --separator comma");
  }
  remarks_.write(file, report.notes);
  return report;
}

}  // namespace wasserfit::cli::table
