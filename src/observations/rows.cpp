#include "observations/rows.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/text.hpp"
#include "observations/sample_checks.hpp"

namespace wasserfit {
namespace detail {
namespace {

double or_open(double bound, double open) { return std::isnan(bound) ? open : bound; }

Interval seen_within(double entry, const Limits& limits) {
  const auto [low, high] = limits.truncated.value_or(std::array{-infinity, infinity});
  return {std::max(or_open(entry, -infinity), low), high};
}

void check_columns(std::size_t size, const SampleOptions& options) {
  check_limits(options.limits);
  if (!options.weights.empty()) {
    fail(
        "`weights` do not say how many values were observed, which censoring and truncation "
        "need; use `counts`");
  }
  if (!options.censored.empty() && !options.upper.empty()) {
    fail("give `censored` or `upper`, not both");
  }
  for (const auto& [column, name] : {std::pair{options.censored, "censored"},
                                     {options.upper, "upper"},
                                     {options.entry, "entry"}}) {
    if (!column.empty() && column.size() != size) {
      fail("there are ", size, " values but ", column.size(), " of `", name, "`");
    }
  }
}

/// Both sides are open if the row is missing.
Interval bounds_at(std::span<const double> values, const SampleOptions& options, std::size_t i) {
  const double x = values[i];
  if (!options.upper.empty()) {
    return {or_open(x, -infinity), or_open(options.upper[i], infinity)};
  }
  check_value(x, i, options.nan_policy);
  if (std::isnan(x)) {
    return {-infinity, infinity};
  }
  const double flag = options.censored.empty() ? 0 : options.censored[i];
  if (flag != 0 && flag != 1) {
    fail("`censored` is ", flag, " at index ", i, "; it must be true or false, or 1 or 0");
  }
  return {x, flag == 1 ? infinity : x};
}

/// Applies `censor_below` and `censor_above`. A value on a limit stays exact if others lie past
/// that limit; if none does, the limit is a cap at which the values were written down.
class Censor {
 public:
  Censor(std::span<const double> values, const Limits& limits)
      : low_(limits.censor_below.value_or(-infinity)),
        high_(limits.censor_above.value_or(infinity)),
        floored_(limits.censor_below &&
                 std::ranges::none_of(values, [this](double x) { return x < low_; })),
        capped_(limits.censor_above &&
                std::ranges::none_of(values, [this](double x) { return x > high_; })) {}

  Interval operator()(Interval known) const {
    if (known.upper <= low_ && (known.lower < low_ || floored_)) {
      return {-infinity, low_};
    }
    if (known.lower >= high_ && (known.upper > high_ || capped_)) {
      return {high_, infinity};
    }
    return known;
  }

 private:
  double low_;
  double high_;
  bool floored_;
  bool capped_;
};

}  // namespace

bool may_be_incomplete(const SampleOptions& options) {
  const auto& [censor_below, censor_above, also_below, truncated] = options.limits;
  return !options.censored.empty() || !options.upper.empty() || !options.entry.empty() ||
         censor_below || censor_above || !also_below.empty() || truncated;
}

std::uint64_t for_each_row(std::span<const double> values, const SampleOptions& options,
                           const std::function<void(const Row&)>& visit) {
  check_columns(values.size(), options);
  const auto counts = given_weights(options, values.size()).first;
  const Limits& limits = options.limits;
  const Censor censor(values, limits);
  double total = 0;
  const auto add = [&](std::size_t index, Interval known, double count, double entry) {
    const Interval seen = seen_within(entry, limits);
    const auto [lower, upper] = censor(known);
    total += count;
    if (count > 0) {
      // Adding 0 turns -0 into 0.
      visit({index,
             {std::max(lower, seen.lower) + 0.0, std::min(upper, seen.upper) + 0.0, count},
             seen});
    }
  };

  std::uint64_t missing = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Interval known = bounds_at(values, options, i);
    if (known.lower == -infinity && known.upper == infinity) {
      check_value(not_a_number, i, options.nan_policy);
      ++missing;
      continue;
    }
    const double entry = options.entry.empty() ? not_a_number : options.entry[i];
    if (const std::string fault = fault_of_row(known.lower, known.upper, entry, limits);
        !fault.empty()) {
      fail("at index ", i, ", ", fault);
    }
    const double count = counts.empty() ? 1 : counts[i];
    check_weight(count, i, Weighting::counts);
    add(i, known, count, entry);
  }
  for (const auto& [limit, count] : limits.also_below) {
    add(values.size(), {-infinity, limit}, count, not_a_number);
  }
  if (total == 0) {
    fail("there are no values", missing > 0 ? ": all are missing" : "");
  }
  if (total > max_total_count) {
    fail("the counts add up to ", total, ", and the limit is 1e15");
  }
  return missing;
}

}  // namespace detail

void check_limits(const Limits& limits) {
  using detail::fail;
  using detail::infinity;
  const auto [low, high] = limits.truncated.value_or(std::array{-infinity, infinity});
  if (!(low < high)) {
    fail("`truncated` takes a low end and then a higher one, not ", low, " and ", high);
  }
  const auto check_inside = [inside = detail::Interval{low, high}](double limit, const char* name) {
    if (!(limit > inside.lower && limit < inside.upper)) {
      fail("`", name, "` needs a finite limit, inside any that `truncated` gives, not ", limit);
    }
  };
  for (const auto& [limit, name] :
       {std::pair{limits.censor_below, "censor_below"}, {limits.censor_above, "censor_above"}}) {
    if (limit) {
      check_inside(*limit, name);
    }
  }
  if (limits.censor_below.value_or(-infinity) >= limits.censor_above.value_or(infinity)) {
    fail("`censor_below` must lie under `censor_above`");
  }
  for (const auto& [limit, count] : limits.also_below) {
    check_inside(limit, "also_below");
    if (!(count >= 0 && count == std::floor(count)) || std::isinf(count)) {
      fail("`also_below` takes a limit and then a whole number of values, not ", count);
    }
  }
}

std::string fault_of_row(double lower, double upper, double entry, const Limits& limits) {
  using detail::infinity;
  using detail::join;
  lower = detail::or_open(lower, -infinity);
  upper = detail::or_open(upper, infinity);
  if (lower > upper) {
    return join("the lower bound ", lower, " is above the upper one, ", upper);
  }
  if (lower == infinity || upper == -infinity) {
    return "the value is infinite; remove it, or give the bound that is known";
  }
  const auto [low, high] = detail::seen_within(entry, limits);
  const bool exact = lower == upper;
  const bool running = upper == infinity && lower > -infinity;
  const bool early = exact || running ? lower < low : upper <= low;
  if (!early && (exact ? upper <= high : std::max(lower, low) < high)) {
    return "";
  }
  const std::string value = exact || running ? join("the value ", lower)
                            : early          ? join("the upper bound ", upper)
                                             : join("the lower bound ", lower);
  if (early && entry == low) {
    return join(value, " does not pass its `entry`, ", entry,
                "; both must count from the same origin");
  }
  return join(value, " lies outside `truncated`, where nothing could have been seen");
}

}  // namespace wasserfit
