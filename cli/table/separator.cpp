#include "table/separator.hpp"

#include <algorithm>
#include <utility>

#include "table/splitter.hpp"
#include "table/text.hpp"

namespace wasserfit::cli::table {
namespace {

std::optional<char> declared_separator(Lines& lines) {
  std::string_view line = lines.preview(16).next().value_or("");
  if (line.size() == 7 && line.starts_with('"') && line.ends_with('"')) {
    line = line.substr(1, 5);
  }
  if (line.size() != 5 || !equal_in_any_case(line.substr(0, 4), "sep=") ||
      !contains_any(line.substr(4), ",;|:\t ")) {
    return std::nullopt;
  }
  const char separator = line.back();
  lines.next();
  return separator;
}

// How well one separator explains the head.
struct Candidate {
  char separator;
  std::size_t rows = 0;  // That it cuts, and that then have a number.
  std::size_t uncut = 0;
  double numbers = 0;   // Their share of the cells in those rows.
  bool header = false;  // Whether there is one of the data's width.
  bool in_first_row = false;

  explicit Candidate(const Head& head) : separator(head.separator) {
    // "1, 2" is not cut at its space.
    const auto dangling = [&](const std::string& cell) {
      return separator == ' ' && !cell.empty() && contains_any(",;|", {&cell.back(), 1});
    };
    std::size_t cells = 0;
    for (const HeadRow& row : head.rows) {
      if (row.count(Kind::number) == 0 || std::ranges::any_of(row.cells, dangling)) {
        continue;
      }
      if (row.cells.size() == 1 && separator != no_separator) {
        ++uncut;
        continue;
      }
      ++rows;
      numbers += static_cast<double>(row.count(Kind::number));
      cells += row.cells.size() - row.count(Kind::missing);
    }
    numbers /= static_cast<double>(std::max<std::size_t>(cells, 1));
    if (const auto above = head.row_above_data()) {
      const HeadRow& names = head.rows[*above];
      header = names.cells.size() == head.width ||
               (head.first_data < head.rows.size() &&
                names.filled() == head.rows[head.first_data].filled());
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
      !options.weights.empty() || !options.where.empty()) {
    return cut.separator;
  }
  if (whole.row_above_data() || options.decimal || cut.uncut > 0) {
    return no_separator;
  }
  if (!options.column.empty() && options.column != "1" && whole.comment) {
    return whole.comment->cells.front() == options.column ? no_separator : cut.separator;
  }
  const HeadRow& first = whole.rows[whole.first_data];
  fail(file, first.line,
       shown(first.cells.front()) + " is ambiguous: give --decimal comma (or point) if it is one " +
           "number, or --separator " + (cut.separator == ',' ? "comma" : "space") + " and " +
           options.column_option + " with a position if it is several");
}

}  // namespace

Head choose_separator(Lines& lines, const TableOptions& options) {
  const auto declared = declared_separator(lines);
  if (options.separator || declared) {
    return Head(lines, options.separator ? *options.separator : *declared, options);
  }
  std::vector<Candidate> candidates;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    candidates.emplace_back(Head(lines, separator, options));
  }
  Head whole(lines, no_separator, options);
  const std::size_t whole_rows = Candidate(whole).rows;
  const std::size_t most =
      std::max(whole_rows, std::ranges::max(candidates, {}, &Candidate::rows).rows);

  const Candidate* best = nullptr;
  for (const Candidate& candidate : candidates) {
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
    separator = either ? settle_whole_lines(whole, *best, lines.file(), options) : best->separator;
  }
  return separator == no_separator ? std::move(whole) : Head(lines, separator, options);
}

}  // namespace wasserfit::cli::table
