#include "table/reader.hpp"

#include <fmt/core.h>

#include "table/block.hpp"
#include "table/text.hpp"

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

class Reader {
 public:
  Reader(Input& input, const TableOptions& options, std::function<void(const WrittenRow&)> visit)
      : input_(input),
        options_(options),
        visit_(std::move(visit)),
        layout_(read_layout(input, options)),
        selection_(layout_, options),
        sieve_(layout_, selection_, options, remarks_),
        lines_(layout_.lines_above) {}

  TableContents read(const std::function<void(const RowBatch&)>& consume) {
    std::vector<Block> blocks(std::clamp(options_.threads, 1U, most_blocks));
    std::ranges::for_each(blocks, [&](Block& block) { fill(block); });
    for (std::size_t i = 0; !blocks[i].text.empty(); i = (i + 1) % blocks.size()) {
      batch_.resize(selection_, 0);
      groups_.clear();
      take(blocks[i]);
      fill(blocks[i]);
      const std::span numbers = batch_.numbers;
      const std::size_t others = options_.others.size();
      if (!batch_.lines.empty()) {
        consume({numbers[0], numbers.size() > others + 1 ? numbers.back() : std::span<double>(),
                 groups_, numbers.subspan(1, others), batch_.lines});
      }
    }
    return {finish(), std::move(index_.groups)};
  }

 private:
  static constexpr unsigned most_blocks = 6;  // More would wait for this thread.

  // The first blocks are small, since they show the decimal marks that the later ones need.
  void fill(Block& block) {
    block.text = peek_lines(input_, std::clamp<std::uint64_t>(input_.bytes_read(), 256, 1 << 20));
    input_.skip(block.text.size());
    block.runs.clear();
    std::vector<char> marks;
    for (const Column& column : selection_.columns) {
      if (const auto mark = column.numbers.safe_mark()) {
        marks.push_back(*mark);
      }
    }
    if (marks.size() == selection_.columns.size() && !visit_ && sieve_.trusts_plain_rows()) {
      const bool worth_a_thread = options_.threads > 1 && block.text.size() > 1 << 16;
      block.ready = std::async(
          worth_a_thread ? std::launch::async | std::launch::deferred : std::launch::deferred,
          [&, marks] {
            block.convert_plain_rows(marks, layout_.separator, selection_, sieve_, options_);
          });
    }
  }

  void take(Block& block) {
    if (block.ready.valid()) {
      block.ready.get();
    }
    const std::size_t carried = open_row_.size();
    const std::string joined = carried > 0 ? std::exchange(open_row_, "") + block.text : "";
    const std::string_view text = carried > 0 ? joined : block.text;
    Splitter splitter(text, layout_.separator, lines_);
    for (auto run = block.runs.begin(); const Row* row = splitter.next();) {
      if (const auto rest = text.substr(static_cast<std::size_t>(row->text.data() - text.data()));
          row->fault == Fault::open_quote && rest.size() <= longest_row) {
        open_row_ = rest;
        return;
      }
      take(*row);
      while (run != block.runs.end() && carried + run->begin.offset < splitter.offset()) {
        ++run;
      }
      if (run != block.runs.end() && carried + run->begin.offset == splitter.offset() &&
          sieve_.trusts_plain_rows()) {
        const std::uint64_t above = splitter.lines() - run->begin.lines;
        add(block.rows, run->begin.converted, run->end.converted, above);
        splitter.seek(carried + run->end.offset, above + run->end.lines);
      }
      lines_ = splitter.lines();
    }
  }

  void take(const Row& row) {
    if (!sieve_.is_data(row)) {
      return;
    }
    const bool wanted = selection_.wants(row);
    row_.resize(selection_, 1);
    double value = not_a_number;
    for (std::size_t i = 0; i < selection_.columns.size(); ++i) {
      Column& column = selection_.columns[i];
      const std::string_view cell = row.cell(column.index);
      const bool needed = wanted && (i == 0 || !std::isnan(value));
      // An unwanted row may show the decimal mark, but a mark such as -99.9 must not.
      const bool telling = (i == 0 || needed) && !is_missing(cell, options_.missing);
      const double number = telling ? column.numbers.read(cell, row.line) : not_a_number;
      if (!column.convert(cell, number, column.numbers.mark(), options_, row_.numbers[i][0]) &&
          needed) {
        fail(layout_.file, row.line, column.complaint(layout_, cell, remarks_.values.count == 0));
      }
      value = row_.numbers[0][0];
    }
    if (!wanted) {
      remarks_.unwanted = true;
      return;
    }
    row_.place(0, row, selection_);
    add(row_, 0, 1, 0);
    if (!std::isnan(value)) {
      remarks_.see_row(row, selection_, groups_.empty() ? 0 : groups_.back());
    }
    if (visit_) {
      visit_({layout_, row, selection_.value(), value, selection_.columns[0].numbers.mark()});
    }
  }

