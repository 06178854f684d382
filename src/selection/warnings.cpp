#include "selection/warnings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "inference/corrected_warnings.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

constexpr int enough_distinct = 5;
constexpr std::size_t most_outliers = 3;

constexpr WarningFlags shape_at_limit = flag_of("shape_at_limit");
constexpr WarningFlags outside_support = flag_of("outside_support");
constexpr WarningFlags heavy_tail = flag_of("heavy_tail");
constexpr WarningFlags outlier = flag_of("outlier");
constexpr WarningFlags few_distinct_values = flag_of("few_distinct_values");
constexpr WarningFlags many_zeros = flag_of("many_zeros");
constexpr WarningFlags impossible_values = flag_of("impossible_values");

struct Quartiles {
  double lower = 0;
  double median = 0;
  double upper = 0;
};

bool few_distinct(std::span<const double> sorted) {
  auto next = sorted.begin();
  for (int distinct = 1; distinct < enough_distinct; ++distinct) {
    next = next + 1 != sorted.end() && next[1] > *next
               ? next + 1
               : std::upper_bound(next, sorted.end(), *next);
    if (next == sorted.end()) {
      return true;
    }
  }
  return false;
}

// The value farthest from the median is an outlier if it is over 3 times as far as the next, 4
// times as far as the third or 5 times as far as the fourth: a pair must not hide each other.
// Under 15 values chance makes wide gaps, and the bar rises.
bool has_outlier(std::span<const double> sorted, double median, double n, auto repeats) {
  std::array<double, most_outliers + 1> farthest{};
  std::size_t found = 0;
  for (std::size_t low = 0, end = sorted.size(); found < farthest.size() && low < end;) {
    const std::size_t i = median - sorted[low] > sorted[end - 1] - median ? low++ : --end;
    for (double left = repeats(i); left > 0 && found < farthest.size(); left -= 1) {
      farthest[found++] = std::abs(sorted[i] - median);
    }
  }
  for (std::size_t j = 1; j < found && (j == 1 || n >= 10.0 * static_cast<double>(j)); ++j) {
    const double bar = static_cast<double>(2 + j) * std::max(1.0, 15 / n);
    if (farthest[j] > 0 && farthest[0] > bar * farthest[j]) {
      return true;
    }
  }
  return false;
}

/// How many values equal the greatest, or the least, if they are many and far more than any of the
/// next few; else 0. Zeros have a warning of their own.
double pile_at(bool top, std::span<const double> sorted, double n, auto repeats) {
  const double least = std::max(5.0, n / 20);
  std::array<double, 4> runs{};
  double value = top ? sorted.back() : sorted.front();
  if (!top && value == 0) {
    return 0;
  }
  for (std::size_t k = 0, run = 0; k < sorted.size(); ++k) {
    const std::size_t i = top ? sorted.size() - 1 - k : k;
    if (std::exchange(value, sorted[i]) != sorted[i] && (runs[0] < least || ++run == runs.size())) {
      break;
    }
    runs[run] += repeats(i);
  }
  return runs[0] >= least && runs[0] > 3 * std::max({runs[1], runs[2], runs[3]}) && runs[1] > 0
             ? runs[0]
             : 0;
}

WarningFlags judge(std::span<const double> sorted, Quartiles quartiles, double sd, double n,
                   auto repeats) {
  const double iqr = quartiles.upper - quartiles.lower;
  const bool enough = n >= enough_distinct;
  const bool piled = pile_at(true, sorted, n, repeats) + pile_at(false, sorted, n, repeats) > 0;
  return (enough && iqr > 0 && sd > 2.5 * iqr ? heavy_tail : 0) |
         (enough && has_outlier(sorted, quartiles.median, n, repeats) ? outlier : 0) |
         (iqr == 0 || piled || few_distinct(sorted) ? few_distinct_values : 0);
}

/// An end that is meant to lie on a value may miss it by the rounding of loc + scale * Q0.
Interval support_with_slack(std::span<const double> sorted, const Law& law) {
  const double slack = 4 * epsilon * std::max(std::abs(sorted.front()), std::abs(sorted.back()));
  return {law.quantile(impossible) - slack, law.quantile(certain) + slack};
}

Exclusion exclusion_by_bounds(const Observations& sample, const Law& law) {
  const auto [low, high] = support_with_slack(sample.values(), law);
  if (sample.values().front() >= low && sample.values().back() <= high) {
    return {};
  }
  double below = 0;
  double above = 0;
  for (const Cell& cell : sample.cells(Detail::full)) {
    below += cell.upper < low ? std::max(cell.count, 0.0) : 0;
    above += cell.lower > high ? std::max(cell.count, 0.0) : 0;
  }
  const auto n = static_cast<double>(sample.n());
  return {static_cast<std::uint64_t>(below + above), below / n, above / n};
}

