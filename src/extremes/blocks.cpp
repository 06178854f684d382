#include <algorithm>
#include <cmath>

#include "extremes/calendar.hpp"
#include "extremes/takers.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

/// In whole steps, so that a year of twelve monthly values is complete whatever its length.
double coverage_of(double covered, double length, double step) {
  return std::min(1.0, std::ceil(covered / step - 1e-3) / std::max(1.0, std::round(length / step)));
}

std::string percent_of(double share) { return join(std::floor(100 * share + 1e-9), "%"); }

std::string left_out_note(const Extremes& result) {
  constexpr std::size_t most_listed = 12;
  const std::span all = result.left_out;
  const auto listed = all.first(std::min(all.size(), most_listed));
  return join(
      "Left out ", all.size(), " ", name_of(*result.options.block), all.size() == 1 ? "" : "s",
      result.step ? join(" under ", 100 * result.options.min_coverage,
                         "% complete (`min_coverage`), at a step of ", duration_text(*result.step))
                  : " without a value",
      ": ",
      list_of(listed,
              [&](const LeftOutBlock& each) {
                return result.step ? join(each.block, " (", percent_of(each.coverage), ")")
                                   : each.block;
              }),
      all.size() > listed.size() ? join(", and ", all.size() - listed.size(), " more.") : ".");
}

}  // namespace

void take_blocks(const DatedSeries& series, Extremes& result) {
  const ExtremesOptions& options = result.options;
  const bool yearly = options.block == Period::year;
  const std::int64_t months = yearly ? 12 : 1;
  const double per_year = yearly ? 1 : 12;
  if (result.step > 1.5 * seconds_a_year / per_year) {
    fail("the time step of ", duration_text(*result.step), " is longer than a `block` of a ",
         name_of(*options.block));
  }
  const auto times = series.times();
  const auto values = series.values();
  std::int64_t month = month_of(times.front());
  if (const std::int64_t shift = options.year_start - 1; yearly) {
    month = 12 * year_of_month(month - shift) + shift;
  }
  std::optional<TimeCovered> covered;
  if (result.step) {
    covered.emplace(series);
  }
  for (std::size_t first = 0, end = 0; first < series.size(); first = end, month += months) {
    const double start = start_of_month(month);
    const double next = start_of_month(month + months);
    end = static_cast<std::size_t>(std::ranges::lower_bound(times, next) - times.begin());
    const double coverage = covered ? coverage_of(covered->up_to(end), next - start, *result.step)
                                    : std::numeric_limits<double>::quiet_NaN();
    if (end == first || coverage < options.min_coverage) {
      const std::string day = time_text(start);
      result.left_out.push_back(
          {yearly ? join(year_of_month(month + 11)) : day.substr(0, day.rfind('-')),
           end == first ? 0 : coverage});
      continue;
    }
    const auto block = values.subspan(first, end - first);
    const auto extreme = options.tail == Tail::upper ? std::ranges::max_element(block)
                                                     : std::ranges::min_element(block);
    result.values.push_back(*extreme);
    result.times.push_back(times[first + static_cast<std::size_t>(extreme - block.begin())]);
    result.coverage.push_back(coverage);
  }
  if (result.values.empty()) {
    const auto& best = *std::ranges::max_element(result.left_out, {}, &LeftOutBlock::coverage);
    fail("no ", name_of(*options.block), " is ", 100 * options.min_coverage,
         "% complete at a step of ", duration_text(*result.step), "; the fullest, ", best.block,
         ", has ", percent_of(best.coverage),
         ". If the rest holds no extreme, lower `min_coverage`");
  }
  if (!result.left_out.empty()) {
    result.notes.push_back(left_out_note(result));
  }
  if (!covered && yearly && !result.left_out.empty() && series.size() < 2 * result.values.size() &&
      series.size() > result.values.size()) {
    result.notes.emplace_back(
        "Some years hold two rows and others none. If the rows are annual peaks already, that "
        "drops some: give their `year_start`, or no `block` and `per_year` 1.");
  }
  if (!covered) {
    result.notes.push_back(join("The times have no regular step, so each ", name_of(*options.block),
                                " with a value counts as complete."));
  } else if (!covered->note().empty()) {
    result.notes.push_back(covered->note());
  }
  result.years_observed = static_cast<double>(result.values.size()) / per_year;
  result.sampling = {.tail = options.tail, .per_year = per_year};
}

}  // namespace wasserfit::detail
