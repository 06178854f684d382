#include "table/reader.hpp"

#include <numeric>

#include "table/block.hpp"

namespace wasserfit::cli {
namespace table {
namespace {

// Finds groups by label. An open table of indices holds each label once, where a map of strings
// would triple the memory of a million groups.
class GroupIndex {
 public:
  std::vector<Group> groups;

  // Adds the group if it is new.
  std::uint32_t find(std::string_view label, const std::string& file, std::uint64_t line) {
    if (const std::uint32_t index = slot(label); index != vacant) {
      return index;
    }
    label_bytes_ += label.size();
    if (groups.size() == 10'000'000 || label_bytes_ > std::size_t{256} << 20) {
      fail(file, line,
           "past the limit of 10 million groups or 256 MiB of labels; check --by, or split the "
           "file");
    }
    const auto added = static_cast<std::uint32_t>(groups.size());
    groups.push_back({std::string(label)});
    const bool crowded = 2 * groups.size() > slots_.size();
    if (crowded) {
      slots_.assign(2 * slots_.size(), vacant);
    }
    for (std::uint32_t i = crowded ? 0 : added; i <= added; ++i) {
      slot(groups[i].label) = i;
    }
    return added;
  }

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};

  std::uint32_t& slot(std::string_view label) {
    for (std::size_t i = std::hash<std::string_view>()(label);; ++i) {
      std::uint32_t& index = slots_[i & (slots_.size() - 1)];
      if (index == vacant || groups[index].label == label) {
        return index;
      }
    }
  }

  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(1024, vacant);
  std::size_t label_bytes_ = 0;
};

// What a `RowBatch` shows.
struct Batch {
  std::vector<std::vector<double>> numbers;
  std::vector<std::vector<std::string>> texts;
  std::vector<double> lower = {}, upper = {};
  std::vector<std::uint64_t> lines = {};
  std::vector<std::uint32_t> groups = {};

  void bound_exact_values() {
    for (std::size_t i = lower.size(); i < lines.size(); ++i) {
      lower.push_back(numbers[0][i]);
      upper.push_back(numbers[0][i]);
    }
  }
};

class Reader {
 public:
  Reader(Input& input, const TableOptions& options, RowVisitor visit)
      : input_(input), options_(options), visit_(std::move(visit)) {}

  TableContents read(const std::function<void(const RowBatch&)>& consume) {
    const std::size_t others = options_.others.size();
    const bool weighted = !options_.counts.empty() || !options_.weights.empty();
    const Batch no_rows = {decltype(Batch::numbers)(table_.columns.size()),
                           decltype(Batch::texts)(others)};
    std::vector<Block> blocks(std::clamp(options_.threads, 1U, most_blocks));
    std::ranges::for_each(blocks, [&](Block& block) { fill(block); });
    for (std::size_t i = 0; !blocks[i].text.empty(); i = (i + 1) % blocks.size()) {
      batch_ = no_rows;
      take(blocks[i]);
      fill(blocks[i]);
      const auto& [numbers, texts, lower, upper, lines, groups] = batch_;
      if (!lower.empty()) {
        batch_.bound_exact_values();
      }
      if (!lines.empty()) {
        consume({numbers[0], lower, upper,
                 weighted ? numbers[others + 1] : std::span<const double>(), groups,
                 std::span(numbers).subspan(1, others), texts, lines});
      }
    }
    return {finish(), std::move(index_.groups)};
  }

 private:
  static constexpr unsigned most_blocks = 6;  // More would wait for this thread.

  // The first blocks are small, since they show the decimal marks that the later ones need.
  void fill(Block& block) {
    const auto bytes = std::clamp<std::uint64_t>(input_.bytes_read(), 256, 1 << 20);
    input_.take(peek_lines(input_, bytes).size(), block.text);
    block.ends.clear();
    block.plain.clear();
    if (options_.convert_ahead && options_.upper.empty() && block.text.size() <= longest_row &&
        sieve_.trusts_plain_rows()) {
      const bool worth_a_thread = options_.threads > 1 && block.text.size() > 1 << 16;
      block.ready = std::async(
          worth_a_thread ? std::launch::async | std::launch::deferred : std::launch::deferred,
          [&, columns = table_.columns] { block.convert_plain_rows(table_, columns, sieve_); });
    }
  }

