#include "table/column.hpp"

namespace wasserfit::cli {
namespace table {
namespace {

// The decimal mark in most of a column's numbers. A few cells such as "2,5" may be lists of codes.
std::optional<char> usual_mark(const Layout& layout, std::size_t column) {
  std::size_t filled = 0;
  std::size_t marked = 0;
  std::optional<char> mark;
  for (const HeadRow& row : layout.rows) {
    filled += column < row.cells.size() && row.kinds[column] != Kind::missing ? 1 : 0;
    if (const auto spelling = spell(row.cell(column)); spelling && spelling->form != Form::whole) {
      ++marked;
      mark = spelling->form == Form::doubtful ? mark : spelling->mark;
    }
  }
  return 2 * marked > filled ? mark : std::nullopt;
}

std::optional<char> mark_of_the_others(const Layout& layout, std::size_t column) {
  std::optional<char> agreed;
  for (std::size_t i = 0; i < layout.width; ++i) {
    const auto mark = i == column ? std::nullopt : usual_mark(layout, i);
    if (mark && agreed && mark != agreed) {
      return std::nullopt;
    }
    agreed = mark ? mark : agreed;
  }
  return agreed;
}

}  // namespace

Column::Column(const Layout& layout, TypedColumn asked, std::size_t at)
    : TypedColumn(std::move(asked)),
      index(at),
      layout_(&layout),
      any_number_(layout.options.missing.empty() && type.allows == nullptr),
      table_mark_(mark_of_the_others(layout, at)),
      likely_mark_(table_mark_.value_or('.')) {
  name = layout.name(at);
  if (type.holds == CellType::Holds::either &&
      (at >= layout.kinds.size() || layout.kinds[at] != Kind::number)) {
    type.holds = CellType::Holds::text;
  }
  for (const std::string& mark : layout.options.missing) {
    missing_numbers.push_back(spell(mark).value_or(Spelling{not_a_number, {}, 0}).value);
  }
  if (const auto given = layout.options.decimal) {
    proof_ = {"", 0, *given};
  }
  for (const HeadRow& row : layout.rows) {
    const auto spelling = spell(split_censored(row.cell(at)).number);
    if (!proof_ && spelling && spelling->form != Form::whole && !layout.is_missing(row.cell(at))) {
      likely_mark_ = spelling->mark;
      if (spelling->form == Form::grouped) {
        proof_ = {row.cells[at], row.line, spelling->mark};
      }
    }
  }
  grouping_ = proof_.has_value();
}

double Column::number_in(std::string_view cell, std::uint64_t line) {
  const auto [value, form, written] = spell(cell).value_or(Spelling{not_a_number, Form::whole, 0});
  if (form == Form::whole) {
    whole_seen_ = whole_seen_ || !std::isnan(value);
    return value;
  }
  if (proof_ && written != proof_->mark) {
    if (form == Form::doubtful && grouping_) {
      return std::round(value * 1000);
    }
    if (form == Form::doubtful) {
      refuse_doubt({std::string(cell), line, written});
    }
    if (layout_->options.decimal) {
      layout_->fail(line, "{} does not have the decimal mark '{}' that --decimal gives",
                    shown(cell), proof_->mark);
    }
    layout_->fail(line, "{} and {} on line {} have different decimal marks; write them alike",
                  shown(cell), shown(proof_->cell), proof_->line);
  }
  if (doubt_ && doubt_->mark != written) {
    refuse_doubt(*doubt_);
  }
  grouping_ = grouping_ || form == Form::grouped;
  if (auto& first = form == Form::doubtful ? doubt_ : proof_; !first) {
    first = {std::string(cell), line, written};
  }
  return value;
}

[[gnu::noinline]] bool Column::convert(std::string_view cell, double number, double& result) const {
  if ((!std::isfinite(number) || !missing_numbers.empty()) &&
      (layout_->is_missing(cell) || std::ranges::count(missing_numbers, number) > 0)) {
    result = not_a_number;
    return type.allows == nullptr || type.allows(result);
  }
  result = std::isnan(number) && type.from_text ? type.from_text(cell) : is_text() ? 0 : number;
  return std::isfinite(result) && (type.allows == nullptr || type.allows(result));
}

bool Column::convert_plain(std::string_view cell, double& result) const {
  if (is_text()) {
    return type.from_text && convert(cell, not_a_number, result);
  }
  result = parse_exactly(cell, mark());
  if (!(std::abs(result) < exact_integers)) {
    return !spell(cell) && convert(cell, result, result);
  }
  const bool nothing_new =
      proof_ || (std::ranges::find(cell, mark()) == cell.end()
                     ? whole_seen_
                     : doubt_ && in_thousands(cell.substr(result < 0 ? 1 : 0), doubt_->mark));
  return nothing_new && (any_number_ || convert(cell, result, result));
}

std::string Column::complaint(std::string_view cell, bool above_values) const {
  if (!type.rule.empty()) {
    return fmt::format("the {} in {} is {}; it must be {}", type.noun, shown(name),
                       cell.empty() ? "empty" : shown(cell), type.rule);
  }
  if (split_censored(cell).side != 0) {
    return shown(cell) + " in " + shown(name) +
           " is censored, and an exact number is needed here; "
           "fit and rank read such cells as censored values, in the column that --column names";
  }
  if (lacks_its_limit(cell)) {
    return fmt::format(
        "{0} in {1} seems to be a value past a limit, and skipping it would bias the result; write "
        "the limit, as in <0.5, or give --missing={0} if it only marks a gap",
        shown(cell), shown(name));
  }
  return fmt::format("{0} in {1} is {2}; correct it, or skip it with --missing={0}{3}", shown(cell),
                     shown(name), spell(cell) ? "infinite or too large" : "not a number",
                     above_values ? "; --skip passes over lines above the header" : "");
}

void Column::refuse_doubt(const Witness& doubt) const {
  layout_->fail(doubt.line,
                "{} is ambiguous: the '{}' may mark decimals or thousands; give --decimal comma or "
                "--decimal point",
                shown(doubt.cell), doubt.mark);
}

void Column::finish(std::vector<std::string>& notes) const {
  const char separator = layout_->separator;
  if (proof_ || !doubt_ || table_mark_ == doubt_->mark) {
    return;
  }
  // 1.234 is the usual look of three decimals, except where commas may be the decimal marks.
  if (doubt_->mark == ',' || table_mark_ || separator == ';') {
    refuse_doubt(*doubt_);
  }
  if (separator != ',' && (separator == '\t' || whole_seen_)) {
    notes.push_back(
        at_line(layout_->file, doubt_->line,
                "took the point in " + shown(doubt_->cell) +
                    " for a decimal mark; if it marks thousands, give --decimal comma"));
  }
}

}  // namespace table

CellType flag_type() {
  const auto from_text = [](std::string_view cell) {
    const auto is = [&](std::string_view word) {
      return table::equal_in_any_case(cell, cell.size() == 1 ? word.substr(0, 1) : word);
    };
    return is("true") || is("yes") ? 1 : is("false") || is("no") ? 0 : table::not_a_number;
  };
  return {"flag", "1 or 0, true or false, or yes or no",
          [](double flag) { return flag == 0 || flag == 1; }, from_text};
}

}  // namespace wasserfit::cli
