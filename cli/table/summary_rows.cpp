#include "table/summary_rows.hpp"

#include <map>

#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

bool is_year(std::string_view cell) {
  return cell.size() == 4 && all_digits(cell) && cell >= "1800" && cell <= "2100";
}

// Whether each number in the first row is a year, in a column that is not one of years.
bool starts_with_years(const Layout& layout) {
  const HeadRow& first = layout.rows.front();
  for (std::size_t i = 0; i < first.cells.size(); ++i) {
    const auto year = [&](const HeadRow& row) { return is_year(row.cell(i)); };
    if (first.kinds[i] == Kind::code ||
        (first.kinds[i] == Kind::number &&
         (!year(first) ||
          2 * std::ranges::count_if(layout.rows, year) > std::ssize(layout.rows) + 1))) {
      return false;
    }
  }
  return first.filled > 1 && layout.rows.size() > 1;
}

}  // namespace

SummaryRows::SummaryRows(const Layout& layout, const Selection& selection,
                         const TableOptions& options, Remarks& remarks)
    : layout_(layout), selection_(selection), options_(options), remarks_(remarks) {
  for (std::size_t i = 0; i < layout.width; ++i) {
    if (selection.reads(i) || selection.selects_by(i)) {
      continue;
    }
    Labels& labels = labels_.emplace_back(Labels{i, layout.holds_numbers_or_dates(i)});
    std::map<std::string_view, std::size_t> counts;
    for (std::size_t r = 0; r < layout.rows.size(); ++r) {
      const std::string_view cell = layout.rows[r].cell(i);
      // A name such as "Max Meadows" has several rows running.
      if (++counts[cell] > 2 && layout.rows[r - 1].cell(i) == cell &&
          layout.rows[r - 2].cell(i) == cell && wording_of(cell).value_or(Wording{}).phrase) {
        labels.ordinary.insert(cell);
      }
    }
    const std::size_t rows = layout.rows.size();
    const bool all_worded =
        std::ranges::all_of(counts, [](auto& cell) { return wording_of(cell.first).has_value(); });
    const bool sparse = 2 * counts[""] >= rows;
    for (const auto& [cell, count] : counts) {
      if (all_worded || (count > 2 && 3 * count > rows) || (cell.empty() && sparse) ||
          (count > 1 && selection.groups_by(i))) {
        labels.ordinary.insert(cell);
      }
      if (cell.size() <= 2 && std::ranges::all_of(cell, is_letter)) {
        labels.has_codes[cell.size()] |= !wording_of(cell) || (sparse && count > 1);
      }
    }
  }
}

[[gnu::noinline]] std::optional<SummaryRows::Found> SummaryRows::find_label(const Row& row,
                                                                            bool set_apart) const {
  for (const auto& [column, numeric, ordinary, has_codes] : labels_) {
    const std::string_view cell = row.cell(column);
    const auto wording = wording_of(cell);
    if (!wording || ordinary.contains(cell)) {
      continue;
    }
    // SD may be a state and N a flag, and a phrase after the value a remark on it.
    const bool unkeyed = row.cell(0).empty() && !labels_[0].ordinary.contains("");
    const bool code = cell.size() <= 2 && has_codes[cell.size()];
    const bool remark = wording->phrase && column > selection_.value();
    if (unkeyed ||
        (column == labels_[0].column ? !code || set_apart || numeric : !code && !remark)) {
      return Found{column, *wording, code};
    }
  }
  return std::nullopt;
}

// The column of an empty first cell, or of a word among numbers or dates.
[[gnu::noinline]] std::optional<std::size_t> SummaryRows::odd_cell(const Row& row) const {
  for (const Labels& labels : labels_) {
    const std::string_view cell = row.cell(labels.column);
    const bool odd = cell.empty() ? labels.column == 0
                                  : labels.numeric && static_cast<unsigned char>(cell[0]) > '9' &&
                                        kind_of(cell, options_) == Kind::word;
    if (odd && !labels.ordinary.contains(cell)) {
      return labels.column;
    }
  }
  return std::nullopt;
}

