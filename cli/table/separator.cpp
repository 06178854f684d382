#include "table/head.hpp"

namespace wasserfit::cli::table {
namespace {

// How well one separator explains the head.
struct Candidate : Head {
  std::size_t cut = 0;  // The rows that it cuts, and that then have a number.
  std::size_t uncut = 0;
  double numbers = 0;   // Their share of the cells in those rows.
  bool header = false;  // Whether there is one of the data's width.

  explicit Candidate(Head head) : Head(std::move(head)) {
    // "1, 2" is not cut at its space.
    const auto dangling = [&](const std::string& cell) {
      return separator == ' ' && !cell.empty() && contains_any(",;|", {&cell.back(), 1});
    };
    std::ptrdiff_t cells = 0;
    for (const HeadRow& row : rows) {
      if (!row.has(Kind::number) || std::ranges::any_of(row.cells, dangling)) {
        continue;
      }
      if (row.cells.size() == 1 && separator != no_separator) {
        ++uncut;
        continue;
      }
      ++cut;
      numbers += static_cast<double>(std::ranges::count(row.kinds, Kind::number));
      cells += std::ssize(row.cells) - std::ranges::count(row.kinds, Kind::missing);
    }
    numbers /= static_cast<double>(std::max<std::ptrdiff_t>(cells, 1));
    if (const auto above = row_above_data()) {
      header = rows[*above].cells.size() == width ||
               (first_data < rows.size() && rows[*above].filled == rows[first_data].filled);
    }
  }

  // Negative unless it cuts most of the rows that have numbers, or a header vouches for it. Tabs,
  // semicolons and bars are rare within cells, so with a header they are beyond doubt.
  double score(std::size_t most) const {
    const bool suits =
        cut > 0 && ((header && separator != ' ') || (cut > uncut && 2 * cut >= most));
    const bool rare = separator != ',' && separator != ' ';
    return !suits ? -1 : header && rare ? 2 : numbers + (header ? 0.4 : 0);
  }
};

// Lines such as "1,5" or "1 234" are one number or two, and no header has two names.
bool has_one_column(const Head& whole, const Candidate& best) {
  const TableOptions& options = whole.options;
  if ((all_digits(options.column) && options.column != "1") || !options.by.empty() ||
      !options.counts.empty() || !options.weights.empty() || !options.others.empty() ||
      !options.upper.empty() || std::ranges::any_of(options.where, &Condition::equal)) {
    return false;
  }
  if (whole.row_above_data() || options.decimal || best.uncut > 0) {
    return true;
  }
  if (!options.column.empty() && options.column != "1" && whole.comment) {
    return whole.comment->cell(0) == options.column;
  }
  const HeadRow& first = whole.rows[std::min(whole.first_data, whole.rows.size() - 1)];
  whole.fail(first.line,
             "{} is ambiguous: give --decimal comma (or point) if it is one number, or --separator "
             "{} and {} with a position if it is several",
             shown(first.cell(0)), best.separator == ',' ? "comma" : "space",
             options.column_option);
}

}  // namespace

Head choose_separator(Input& input, std::uint64_t lines_before, const TableOptions& options) {
  Candidate whole(Head(input, lines_before, no_separator, options));
  std::size_t most = whole.cut;
  std::vector<Candidate> candidates;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    const auto& added = candidates.emplace_back(Head(input, lines_before, separator, options));
    most = std::max(most, added.cut);
    whole.too_wide = whole.too_wide ? whole.too_wide : added.too_wide;
  }
  if (most == 0) {
    const auto found = std::ranges::find_if(candidates, [](const Head& head) {
      return !head.rows.empty() && head.rows[0].cells.size() > 1 && head.separator != ' ';
    });
    return std::move(found == candidates.end() ? whole : *found);
  }
  auto& best =
      *std::ranges::max_element(candidates, {}, [&](auto& one) { return one.score(most); });
  const bool either = !best.header && whole.cut >= best.cut + best.uncut;
  return std::move(best.score(most) < 0 || (either && has_one_column(whole, best)) ? whole : best);
}

}  // namespace wasserfit::cli::table
