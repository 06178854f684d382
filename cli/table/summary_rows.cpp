#include "table/summary_rows.hpp"

#include <map>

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

SummaryRows::SummaryRows(const Table& table, Remarks& remarks) : table_(table), remarks_(remarks) {
  for (std::size_t i = 0; i < table_.width; ++i) {
    if (table.measures(i) || table.selects_by(i)) {
      continue;
    }
    Labels& labels = labels_.emplace_back(Labels{i, table_.holds_numbers_or_dates(i)});
    std::map<std::string_view, std::size_t> counts;
    for (std::size_t r = 0; r < table_.rows.size(); ++r) {
      const std::string_view cell = table_.rows[r].cell(i);
      // A name such as "Max Meadows" has several rows running.
      if (++counts[cell] > 2 && table_.rows[r - 1].cell(i) == cell &&
          table_.rows[r - 2].cell(i) == cell && wording_of(cell).value_or(Wording{}).phrase) {
        labels.ordinary.insert(cell);
      }
    }
    const std::size_t rows = table_.rows.size();
    const bool all_worded =
        std::ranges::all_of(counts, [](auto& cell) { return wording_of(cell.first).has_value(); });
    const bool sparse = 2 * counts[""] >= rows;
    for (const auto& [cell, count] : counts) {
      if (all_worded || (count > 2 && 3 * count > rows) || (cell.empty() && sparse) ||
          (count > 1 && table.groups_by(i))) {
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
    const bool after_value = column > table_.value();
    const bool dated = labels_[0].numeric && !row.cell(labels_[0].column).empty();
    const bool code =
        cell.size() <= 2 && (has_codes[cell.size()] || (dated && after_value && !numeric));
    const bool remark = wording->phrase && after_value;
    // Statistics beside the table have their own numbers.
    if (after_value && !table_.names.empty() && !table_.named(column) &&
        spell(row.cell(column + 1))) {
      continue;
    }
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
                                        table_.kind_of(cell) == Kind::word;
    if (odd && !labels.ordinary.contains(cell)) {
      return labels.column;
    }
  }
  return std::nullopt;
}

[[gnu::flatten]] void SummaryRows::check_plain(const Grid& grid) const {
  for (const Labels& labels : labels_) {
    const unsigned char last_usual = labels.numeric ? '9' : 0xff;
    grid.check(labels.column, [&, last_usual](std::string_view cell, std::size_t i) {
      const bool needs_a_look =
          cell.empty() ? labels.column == 0
                       : static_cast<unsigned char>(cell[0]) > last_usual || wording_of(cell);
      return !needs_a_look || !(find_label(grid.row(i), false) || odd_cell(grid.row(i)));
    });
  }
}

std::optional<SummaryRows::Value> SummaryRows::value_of(std::string_view cell) {
  const auto number = spell(cell);
  if (!number) {
    return std::nullopt;
  }
  const std::size_t decimals =
      cell.size() - 1 - std::min(cell.rfind(number->mark), cell.size() - 1);
  return Value{*number, 0.5 * __builtin_powi(0.1, static_cast<int>(decimals)) +
                            1e-9 * std::abs(number->value)};
}

// Whether a value, to its last digit, is that statistic of all above it or of the last block.
bool SummaryRows::equals(const Value& value, Statistic statistic,
                         std::uint64_t least_values) const {
  const Sum& all = remarks_.values;
  const Sum block = {all.count - before_block_.count, all.total - before_block_.total};
  return statistic != Statistic::other &&
         std::ranges::any_of(std::array{all, block}, [&](const Sum& sum) {
           const double expected =
               sum.total / (statistic == Statistic::mean ? static_cast<double>(sum.count) : 1);
           const bool thousands = value.form == Form::doubtful &&
                                  std::abs(expected / 1000 - value.value) <= value.slack;
           return sum.count >= least_values &&
                  (std::abs(expected - value.value) <= value.slack || thousands);
         });
}

// In the last rows, a label that is not known may still be that of a statistic.
void SummaryRows::doubt_unknown_label(const Row& row, const Value& value, bool set_apart) {
  const bool labelled = !labels_.empty();
  const bool apart = set_apart && remarks_.blank.count < 2 && remarks_.values.count > 3;
  const bool sum = remarks_.low() >= 0 && equals(value, Statistic::sum, 5);
  // About how often a value of data would match as well.
  const double chance =
      2 * value.slack / (sum ? 10 * value.value : remarks_.high() - remarks_.low());
  const bool matches = chance < (labelled || apart ? 0.02 : 0.001) && value.value != 0 &&
                       (sum || equals(value, Statistic::mean, 4));
  if (!matches && !(apart && labelled)) {
    return;
  }
  const std::size_t column = labelled ? labels_[0].column : table_.value();
  const std::string_view cell = row.cell(column);
  // "Gauge 12" is like a "Gauge 3" above it.
  const auto stem = [](std::string_view text) {
    return text.substr(0, text.find_first_of(" 0123456789"));
  };
  const auto alike = [&](const HeadRow& other) {
    return other.line < row.line ? stem(other.cell(column)) == stem(cell)
                                 : other.line > row.line && other.cell(column) == cell;
  };
  if (labelled &&
      (labels_[0].numeric ? table_.kind_of(cell) <= table_.kinds[column]
                          : table_.groups_by(column) || std::ranges::any_of(table_.rows, alike))) {
    return;
  }
  const char* why = !matches ? "starts a few rows that stand apart at the end, as statistics do"
                    : sum    ? "is in a row that has the sum of the values above"
                             : "is in a row that has the mean of the values above";
  doubts_.push_back({row.line, rows_ + (remarks_.values.count - 1) / 2,
                     table_.doubt(row.line, column, cell, why),
                     !apart && (chance > 0.001 || !(labelled || sum))});
}

bool SummaryRows::passes_over(const Row& row, bool after_blank) {
  const std::string_view cell = row.cell(table_.value());
  const std::optional<Value> value = value_of(split_censored(cell).number);
  const bool set_apart = after_blank || after_summary_;
  const bool asked = table_.wants(row) && !table_.keeps(row);
  if (const auto label = asked ? find_label(row, set_apart) : std::nullopt) {
    const auto& [column, wording, code] = *label;
    const bool out_of_place = table_.holds_numbers_or_dates(column) && !table_.groups_by(column) &&
                              (column == 0 || row.cells[column].size() > 2);
    // No table gives one statistic twice running, unless another column tells them apart.
    const bool again = after_summary_ && labels_.size() == 1 && last_label_ == row.cells[column];
    const bool placed = !wording.phrase && !again && (out_of_place || (after_summary_ && !code));
    const bool borne_out =
        value && equals(*value, wording.statistic, wording.statistic == Statistic::sum ? 1 : 2);
    if (!placed && !borne_out && !table_.is_missing(cell)) {
      if (!value) {
        return false;
      }
      throw Error(
          table_.doubt(row.line, column, row.cell(column), "may label a total or a statistic"));
    }
    if (borne_out) {
      doubts_.clear();
    }
    remarks_.summaries.add(row.line);
    before_block_ = remarks_.values;
    after_summary_ = true;
    last_label_ = row.cells[column];
    return true;
  }
  if (!value) {
    return false;
  }
  after_summary_ = false;
  ++rows_;
  std::erase_if(doubts_, [&](const Doubt& doubt) {
    return doubt.last_row < rows_ || doubt.line + tail_lines <= row.line;
  });
  if (!asked) {
    return false;
  }
  if (table_.names.empty() && !table_.rows.empty() && row.line == table_.rows.front().line &&
      starts_with_years(table_)) {
    throw Error(
        table_.doubt(row.line, table_.value(), cell, "may be a year that names the column"));
  }
  if (const auto odd = odd_cell(row)) {
    const std::string doubt =
        table_.doubt(row.line, *odd, row.cell(*odd),
                     "is unlike the cells around it, so the row may be a total or a statistic");
    const bool key = *odd == 0 && !table_.groups_by(0);
    const bool first = remarks_.values.count + remarks_.missing.count == 0;
    if (equals(*value, Statistic::sum, 3) ||
        (key && (set_apart || (first && !row.cell(0).empty())))) {
      throw Error(doubt);
    }
    if (key || equals(*value, Statistic::mean, 3)) {
      doubts_.push_back({row.line, rows_, doubt});
    }
  }
  doubt_unknown_label(row, *value, set_apart);
  return false;
}

void SummaryRows::finish(std::uint64_t last_line, std::vector<std::string>& notes) const {
  for (const Doubt& doubt : doubts_) {
    if (doubt.line + tail_lines > last_line) {
      notes.push_back(doubt.may_be_chance ? doubt.message : throw Error(doubt.message));
    }
  }
}

}  // namespace wasserfit::cli::table