  void take(Block& block) {
    if (block.ready.valid()) {
      block.ready.get();
    }
    if (!open_row_.empty()) {
      block.text.insert(0, std::exchange(open_row_, ""));
      block.plain.clear();
    }
    Splitter splitter(block.text, table_.separator, lines_);
    for (std::size_t i = 0; const Row* row = splitter.next(); ++i, lines_ = splitter.lines) {
      if (const std::string_view rest(std::to_address(row->text.begin()),
                                      std::to_address(block.text.cend()));
          row->fault == Fault::open_quote && rest.size() <= longest_row) {
        open_row_ = rest;
        return;
      }
      take(*row);
      const std::size_t end = std::min(block.plain.find('\0', i), block.plain.size());
      if (end > i + 1 + tail_lines && sieve_.trusts_plain_rows()) {
        const std::size_t last = end - tail_lines - 1;
        const std::uint64_t above = splitter.lines - i;
        add(block.rows, i + 1, last + 1, above);
        while (visit_ && i < last) {
          visit(*splitter.next(), block.rows.numbers[0][++i]);
        }
        i = last;
        splitter.offset = block.ends[last];
        splitter.lines = above + last;
      }
    }
  }

  void take(const Row& row) {
    if (!sieve_.is_data(row)) {
      return;
    }
    const bool wanted = table_.wants(row);
    const auto read = [&](std::size_t i, std::string_view cell, bool needed) {
      Column& column = table_.columns[i];
      // An unwanted row may show the decimal mark, but a mark such as -99.9 must not.
      const bool telling = (i == 0 || needed) && !column.is_text() && !table_.is_missing(cell);
      const double number = telling ? column.number_in(cell, row.line) : not_a_number;
      if (!column.convert(cell, number, row_.numbers[i][0]) && needed) {
        fail(table_.file, row.line, column.complaint(cell, remarks_.values.count == 0));
      }
      return row_.numbers[i][0];
    };
    const bool bounded = !options_.upper.empty();
    const std::size_t last = table_.columns.size() - 1;
    const std::string_view cell = row.cell(table_.value());
    const bool may_be_censored = options_.censored_cells && !bounded && !table_.is_missing(cell);
    const auto [number, side] = may_be_censored ? split_censored(cell) : Censored{cell, 0};
    const double low = read(0, number, wanted);
    const double high = bounded ? read(last, row.cell(table_.columns[last].index), wanted) : low;
    const double value = row_.numbers[0][0] = std::isnan(low) ? high : low;
    for (std::size_t i = 1; i + (bounded ? 1 : 0) <= last; ++i) {
      read(i, row.cell(table_.columns[i].index), wanted && !std::isnan(value));
    }
    if (!wanted) {
      remarks_.unwanted = true;
      return;
    }
    table_.copy_labels(row, row_.labels.data());
    add(row_, 0, 1, row.line);
    visit(row, value);
    if (std::isnan(value)) {
      return;
    }
    remarks_.see_row(row, batch_.groups.empty() ? 0 : batch_.groups.back());
    for (std::size_t i = 1; i <= batch_.texts.size(); ++i) {
      if (const Column& column = table_.columns[i]; column.is_text() && !column.type.from_text) {
        batch_.texts[i - 1].emplace_back(std::isnan(row_.numbers[i][0]) ? ""
                                                                        : row.cell(column.index));
      }
    }
    if (bounded || side != 0) {
      remarks_.censored.add(row.line, side != 0 ? 1 : 0);
      batch_.bound_exact_values();
      batch_.lower.back() = side < 0 || std::isnan(low) ? -HUGE_VAL : low;
      batch_.upper.back() = side > 0 || std::isnan(high) ? HUGE_VAL : high;
    }
  }

  void visit(const Row& row, double value) const {
    if (visit_ && value != Converted::unwanted) {
      visit_(table_, row, value);
    }
  }

  std::uint32_t group_of(std::span<const std::string_view> labels, std::uint64_t line) {
    if (std::ranges::any_of(labels, &std::string_view::empty)) {
      remarks_.unlabelled.add(line);
    }
    if (labels.size() == 1) {
      return index_.find(labels[0], table_.file, line);
    }
    label_.clear();
    for (const std::string_view label : labels) {
      append_cell(label_, label, ',');
      label_ += ',';
    }
    label_.pop_back();
    return index_.find(label_, table_.file, line);
  }

