#include "wasserfit/extremes.hpp"

#include <cmath>
#include <numeric>

#include "extremes/calendar.hpp"
#include "extremes/order_tests.hpp"
#include "extremes/takers.hpp"
#include "numerics/text.hpp"

namespace wasserfit {
namespace {

using detail::fail;
using detail::join;

std::string evidence_text(std::string_view name, double correlation, double p) {
  return join("(", name, " ", std::round(100 * correlation) / 100,
              p < 1e-4 ? ", p < 0.0001" : join(", p = ", std::round(1e4 * p) / 1e4), ")");
}

bool is_annual(const Extremes& result) {
  return result.options.block == Period::year ||
         std::abs(result.step.value_or(0) / detail::seconds_a_year - 1) < 0.01;
}

std::vector<Warning> order_warnings(const Extremes& result) {
  const detail::OrderTests tests = detail::test_order(result.values);
  const ExtremesOptions& options = result.options;
  const std::string_view subject = options.threshold ? "peaks" : "values";
  std::vector<Warning> warnings;
  if (tests.trending()) {
    warnings.push_back(
        {"trend", join("The ", subject, tests.tau > 0 ? " rise" : " fall", " with time ",
                       evidence_text("Kendall's tau", tests.tau, tests.trend_p),
                       ", but a fit assumes one distribution throughout. `regress` lets it move "
                       "with the year.")});
  }
  if (tests.dependent()) {
    warnings.push_back(
        {"dependence",
         join("Neighbouring ", subject, " are alike ",
              evidence_text("lag-1 rank correlation", tests.lag_one, tests.dependence_p),
              ", but a fit assumes that they are independent, so its intervals are too narrow. ",
              options.threshold   ? "Give a longer `separation`, or take a `block` of a year."
              : is_annual(result) ? "If a cycle or a change explains it, give that to `regress`."
              : options.block
                  ? "Take a `block` of a year, which holds every season."
                  : "Take the extreme of each `block`, or the peaks over a `threshold`.")});
  }
  return warnings;
}

/// Rows without times are numbered in their place, and each exceedance is an event.
Extremes undated_peaks(std::span<const double> values, ExtremesOptions options) {
  if (!options.threshold || !options.per_year || options.separation || options.window > 1) {
    fail(options.block        ? "`block` needs `time`"
         : options.separation ? "`separation` needs `time`"
         : options.window > 1 ? "`window` needs `time`"
         : options.threshold  ? "`threshold` needs `time`, or else the rows in a year as `per_year`"
                              : "the values need their `time`");
  }
  std::vector<double> places(values.size());
  std::iota(places.begin(), places.end(), 0.0);
  options.separation = 0;
  Extremes result{options, description_of(options)};
  detail::take_peaks(detail::DatedSeries(places, values), result);
  result.times.clear();
  return result;
}

}  // namespace

std::string_view name_of(Period period) { return period == Period::year ? "year" : "month"; }

Period parse_period(std::string_view name) {
  if (name != "year" && name != "month") {
    fail("'", name, "' is not a `block`: choose year or month");
  }
  return name == "year" ? Period::year : Period::month;
}

void check_options(const ExtremesOptions& options) {
  if (options.block && options.threshold) {
    fail("`block` and `threshold` are two ways to take extremes; choose one");
  }
  if (options.year_start < 1 || options.year_start > 12) {
    fail("`year_start` is a month from 1 to 12, not ", options.year_start);
  }
  if (options.year_start != 1 && options.block != Period::year) {
    fail("`year_start` needs `block` year");
  }
  if (!(options.min_coverage >= 0 && options.min_coverage <= 1)) {
    fail("`min_coverage` is a share from 0 to 1, as 0.9 is, and ", options.min_coverage, " is not");
  }
  if (options.window == 0 || (options.window > 1 && !options.block && !options.threshold)) {
    fail(options.window == 0 ? "`window` must be at least 1"
                             : "`window` needs `block` or `threshold`");
  }
  if (options.threshold && !std::isfinite(*options.threshold)) {
    fail("`threshold` must be finite");
  }
  if (options.threshold && options.tail == Tail::lower) {
    fail("`threshold` takes the peaks over it; for the lower `tail`, take each `block`'s minimum");
  }
  if (options.separation && !(options.threshold && *options.separation >= 0)) {
    fail(options.threshold ? "`separation` must not be negative"
                           : "`separation` needs `threshold`");
  }
  if (options.per_year && options.block) {
    fail("`block` settles how many values a year has; drop `per_year`");
  }
  check_options(InferenceOptions{.per_year = options.per_year});
}

std::string description_of(const ExtremesOptions& options, std::optional<double> step) {
  std::string text;
  if (options.threshold) {
    text = join("peaks over ", *options.threshold);
  } else if (options.block) {
    text = join(options.block == Period::year ? "annual " : "monthly ",
                options.tail == Tail::upper ? "maxima" : "minima");
  }
  if (options.year_start != 1) {
    text += join(" (years from ", detail::month_name(options.year_start), ")");
  }
  if (options.window > 1) {
    text +=
        " of the mean over " + (step ? duration_text(static_cast<double>(options.window) * *step)
                                     : join(options.window, " steps"));
  }
  return text;
}

Sample Extremes::sample(const Limits& limits) const {
  return Sample(values, {.limits = limits}).with_sampling(sampling);
}

Extremes extremes(std::span<const double> times, std::span<const double> values,
                  const ExtremesOptions& options) {
  check_options(options);
  if (times.empty() && !values.empty()) {
    return undated_peaks(values, options);
  }
  detail::DatedSeries series(times, values);
  const std::string repeat = series.first_repeat();
  if (!repeat.empty() && (options.block || options.threshold)) {
    fail("the ", repeat, "; keep one, or if the rows mix several series, take each on its own");
  }
  if (options.window > 1) {
    series.take_trailing_means(options.window);
  }
  Extremes result{.options = options,
                  .description = description_of(options, series.step()),
                  .step = series.step()};
  if (options.block) {
    detail::take_blocks(series, result);
  } else if (options.threshold) {
    detail::take_peaks(series, result);
  } else {
    result.times.assign(series.times().begin(), series.times().end());
    result.values.assign(series.values().begin(), series.values().end());
    result.sampling.per_year = !options.per_year && is_annual(result) ? 1.0 : options.per_year;
    // Two water years may well peak in one calendar year.
    if (!repeat.empty()) {
      result.notes.push_back(join("The ", repeat, "; all such rows are kept, in their order."));
    }
  }
  for (const double time : result.times) {
    const std::int64_t to_last_month = (13 - options.year_start) % 12;
    result.years.push_back(
        static_cast<double>(detail::year_of_month(detail::month_of(time) + to_last_month)));
  }
  result.sampling.warnings = order_warnings(result);
  return result;
}

}  // namespace wasserfit