/// The first of some ascending values that is possible under the law, and the first beyond that is
/// not.
std::pair<std::size_t, std::size_t> possible_range(std::span<const double> sorted, const Law& law) {
  const auto [low, high] = support_with_slack(sorted, law);
  const auto first = std::ranges::lower_bound(sorted, low);
  return {first - sorted.begin(), std::upper_bound(first, sorted.end(), high) - sorted.begin()};
}

double in_data_unit(const Fit& fit, double x) { return fit.options.log ? std::exp(x) : x; }

double farthest_value(const Problem& problem) {
  const Ranks kept = problem.sample.ranks(problem.window);
  const double low = problem.sample.values()[kept.first];
  const double high = problem.sample.values()[kept.last];
  return problem.moments.centre - low > high - problem.moments.centre ? low : high;
}

std::string support_message(const Problem& problem, const Fit& fit, const Law& law) {
  const auto [count, below, above] = exclusion_of(problem, law);
  const bool low = below > 0;
  const bool high = above > 0;
  return join(count, " of the values ", count == 1 ? "is" : "are",
              " impossible under this fit, which allows none ",
              low ? join("below ", in_data_unit(fit, law.quantile(impossible))) : "",
              low && high ? " or " : "",
              high ? join("above ", in_data_unit(fit, law.quantile(certain))) : "",
              "; try another family",
              family_of(problem.model) != nullptr && low && !problem.fixed_loc()
                  ? ", or give a known lower bound as loc with `fixed`"
                  : "");
}

std::string few_distinct_message(const Problem& problem, const Fit& fit) {
  const Observations& sample = problem.sample;
  if (!sample.complete()) {
    return join(
        "the data hold fewer than 5 distinct failures or known quantiles, so they say little of "
        "the family",
        problem.space(0).axes().empty()
            ? ""
            : "; hold a shape that is known from experience with `fixed`");
  }
  const auto repeats = [&](std::size_t i) {
    return static_cast<double>(sample.observations(i, i + 1));
  };
  for (const bool top : {true, false}) {
    if (const double tied = pile_at(top, sample.values(), static_cast<double>(sample.n()), repeats);
        tied > 0) {
      const double value = in_data_unit(fit, sample.quantile(top ? certain : impossible));
      return join(static_cast<std::uint64_t>(tied), " of the ", fit.n, " values equal the ",
                  top ? "greatest, " : "least, ", value,
                  ", which no continuous family describes; if that is ",
                  top ? "the end of a test or of a scale" : "a detection limit",
                  ", they are censored: give it as ", top ? "`censor_above`" : "`censor_below`");
    }
  }
  return "the data hold fewer than 5 distinct values, or half of them are equal, so they say "
         "little of a continuous distribution; use more values, or ones that are less rounded";
}

std::string cure_at_limit(const Problem& problem, const Axis& axis, double value) {
  if (family_of(problem.model) == nullptr) {
    return "so the best value may lie beyond; widen the bounds";
  }
  if (const Limit& limit = axis.limit_near(value); !limit.family.empty()) {
    return join("where ", problem.model.name(), " becomes ", limit.family,
                "; fit that family instead");
  }
  return Axis(*problem.model.definition(), axis.parameter(), problem.fixed, {}).at_limit(value)
             ? "so the family does not suit these data; try another"
             : "beyond which the variance is infinite; cut the tail with `trim`, or use `log`";
}

}  // namespace

WarningFlags data_warnings(std::span<const double> sorted, double sd) {
  const auto quartile = [&](std::size_t k) { return sorted[(k * sorted.size() + 3) / 4 - 1]; };
  return judge(sorted, {quartile(1), quartile(2), quartile(3)}, sd,
               static_cast<double>(sorted.size()), [](std::size_t) { return 1.0; });
}

WarningFlags data_warnings(const Problem& problem) {
  const Observations& sample = problem.sample;
  const Window window = problem.window;
  if (!sample.complete()) {
    return sample.informative() < enough_distinct ? few_distinct_values : 0;
  }
  if (window.whole() && sample.weighting() == Weighting::none) {
    return data_warnings(sample.values(), problem.moments.sd);
  }
  const Ranks kept = sample.ranks(window);
  const auto n = static_cast<double>(sample.n());
  const auto repeats = [&](std::size_t i) {
    const double share = sample.share(kept.first + i, window);
    return sample.weighting() == Weighting::counts ? std::max(std::ceil(share * n - 1e-6), 1.0) : 1;
  };
  const auto quartile = [&](double share) { return sample.quantile(window.at(share)); };
  return judge(sample.values().subspan(kept.first, kept.last - kept.first + 1),
               {quartile(0.25), quartile(0.5), quartile(0.75)}, problem.moments.sd,
               n * window.length(), repeats);
}