  // Moves the wanted rows that have a value to the batch, a stretch at a time. Row i is on line
  // `above` + i.
  void add(const Converted& rows, std::size_t begin, std::size_t end, std::uint64_t above) {
    const std::size_t held = batch_.lines.size();
    const std::size_t by = table_.by.size();
    const auto group = [&](std::size_t i) {
      return group_of({&rows.labels[i * by], by}, above + i);
    };
    const double* values = rows.numbers[0].data();
    for (std::size_t i = begin; i < end; begin = ++i) {
      for (; i < end && values[i] < Converted::unwanted; ++i) {
        batch_.lines.push_back(above + i);
        if (by > 0) {
          batch_.groups.push_back(group(i));
        }
      }
      for (std::size_t c = 0; c < batch_.numbers.size(); ++c) {
        const double* column = rows.numbers[c].data();
        batch_.numbers[c].insert(batch_.numbers[c].end(), column + begin, column + i);
      }
      if (i < end && std::isnan(values[i])) {
        remarks_.missing.add(above + i);
        if (by > 0) {
          const std::uint32_t index = group(i);
          ++index_.groups[index].missing;
        }
      }
    }
    remarks_.see(std::span(batch_.numbers[0]).subspan(held), std::span(batch_.lines).subspan(held),
                 std::span(batch_.groups).subspan(by > 0 ? held : 0));
  }

  TableReport finish() {
    const std::string& file = table_.file;
    TableReport report = {table_.name(table_.value()), remarks_.missing.count, table_.notes};
    if (!open_row_.empty()) {
      fail(file, lines_ + 1, describe(Fault::open_quote));
    }
    if (remarks_.values.count + report.missing == 0 && remarks_.unwanted) {
      throw Error(fmt::format(
          "{}: none of its {} meets --where, which compares text exactly, leading zeros included",
          file, counted(lines_ - table_.lines_above, "row")));
    }
    sieve_.finish(report.notes);
    if (remarks_.values.count == 0) {
      throw Error(fmt::format("{}: {} has no values{}", file, shown(report.column),
                              report.missing > 0 ? "; all its cells are missing" : ""));
    }
    for (const Column& column : table_.columns) {
      column.finish(report.notes);
    }
    if (table_.separator == no_separator && !options_.decimal && table_.columns[0].mark() == ',') {
      if (contains_any(report.column, ",") && !contains_any(report.column, " ")) {
        throw Error(fmt::format(
            "{}: the header {} may be two columns within one pair of quotes; remove the "
            "quotes, or give --decimal comma if it is one",
            file, shown(report.column)));
      }
      report.notes.push_back(file + ": read as one column with decimal commas; if the commas " +
                             "separate columns, give --separator comma");
    }
    remarks_.write(report.notes);
    for (std::size_t i = 0; i < table_.names.size(); ++i) {
      if (!table_.reads(i) && !table_.groups_by(i) &&
          std::ranges::count(table_.where, i, &Test::index) == 0) {
        auto& cells = report.unread.emplace_back(UnreadColumn{table_.names[i]}).first_cells;
        for (const HeadRow& row : table_.rows) {
          if (row.has(Kind::number) && i < row.cells.size()) {
            cells.push_back(row.cells[i]);
          }
        }
      }
    }
    return report;
  }

  Input& input_;
  const TableOptions& options_;
  RowVisitor visit_;
  Table table_{input_, options_};
  Remarks remarks_{table_};
  Sieve sieve_{table_, remarks_};
  GroupIndex index_;
  std::uint64_t lines_ = table_.lines_above;
  std::string open_row_;  // The start of a row whose quotes reach into the next block.
  Converted row_ = {std::vector(table_.columns.size(), std::vector<double>(1)),
                    std::vector<std::string_view>(table_.by.size())};
  Batch batch_;
  std::string label_;
};

}  // namespace
}  // namespace table

TableContents read_table(Input& input, const TableOptions& options,
                         const std::function<void(const RowBatch&)>& consume,
                         const RowVisitor& visit) {
  return table::Reader(input, options, visit).read(consume);
}

}  // namespace wasserfit::cli
