#include "table/reader.hpp"

#include <fmt/format.h>

#include <numeric>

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
        sieve_(selection_, remarks_),
        lines_(layout_.lines_above) {}

  TableContents read(const std::function<void(const RowBatch&)>& consume) {
    std::vector<Block> blocks(std::clamp(options_.threads, 1U, most_blocks));
    std::ranges::for_each(blocks, [&](Block& block) { fill(block); });
    for (std::size_t i = 0; !blocks[i].text.empty(); i = (i + 1) % blocks.size()) {
      std::ranges::for_each(batch_, &std::vector<double>::clear);
      batch_lines_.clear();
      groups_.clear();
      lower_.clear();
      upper_.clear();
      std::ranges::for_each(texts_, &std::vector<std::string>::clear);
      take(blocks[i]);
      fill(blocks[i]);
      const std::size_t others = options_.others.size();
      const bool weighted = !options_.counts.empty() || !options_.weights.empty();
      if (!lower_.empty()) {
        bound_exact_values();
      }
      if (!batch_lines_.empty()) {
        consume({batch_[0], lower_, upper_, weighted ? batch_[others + 1] : std::span<double>(),
                 groups_, std::span(batch_).subspan(1, others), texts_, batch_lines_});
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
    block.splitter.reset();
    block.ends.clear();
    block.plain.clear();
    std::vector<char> marks;
    for (const Column& column : selection_.columns) {
      const auto converted = column.type.from_text ? std::optional('.') : std::nullopt;
      if (const auto mark = column.is_text() ? converted : column.numbers.safe_mark()) {
        marks.push_back(*mark);
      }
    }
    if (marks.size() == selection_.columns.size() && options_.upper.empty() &&
        options_.convert_ahead && sieve_.trusts_plain_rows()) {
      const bool worth_a_thread = options_.threads > 1 && block.text.size() > 1 << 16;
      block.ready = std::async(
          worth_a_thread ? std::launch::async | std::launch::deferred : std::launch::deferred,
          [&, marks] { block.convert_plain_rows(marks, selection_, sieve_); });
    }
  }

  void take(Block& block) {
    if (block.ready.valid()) {
      block.ready.get();
    }
    const std::size_t carried = open_row_.size();
    const std::string joined = carried > 0 ? std::exchange(open_row_, "") + block.text : "";
    const std::string& text = carried > 0 ? joined : block.text;
    Splitter& splitter = carried == 0 && block.splitter
                             ? *block.splitter
                             : block.splitter.emplace(text, layout_.separator, 0);
    splitter.seek(0, lines_);
    for (std::size_t i = 0; const Row* row = splitter.next(); lines_ = splitter.lines()) {
      if (const auto start = static_cast<std::size_t>(row->text.data() - text.data());
          row->fault == Fault::open_quote && text.size() - start <= longest_row) {
        open_row_ = text.substr(start);
        return;
      }
      take(*row);
      while (i < block.ends.size() && carried + block.ends[i] < splitter.offset()) {
        ++i;
      }
      if (i == block.ends.size() || carried + block.ends[i] != splitter.offset() ||
          !sieve_.trusts_plain_rows()) {
        continue;
      }
      const std::size_t end = std::min(block.plain.find('\0', i), block.plain.size());
      if (end > i + 1 + tail_lines) {
        const std::size_t count = end - tail_lines - (i + 1);
        add(block.rows, i + 1, i + 1 + count, splitter.lines() + 1);
        const std::uint64_t last_line = splitter.lines() + count;
        for (std::size_t k = i + 1; visit_ && k <= i + count; ++k) {
          if (const Row& plain = *splitter.next(); selection_.wants(plain)) {
            visit(plain, block.rows.numbers[0][k]);
          }
        }
        i += count;
        splitter.seek(carried + block.ends[i], last_line);
      }
    }
  }

  void take(const Row& row) {
    if (!sieve_.is_data(row)) {
      return;
    }
    const bool wanted = selection_.wants(row);
    const auto read = [&](std::size_t i, std::string_view cell, bool needed) {
      Column& column = selection_.columns[i];
      // An unwanted row may show the decimal mark, but a mark such as -99.9 must not.
      const bool telling =
          (i == 0 || needed) && !column.is_text() && !is_missing(cell, options_.missing);
      const double number = telling ? column.numbers.read(cell, row.line) : not_a_number;
      if (!column.convert(cell, number, options_, row_.numbers[i][0]) && needed) {
        fail(layout_.file, row.line, column.complaint(layout_, cell, remarks_.values.count == 0));
      }
      return row_.numbers[i][0];
    };
    const bool bounded = !options_.upper.empty();
    const std::size_t last = selection_.columns.size() - 1;
    const std::string_view cell = row.cell(selection_.value());
    const auto [number, side] =
        options_.censored_cells && !bounded && !is_missing(cell, options_.missing)
            ? split_censored(cell)
            : Censored{cell, 0};
    const double low = read(0, number, wanted);
    const double high =
        bounded ? read(last, row.cell(selection_.columns[last].index), wanted) : low;
    const double value = row_.numbers[0][0] = std::isnan(low) ? high : low;
    for (std::size_t i = 1; i + (bounded ? 1 : 0) <= last; ++i) {
      read(i, row.cell(selection_.columns[i].index), wanted && !std::isnan(value));
    }
    if (!wanted) {
      remarks_.unwanted = true;
      return;
    }
    std::ranges::transform(selection_.by, row_.labels.begin(), [&](auto i) { return row.cell(i); });
    add(row_, 0, 1, row.line);
    if (!std::isnan(value)) {
      remarks_.see_row(row, selection_, groups_.empty() ? 0 : groups_.back());
      for (std::size_t i = 0; i < texts_.size(); ++i) {
        if (const Column& column = selection_.columns[i + 1];
            column.is_text() && !column.type.from_text) {
          texts_[i].emplace_back(std::isnan(row_.numbers[i + 1][0]) ? "" : row.cell(column.index));
        }
      }
      if (bounded || side != 0) {
        remarks_.censored.add(row.line, side != 0 ? 1 : 0);
        bound_exact_values();
        lower_.back() = side < 0 || std::isnan(low) ? -HUGE_VAL : low;
        upper_.back() = side > 0 || std::isnan(high) ? HUGE_VAL : high;
      }
    }
    visit(row, value);
  }

  void bound_exact_values() {
    for (std::size_t i = lower_.size(); i < batch_[0].size(); ++i) {
      lower_.push_back(batch_[0][i]);
      upper_.push_back(batch_[0][i]);
    }
  }

  void visit(const Row& row, double value) const {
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

  // Moves the wanted rows that have a value to the batch, a stretch at a time.
  void add(const Converted& rows, std::size_t begin, std::size_t end, std::uint64_t first_line) {
    const std::size_t held = batch_lines_.size();
    const std::size_t by = selection_.by.size();
    const std::uint64_t above = first_line - begin;
    const auto group = [&](std::size_t i) {
      return group_of({&rows.labels[i * by], by}, above + i);
    };
    for (std::size_t i = begin; i < end; begin = ++i) {
      const double* values = rows.numbers[0].data();
      i = static_cast<std::size_t>(
          std::find_if(values + i, values + end, [](double x) { return std::isnan(x); }) - values);
      batch_lines_.resize(batch_lines_.size() + i - begin);
      std::iota(batch_lines_.end() - static_cast<std::ptrdiff_t>(i - begin), batch_lines_.end(),
                above + begin);
      for (std::size_t row = begin; by > 0 && row < i; ++row) {
        groups_.push_back(group(row));
      }
      for (std::size_t c = 0; c < batch_.size(); ++c) {
        const double* column = rows.numbers[c].data();
        batch_[c].insert(batch_[c].end(), column + begin, column + i);
      }
      if (i < end && (rows.wanted.empty() || rows.wanted[i])) {
        remarks_.missing.add(above + i);
        if (by > 0) {
          const std::uint32_t index = group(i);
          ++index_.groups[index].missing;
        }
      }
    }
    remarks_.see(std::span(batch_[0]).subspan(held), std::span(batch_lines_).subspan(held),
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
    sieve_.finish(report.notes);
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
  Converted row_ = {std::vector(selection_.columns.size(), std::vector<double>(1)),
                    std::vector<std::string_view>(selection_.by.size())};
  std::vector<std::vector<double>> batch_{selection_.columns.size()};
  std::vector<double> lower_, upper_;
  std::vector<std::vector<std::string>> texts_{options_.others.size()};
  std::vector<std::uint64_t> batch_lines_;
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
