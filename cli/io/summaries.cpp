#include "io/summaries.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <limits>

#include "io/rows.hpp"
#include "text/console.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

constexpr std::size_t rows_an_update = 1 << 18;

std::span<const std::byte> first_bytes(Input& input, std::size_t count) {
  return std::as_bytes(std::span<const char>(input.peek(count)));
}

/// A summary learns of missing values as NaNs.
void add_missing(Summary& summary, std::uint64_t missing, const TableOptions& table) {
  const std::size_t size = std::min<std::uint64_t>(missing, 4096);
  const std::vector<double> values(size, std::numeric_limits<double>::quiet_NaN());
  const std::vector<double> ones(size, 1);
  while (missing > 0) {
    const std::size_t count = std::min<std::uint64_t>(missing, size);
    SampleOptions options = weighting(std::span(ones).first(summary.weighted() ? count : 0), table);
    options.nan_policy = NanPolicy::omit;
    summary.update(std::span(values).first(count), options);
    missing -= count;
  }
}

}  // namespace

bool holds_summary(Input& input) {
  return Summary::recognizes(first_bytes(input, Summary::magic_bytes));
}

Summary read_summary(Input& input) {
  const auto bytes = first_bytes(input, Summary::max_bytes + 1);
  return about(input.name(), [&] { return Summary::deserialize(bytes); });
}

TableReport add_table(Summary& summary, Input& input, const TableOptions& options,
                      unsigned threads) {
  Rows rows;
  const auto update = [&] {
    about(input.name(), [&] {
      summary.update(rows.values.span(), weighting(rows.weights.span(), options),
                     {.threads = threads});
    });
    rows.clear();
  };
  const TableContents contents = read_aloud(input, options, [&](const RowBatch& batch) {
    if (rows.values.span().size() >= rows_an_update) {
      update();
    }
    rows.append(batch);
  });
  update();
  add_missing(summary, contents.report.missing, options);
  return contents.report;
}

void check_summary_output(const Arguments& arguments) {
  if (arguments.output.empty()) {
    throw UsageError("name the summary to write, as in --output all.wfs");
  }
  if (arguments.output == "-" && isatty(STDOUT_FILENO) == 1) {
    throw UsageError("a summary is binary, and standard output is a terminal; name a file");
  }
}

void write_summary(const Summary& summary, OutputFile& file) {
  const std::vector<std::byte> bytes = summary.serialize();
  file.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  file.commit();
  note(fmt::format("the summary holds {}{}", summary.holds_logs() ? "the logarithms of " : "",
                   values_text(summary.n(), summary.missing())));
}

}  // namespace wasserfit::cli