// Whether the value, to its last digit, is that statistic of all above it or of the last block.
bool SummaryRows::equals(const Row& row, Statistic statistic, std::uint64_t least_values) const {
  const std::string_view cell = row.cell(selection_.value());
  const auto spelling = spell(cell);
  if (!spelling || statistic == Statistic::other) {
    return false;
  }
  const std::size_t decimals =
      cell.size() - 1 - std::min(cell.rfind(spelling->mark), cell.size() - 1);
  const double slack = 0.5 * std::pow(0.1, decimals) + 1e-9 * std::abs(spelling->value);
  const Sum& all = remarks_.values;
  const Sum block = {all.count - before_block_.count, all.total - before_block_.total};
  return std::ranges::any_of(std::array{all, block}, [&](const Sum& sum) {
    const double expected =
        sum.total / (statistic == Statistic::mean ? static_cast<double>(sum.count) : 1);
    const bool thousands = spelling->form == Spelling::Form::doubtful &&
                           std::abs(expected / 1000 - spelling->value) <= slack;
    return sum.count >= least_values &&
           (std::abs(expected - spelling->value) <= slack || thousands);
  });
}

bool SummaryRows::passes_over(const Row& row, bool after_blank) {
  const bool first = remarks_.values.count + remarks_.missing.count == 0;
  const bool set_apart = after_blank || after_summary_;
  const auto label = find_label(row, set_apart);
  const bool valued = !is_missing(row.cell(selection_.value()), options_.missing);
  const bool asked = selection_.wants(row) && !selection_.keeps(row);
  if (label && asked) {
    const auto& [column, wording, code] = *label;
    const bool out_of_place = layout_.holds_numbers_or_dates(column) &&
                              !selection_.groups_by(column) &&
                              (column == 0 || row.cells[column].size() > 2);
    // No table gives one statistic twice running, unless another column tells them apart.
    const bool again = after_summary_ && labels_.size() == 1 && last_label_ == row.cells[column];
    const bool placed = !wording.phrase && !again && (out_of_place || (after_summary_ && !code));
    if (valued && !placed &&
        !equals(row, wording.statistic, wording.statistic == Statistic::sum ? 1 : 2)) {
      if (!spell(row.cell(selection_.value()))) {
        return false;
      }
      throw Error(
          layout_.doubt(row.line, column, row.cell(column), "may label a total or a statistic"));
    }
    remarks_.summaries.add(row.line);
    before_block_ = remarks_.values;
    after_summary_ = true;
    last_label_ = row.cells[column];
    return true;
  }
  if (!spell(row.cell(selection_.value()))) {
    return false;
  }
  if (asked && layout_.names.empty() && !layout_.rows.empty() &&
      row.line == layout_.rows.front().line && starts_with_years(layout_)) {
    throw Error(layout_.doubt(row.line, selection_.value(), row.cell(selection_.value()),
                              "may be a year that names the column"));
  }
  last_doubt_.clear();
  after_summary_ = false;
  if (const auto odd = asked ? odd_cell(row) : std::nullopt) {
    const std::string doubt =
        layout_.doubt(row.line, *odd, row.cell(*odd),
                      "is unlike the cells around it, so the row may be a total or a statistic");
    const bool key = *odd == 0 && !selection_.groups_by(0);
    if (equals(row, Statistic::sum, 3) || (key && (set_apart || (first && !row.cell(0).empty())))) {
      throw Error(doubt);
    }
    last_doubt_ = key || equals(row, Statistic::mean, 3) ? doubt : "";
  }
  return false;
}

void SummaryRows::finish() const {
  if (!last_doubt_.empty()) {
    throw Error(last_doubt_);
  }
}

}  // namespace wasserfit::cli::table