  std::uint32_t group_of(std::span<const std::string_view> labels, std::uint64_t line) {
    if (std::ranges::any_of(labels, &std::string_view::empty)) {
      remarks_.unlabelled.add(line);
    }
    if (labels.size() == 1) {
      return index_.find(labels[0], layout_.file, line);
    }
    label_.clear();
    for (const std::string_view label : labels) {
      append_cell(label_, label, ',');
      label_ += ',';
    }
    label_.pop_back();
    return index_.find(label_, layout_.file, line);
  }

  // Moves the rows that have a value to the batch, a stretch between missing ones at a time.
  void add(const Converted& rows, std::size_t begin, std::size_t end, std::uint64_t lines_above) {
    const std::size_t held = batch_.lines.size();
    const std::size_t by = selection_.by.size();
    for (std::size_t i = begin; i < end; begin = ++i) {
      for (; i < end && !std::isnan(rows.numbers[0][i]); ++i) {
        batch_.lines.push_back(lines_above + rows.lines[i]);
        if (by > 0) {
          groups_.push_back(group_of({&rows.labels[i * by], by}, batch_.lines.back()));
        }
      }
      for (std::size_t c = 0; c < rows.numbers.size(); ++c) {
        const double* column = rows.numbers[c].data();
        batch_.numbers[c].insert(batch_.numbers[c].end(), column + begin, column + i);
      }
      if (i < end) {
        remarks_.missing.add(lines_above + rows.lines[i]);
      }
      if (i < end && by > 0) {
        const std::uint32_t group =
            group_of({&rows.labels[i * by], by}, lines_above + rows.lines[i]);
        ++index_.groups[group].missing;
      }
    }
    remarks_.see(std::span(batch_.numbers[0]).subspan(held), std::span(batch_.lines).subspan(held),
                 std::span(groups_).subspan(by > 0 ? held : 0));
  }

  TableReport finish() {
    const std::string& file = layout_.file;
    TableReport report = {layout_.name(selection_.value()), remarks_.missing.count, layout_.notes};
    if (!open_row_.empty()) {
      fail(file, lines_ + 1, describe(Fault::open_quote));
    }
    if (remarks_.values.count + report.missing == 0 && remarks_.unwanted) {
      throw Error(fmt::format(
          "{}: none of its {} meets --where, which compares text exactly, leading zeros included",
          file, counted(lines_ - layout_.lines_above, "row")));
    }
    sieve_.finish();
    if (remarks_.values.count == 0) {
      throw Error(fmt::format("{}: {} has no values{}", file, shown(report.column),
                              report.missing > 0 ? "; all its cells are missing" : ""));
    }
    for (const Column& column : selection_.columns) {
      column.numbers.finish(report.notes);
    }
    if (layout_.separator == no_separator && !options_.decimal &&
        selection_.columns[0].numbers.mark() == ',') {
      if (contains_any(report.column, ",") && !contains_any(report.column, " ")) {
        throw Error(fmt::format(
            "{}: the header {} may be two columns within one pair of quotes; remove the "
            "quotes, or give --decimal comma if it is one",
            file, shown(report.column)));
      }
      report.notes.push_back(file + ": read as one column with decimal commas; if the commas " +
                             "separate columns, give --separator comma");
    }
    remarks_.write(layout_, selection_.value(), report.notes);
    return report;
  }

  Input& input_;
  const TableOptions& options_;
  std::function<void(const WrittenRow&)> visit_;
  const Layout layout_;
  Selection selection_;
  Remarks remarks_;
  Sieve sieve_;
  GroupIndex index_;
  std::uint64_t lines_;
  std::string open_row_;  // The start of a row whose quotes reach into the next block.
  Converted row_, batch_;
  std::vector<std::uint32_t> groups_;
  std::string label_;
};

}  // namespace
}  // namespace table

TableContents read_table(Input& input, const TableOptions& options,
                         const std::function<void(const RowBatch&)>& consume,
                         const std::function<void(const WrittenRow&)>& visit) {
  return table::Reader(input, options, visit).read(consume);
}

}  // namespace wasserfit::cli
