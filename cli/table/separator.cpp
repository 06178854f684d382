#include "table/head.hpp"
#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

// How well one separator explains the head.
struct Candidate {
  char separator;
  std::size_t rows = 0;  // That it cuts, and that then have a number.
  std::size_t uncut = 0;
  double numbers = 0;   // Their share of the cells in those rows.
  bool header = false;  // Whether there is one of the data's width.
  bool in_first_row = false;
  std::optional<std::uint64_t> too_wide;

  explicit Candidate(const Head& head) : separator(head.separator), too_wide(head.too_wide) {
    // "1, 2" is not cut at its space.
    const auto dangling = [&](const std::string& cell) {
      return separator == ' ' && !cell.empty() && contains_any(",;|", {&cell.back(), 1});
    };
    std::ptrdiff_t cells = 0;
    for (const HeadRow& row : head.rows) {
      if (!row.has(Kind::number) || std::ranges::any_of(row.cells, dangling)) {
        continue;
      }
      if (row.cells.size() == 1 && separator != no_separator) {
        ++uncut;
        continue;
      }
      ++rows;
      numbers += static_cast<double>(std::ranges::count(row.kinds, Kind::number));
      cells += std::ssize(row.cells) - std::ranges::count(row.kinds, Kind::missing);
    }
    numbers /= static_cast<double>(std::max<std::ptrdiff_t>(cells, 1));
    if (const auto above = head.row_above_data()) {
      const HeadRow& names = head.rows[*above];
      header =
          names.cells.size() == head.width ||
          (head.first_data < head.rows.size() && names.filled == head.rows[head.first_data].filled);
    }
    in_first_row = !head.rows.empty() && head.rows.front().cells.size() > 1;
  }

  // It must cut most of the rows that have numbers, unless a header vouches for it.
  bool suits(std::size_t most_rows) const {
    return rows > 0 && ((header && separator != ' ') || (rows > uncut && 2 * rows >= most_rows));
  }

  // Tabs, semicolons and bars are rare within cells, so with a header they are beyond doubt.
  double score() const {
    const bool rare = separator != ',' && separator != ' ';
    return header && rare ? 2 : numbers + (header ? 0.4 : 0);
  }
};

// Lines such as "1,5" or "1 234" are one number or two, and no header has two names.
char settle_whole_lines(const Head& whole, const Candidate& cut, const std::string& file,
                        const TableOptions& options) {
  const auto beyond_first = [](const std::string& name) { return all_digits(name) && name != "1"; };
  if (beyond_first(options.column) || !options.by.empty() || !options.counts.empty() ||
      !options.weights.empty() || !options.others.empty() || !options.upper.empty() ||
      std::ranges::any_of(options.where, &Condition::equal)) {
    return cut.separator;
  }
  if (whole.row_above_data() || options.decimal || cut.uncut > 0) {
    return no_separator;
  }
  if (!options.column.empty() && options.column != "1" && whole.comment) {
    return whole.comment->cell(0) == options.column ? no_separator : cut.separator;
  }
  const HeadRow& first = whole.rows[std::min(whole.first_data, whole.rows.size() - 1)];
  fail(file, first.line,
       shown(first.cell(0)) + " is ambiguous: give --decimal comma (or point) if it is one " +
           "number, or --separator " + (cut.separator == ',' ? "comma" : "space") + " and " +
           options.column_option + " with a position if it is several");
}

}  // namespace

Head choose_separator(Input& input, std::uint64_t lines_before, const TableOptions& options) {
  std::vector<Candidate> candidates;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    candidates.emplace_back(Head(input, lines_before, separator, options));
  }
  Head whole(input, lines_before, no_separator, options);
  const std::size_t whole_rows = Candidate(whole).rows;
  const std::size_t most =
      std::max(whole_rows, std::ranges::max(candidates, {}, &Candidate::rows).rows);

  const Candidate* best = nullptr;
  for (const Candidate& candidate : candidates) {
    whole.too_wide = whole.too_wide ? whole.too_wide : candidate.too_wide;
    if (candidate.suits(most) && (best == nullptr || candidate.score() > best->score())) {
      best = &candidate;
    }
  }
  char separator = no_separator;
  if (most == 0) {
    const auto found = std::ranges::find_if(candidates, &Candidate::in_first_row);
    separator =
        found == candidates.end() || found->separator == ' ' ? no_separator : found->separator;
  } else if (best != nullptr) {
    const bool either = !best->header && whole_rows >= best->rows + best->uncut;
    separator = either ? settle_whole_lines(whole, *best, input.name(), options) : best->separator;
  }
  return separator == no_separator ? std::move(whole)
                                   : Head(input, lines_before, separator, options);
}

}  // namespace wasserfit::cli::table
