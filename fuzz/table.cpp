// The first three bytes choose the options, and the rest is the table. "000" sets none.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "check.hpp"
#include "table/copy.hpp"
#include "table/reader.hpp"
#include "wasserfit/error.hpp"

namespace {

using namespace wasserfit::cli;
using wasserfit::fuzz::check;

TableOptions options_from(const std::uint8_t* bytes) {
  auto bits = static_cast<unsigned>(bytes[0] | bytes[1] << 8 | bytes[2] << 16) ^ 0x303030;
  const auto pick = [&](const auto&... choices) {
    const std::array all = {choices...};
    auto choice = all[bits % all.size()];
    bits /= static_cast<unsigned>(all.size());
    return choice;
  };
  const auto name = [&] { return std::string(pick(+"", +"x", +"1", +"2")); };
  using Mark = std::optional<char>;
  using Count = std::optional<std::uint64_t>;
  TableOptions options;
  options.column = name();
  options.by = pick(+"", +"x", +"1", +"2,1");
  options.counts = name();
  options.weights = name();
  options.separator = pick(Mark(), Mark(','), Mark(';'), Mark('\t'), Mark(' '));
  options.decimal = pick(Mark(), Mark('.'), Mark(','));
  options.skip = pick(Count(), Count(0), Count(2));
  if (pick(false, true)) {
    options.missing = {"-99", "?"};
  }
  if (pick(false, true)) {
    options.where = {{"1", "a", pick(false, true)}};
  }
  if (pick(false, true)) {
    options.keep = {{"1", "Total"}};
  }
  options.censored_cells = pick(false, true);
  options.upper = pick(+"", +"y", +"2");
  if (const std::string other = pick(+"", +"y", +"1"); !other.empty()) {
    options.others = {
        {other, "--other", pick(flag_type(), CellType{.holds = CellType::Holds::either})}};
  }
  return options;
}

struct Outcome {
  /// Empty if the table is refused.
  std::optional<std::vector<double>> values;
  /// All else that the reader hands over.
  std::string rest;

  bool operator==(const Outcome&) const = default;
};

void check_batch(const RowBatch& batch, const TableOptions& options) {
  const std::size_t size = batch.values.size();
  const bool weighted = !options.counts.empty() || !options.weights.empty();
  check(size > 0 && batch.lines.size() == size && batch.weights.size() == (weighted ? size : 0) &&
            batch.groups.size() == (options.by.empty() ? 0 : size) &&
            batch.lower.size() == batch.upper.size() &&
            (batch.lower.size() == size || (batch.lower.empty() && options.upper.empty())),
        "the columns of a batch are of one length");
  for (std::size_t i = 0; i < options.others.size(); ++i) {
    check(
        batch.others[i].size() == size && (batch.texts[i].empty() || batch.texts[i].size() == size),
        "so are the further columns");
  }
  check(std::ranges::all_of(batch.values, [](double x) { return std::isfinite(x); }) &&
            std::ranges::all_of(batch.weights, [](double w) { return w >= 0; }),
        "values are finite and weights not negative");
}

Outcome outcome_of(const std::string& text, const TableOptions& options) {
  Input input = Input::from_memory("input", text);
  std::vector<double> values;
  std::string rest;
  std::size_t groups = 0;
  const auto add = [&](const auto& column, std::size_t row) {
    rest += row < column.size() ? fmt::format("{},", column[row]) : ",";
  };
  try {
    const TableContents contents = read_table(input, options, [&](const RowBatch& batch) {
      check_batch(batch, options);
      for (const std::size_t group : batch.groups) {
        groups = std::max(groups, group + 1);
      }
      values.insert(values.end(), batch.values.begin(), batch.values.end());
      for (std::size_t row = 0; row < batch.values.size(); ++row) {
        add(batch.lines, row);
        add(batch.lower, row);
        add(batch.upper, row);
        add(batch.weights, row);
        add(batch.groups, row);
        for (const std::vector<double>& column : batch.others) {
          add(column, row);
        }
      }
    });
    check(!values.empty() && groups <= contents.groups.size(), "there are values, in known groups");
    for (const std::string& note : contents.report.notes) {
      rest += note;
    }
  } catch (const wasserfit::Error& error) {
    return {std::nullopt, error.what()};
  }
  return {values, rest};
}

std::optional<std::vector<double>> values_copied(const std::string& text,
                                                 const TableOptions& options) {
  Input input = Input::from_memory("input", text);
  std::vector<double> values;
  try {
    copy_table(
        input, options,
        {[](const std::string& name) { return name; },
         [&](std::span<double> run) { values.insert(values.end(), run.begin(), run.end()); }},
        [](std::string_view) {});
  } catch (const wasserfit::Error&) {
    return std::nullopt;
  }
  return values;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size >= 3) {
    TableOptions options = options_from(data);
    const std::string text(data + 3, data + size);
    const Outcome outcome = outcome_of(text, options);
    check(outcome.values == values_copied(text, options), "reading and copying agree");
    options.convert_ahead = false;
    check(outcome == outcome_of(text, options), "plain rows are read as any others");
  }
  return 0;
}
