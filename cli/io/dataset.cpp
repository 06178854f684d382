#include "io/dataset.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "io/hints.hpp"
#include "table/text.hpp"
#include "text/console.hpp"
#include "text/text.hpp"

namespace wasserfit::cli {
namespace {

constexpr double open_side = std::numeric_limits<double>::infinity();
constexpr double no_entry = std::numeric_limits<double>::quiet_NaN();

CellType time_type(const TimeReader& reader) {
  return {.noun = "time",
          .rule = reader.rule(),
          .allows = [](double code) { return !std::isnan(code); },
          .from_text = [reader](std::string_view cell) { return reader.code_of(cell); },
          .holds = CellType::Holds::text};
}

/// The columns beside the values are any flag, entry and time, in that order, then `covariates`.
TableOptions table_with(const Arguments& arguments, const std::vector<TypedColumn>& covariates) {
  const RowOptions& rows = arguments.rows;
  TableOptions table = arguments.table;
  table.censored_cells = true;
  if (!rows.lower.empty()) {
    table.column = rows.lower;
    table.column_option = "--lower";
    table.upper = rows.upper;
  }
  if (rows.flag) {
    table.others.push_back({rows.flag->column, rows.flag->option, flag_type()});
  }
  if (!rows.entry.empty()) {
    table.others.push_back({rows.entry, "--entry", {}});
  }
  if (!rows.time.empty()) {
    table.others.push_back({rows.time, "--time", time_type(rows.time_reader)});
  }
  table.others.insert(table.others.end(), covariates.begin(), covariates.end());
  return table;
}

void append_cells(Covariate& column, const RowBatch& batch, std::size_t place) {
  const auto append = [&]<class Cell>(const std::vector<Cell>& cells) {
    if (!std::holds_alternative<std::vector<Cell>>(column)) {
      column = std::vector<Cell>();
    }
    auto& all = std::get<std::vector<Cell>>(column);
    all.insert(all.end(), cells.begin(), cells.end());
  };
  if (batch.texts[place].empty()) {
    append(batch.others[place]);
  } else {
    append(batch.texts[place]);
  }
}

}  // namespace

Dataset::Dataset(Input& input, const Arguments& arguments,
                 const std::vector<TypedColumn>& covariates)
    : arguments_(arguments) {
  const RowOptions& options = arguments.rows;
  const TableOptions table = table_with(arguments, covariates);
  const std::size_t first_covariate = table.others.size() - covariates.size();
  std::vector<Covariate> cells(covariates.size());
  TableContents contents = read_aloud(input, table, [&](const RowBatch& batch) {
    rows_.append(batch);
    if (!options.entry.empty()) {
      entry_.append(batch.others[options.flag ? 1 : 0]);
    }
    if (!options.time.empty()) {
      times_.append(batch.others[first_covariate - 1]);
    }
    append_bounds(batch, input.name());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      append_cells(cells[i], batch, first_covariate + i);
    }
  });
  for (std::size_t i = 0; i < cells.size(); ++i) {
    covariates_.set(covariates[i].name, std::move(cells[i]));
  }
  for (const std::string& remark :
       about(input.name(), [&] { return options.time_reader.settle(times_.span()); })) {
    note(input.name() + ": " + remark);
  }
  // In laboratories, "censored" means the opposite.
  if (arguments.has("--censored") && flagged_ > 0) {
    note(
        fmt::format("{}: --censored marks {} whose true value is above the one given; for one "
                    "below it, use --nondetect, and if true means failed, --failed",
                    input.name(), counted(flagged_, "row")));
  }
  for (const std::string& hint : hints_of_unread(contents.report, arguments)) {
    note(input.name() + ": " + hint);
  }
  origin_ = origin_of(input, table, contents.report);
  if (!options.upper.empty()) {
    origin_.column += " to " + options.upper;
    origin_.bounded = true;
  }
  groups_ = std::move(contents.groups);
  gather_groups();
}