Exclusion exclusion_of(std::span<const double> sorted, const Law& law) {
  const auto [first, end] = possible_range(sorted, law);
  return {sorted.size() - (end - first), cell_edge(first, sorted.size()).lower,
          cell_edge(end, sorted.size()).upper};
}

Exclusion exclusion_of(const Problem& problem, const Law& law) {
  const Observations& sample = problem.sample;
  if (!sample.complete()) {
    return exclusion_by_bounds(sample, law);
  }
  const Window window = problem.window;
  const Ranks kept = sample.ranks(window);
  const auto used = sample.values().subspan(kept.first, kept.last - kept.first + 1);
  const auto [first, end] = possible_range(used, law);
  const double below = window.clamp(sample.edge(kept.first + first)) - window.from;
  const double above = window.to - window.clamp(sample.edge(kept.first + end));
  // The window may cut through the repeats of one value.
  const auto rows = [&](double share) {
    return static_cast<std::uint64_t>(
        std::max(std::ceil(share * static_cast<double>(sample.n()) * (1 - 1e-12) - 1e-6), 0.0));
  };
  return {sample.weighting() == Weighting::counts ? rows(below) + rows(above)
                                                  : used.size() - (end - first),
          below / window.length(), above / window.length()};
}

WarningFlags zero_warnings(double zero_share) {
  return zero_share >= 0.05 - 1e-12 ? many_zeros : 0;
}

WarningFlags positive_warnings(const Law& law) {
  return law.quantile(most_below_zero) < 0 ? impossible_values : 0;
}

// Trimmed zeros count too, since the fit would put positive values in their place.
WarningFlags positive_warnings(const Problem& problem, const Law& law) {
  if (problem.log) {
    return 0;
  }
  const bool zeros = problem.sample.values().front() == 0 && problem.sample.is_exact(0);
  return (zeros ? zero_warnings(problem.sample.cdf(0).lower) : 0) |
         (problem.support == Support::positive ? positive_warnings(law) : 0);
}

// A true exponential or uniform sample has a value or two outside its own fit.
WarningFlags model_warnings(bool at_limit, const Exclusion& exclusion) {
  return (at_limit ? shape_at_limit : 0) |
         (exclusion.below + exclusion.above > 0.05 + 1e-12 ? outside_support : 0);
}

std::vector<Warning> explain(WarningFlags flags, const Problem& problem, const ShapeSpace& space,
                             const Fit& fit, const Law& law) {
  std::vector<Warning> warnings;
  for (const Axis& axis : space.axes()) {
    const std::string& name = problem.model.parameters()[axis.parameter()].name;
    if (const double value = fit.params[name]; axis.at_limit(value)) {
      warnings.push_back(
          {"shape_at_limit", join(name, " ran to ", value, ", the end of its range, ",
                                  cure_at_limit(problem, axis, value))});
    }
  }
  if ((flags & outside_support) != 0) {
    warnings.push_back({"outside_support", support_message(problem, fit, law)});
  }
  const bool can_log = !fit.options.log && problem.sample.values().front() > 0;
  const char* const or_log = can_log ? ", or fit the logarithms with `log`" : "";
  if ((flags & heavy_tail) != 0) {
    warnings.push_back(
        {"heavy_tail",
         join("the sd is over 2.5 times the interquartile range, so a few extreme "
              "values steer the fit; cut the tails with `trim`, use `method` efficient",
              or_log)});
  }
  if ((flags & outlier) != 0) {
    warnings.push_back(
        {"outlier",
         join("the value ", in_data_unit(fit, farthest_value(problem)),
              " lies far from the rest and steers the fit; check it, or cut it with `trim`",
              or_log)});
  }
  if ((flags & few_distinct_values) != 0) {
    warnings.push_back({"few_distinct_values", few_distinct_message(problem, fit)});
  }
  if ((flags & many_zeros) != 0) {
    const auto zeros = static_cast<std::size_t>(
        std::ranges::upper_bound(problem.sample.values(), 0.0) - problem.sample.values().begin());
    warnings.push_back(
        {"many_zeros", join(problem.sample.observations(0, zeros), " of the ", fit.n,
                            " values are zero, which no continuous family describes; give them a "
                            "mass of their own with `zeros`, or if they stand for values under a "
                            "detection limit, give that as `censor_below`")});
  }
  if ((flags & impossible_values) != 0) {
    warnings.push_back(impossible_warning(join(
        "this fit puts ", std::round(1000 * law.cdf(0).lower) / 10, "% of its values below zero")));
  }
  return warnings;
}

bool has_warning(std::span<const Warning> warnings, std::string_view code) {
  return std::ranges::find(warnings, code, &Warning::code) != warnings.end();
}

}  // namespace wasserfit::detail