void Dataset::append_bounds(const RowBatch& batch, const std::string& file) {
  const RowOptions& options = arguments_.rows;
  const std::size_t first = rows_.values.span().size() - batch.values.size();
  const bool bounded = !batch.upper.empty() || options.flag || !upper_.span().empty();
  if (bounded) {
    upper_.append(rows_.values.span().subspan(upper_.span().size()));
  } else if (options.entry.empty() && (!options.limits.truncated || options.takes_extremes())) {
    return;
  }
  for (std::size_t i = 0; i < batch.values.size(); ++i) {
    double& lower = rows_.values.span()[first + i];
    double& upper = bounded ? upper_.span()[first + i] : lower;
    const auto refuse = [&](const std::string& cause) { table::fail(file, batch.lines[i], cause); };
    if (!batch.upper.empty()) {
      lower = batch.lower[i];
      upper = batch.upper[i];
    }
    if (const auto& flag = options.flag) {
      const bool open = (batch.others[0][i] != 0) == flag->true_if_open;
      double& side = flag->above ? upper : lower;
      if (open ? std::isinf(flag->above ? lower : upper) : std::isinf(side)) {
        refuse(fmt::format("the value's mark contradicts its flag in {}, as {} reads it",
                           table::shown(flag->column), flag->option));
      }
      if (open) {
        side = flag->above ? open_side : -open_side;
        ++flagged_;
      }
    }
    if (!options.time.empty() && lower != upper) {
      refuse(
          "--time needs exact values; drop it, or follow censored values through time with "
          "'wasserfit regress'");
    }
    const double entry = options.entry.empty() ? no_entry : entry_.span()[first + i];
    if (const std::string fault = fault_of_row(lower, upper, entry, options.limits);
        !fault.empty()) {
      refuse(fault);
    }
  }
}

void Dataset::gather_groups() {
  const auto labels = rows_.groups.span();
  if (groups_.empty()) {
    groups_ = {{"", origin_.missing}};
    offsets_ = {0, rows_.values.span().size()};
    return;
  }
  offsets_.resize(groups_.size() + 1);
  for (const std::uint32_t label : labels) {
    ++offsets_[label + 1];
  }
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  std::vector<double> mixed;
  for (Growing<double>* each : {&rows_.values, &rows_.weights, &upper_, &entry_, &times_}) {
    const std::span<double> column = each->span();
    mixed.assign(column.begin(), column.end());
    std::vector<std::size_t> next = offsets_;
    for (std::size_t i = 0; i < mixed.size(); ++i) {
      column[next[labels[i]]++] = mixed[i];
    }
  }
}

bool Dataset::plain() const {
  return upper_.span().empty() && !arguments_.has_any(incomplete_options) &&
         !arguments_.has_any(dated_options);
}

std::span<const double> Dataset::part(const Growing<double>& column, std::size_t first,
                                      std::size_t count) const {
  const auto all = column.span();
  return all.empty() ? all
                     : all.subspan(offsets_[first], offsets_[first + count] - offsets_[first]);
}

std::span<const double> Dataset::values(std::size_t first, std::size_t count) const {
  return part(rows_.values, first, count);
}

SampleOptions Dataset::sample_options(std::size_t first, std::size_t count) const {
  SampleOptions options = weighting(part(rows_.weights, first, count), arguments_.table);
  options.upper = part(upper_, first, count);
  options.entry = part(entry_, first, count);
  options.limits = arguments_.rows.limits;
  return options;
}

Origin Dataset::origin_of_group(std::size_t group) const {
  const RowOptions& options = arguments_.rows;
  Origin origin = origin_;
  origin.missing = groups_[group].missing;
  if (!options.time.empty() || options.takes_extremes()) {
    origin.extremes = std::make_shared<const Extremes>(
        extremes(part(times_, group, 1), values(group), options.extremes));
    origin.taken = origin.extremes->description;
  }
  return origin;
}

Sample Dataset::sample(std::size_t group, const Origin& origin, unsigned threads) const {
  return origin.extremes ? origin.extremes->sample(arguments_.rows.limits)
                         : Sample(values(group), sample_options(group), {.threads = threads});
}

}  // namespace wasserfit::cli
