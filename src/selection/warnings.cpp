#include "selection/warnings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

constexpr int enough_distinct = 5;
constexpr std::size_t most_outliers = 3;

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

DataDoubts judge(std::span<const double> sorted, Quartiles quartiles, double sd, double n,
                 auto repeats) {
  const double iqr = quartiles.upper - quartiles.lower;
  const bool enough = n >= enough_distinct;
  return {.heavy_tail = enough && iqr > 0 && sd > 2.5 * iqr,
          .outlier = enough && has_outlier(sorted, quartiles.median, n, repeats),
          .few_distinct_values = iqr == 0 || few_distinct(sorted)};
}

void warn_of_data(const Problem& problem, Fit& fit) {
  const DataDoubts doubts = doubts_about(problem);
  const bool can_log = !fit.options.log && problem.sample.values().front() > 0;
  const char* const or_log = can_log ? ", or fit the logarithms with `log`" : "";
  if (doubts.heavy_tail) {
    fit.warnings.push_back(
        {"heavy_tail", join("the sd is over 2.5 times the interquartile range, so a few extreme "
                            "values steer the fit; cut the tails with `trim`",
                            or_log)});
  }
  if (doubts.outlier) {
    const Ranks kept = problem.sample.ranks(problem.window);
    const double low = problem.sample.values()[kept.first];
    const double high = problem.sample.values()[kept.last];
    const double median = problem.moments.centre;
    const double value = median - low > high - median ? low : high;
    fit.warnings.push_back(
        {"outlier",
         join("the value ", fit.options.log ? std::exp(value) : value,
              " lies far from the rest and steers the fit; check it, or cut it with `trim`",
              or_log)});
  }
  if (doubts.few_distinct_values) {
    fit.warnings.push_back({"few_distinct_values",
                            "the data hold fewer than 5 distinct values, or half of them are "
                            "equal, so they say little of a continuous distribution; use more "
                            "values, or ones that are less rounded"});
  }
}

void warn_of_support(const Problem& problem, const Law& law, Fit& fit) {
  const SampleLaw& sample = problem.sample;
  const Ranks kept = sample.ranks(problem.window);
  const auto used = sample.values().subspan(kept.first, kept.last - kept.first + 1);
  const auto possible = possible_values(used, law);
  const auto first = static_cast<std::size_t>(possible.data() - sample.values().data());
  const std::size_t end = first + possible.size();
  const Window below{problem.window.from, problem.window.clamp(sample.edge(first))};
  const Window above{problem.window.clamp(sample.edge(end)), problem.window.to};
  const auto count = [&](Window part, std::size_t from, std::size_t to) {
    if (sample.weighting() != Weighting::counts) {
      return static_cast<std::uint64_t>(to - from);
    }
    // The window may cut through the repeats of one value.
    const double rows = part.length() * static_cast<double>(sample.n());
    return static_cast<std::uint64_t>(std::max(std::ceil(rows * (1 - 1e-12) - 1e-6), 0.0));
  };
  fit.excluded = count(below, kept.first, first) + count(above, end, kept.last + 1);
  if (!outside_support((below.length() + above.length()) / problem.window.length())) {
    return;
  }
  const auto shown = [&](double x) { return fit.options.log ? std::exp(x) : x; };
  const double lowest = law.quantile(impossible);
  const double highest = law.quantile(certain);
  const bool low = below.length() > 0;
  const bool high = above.length() > 0;
  fit.warnings.push_back(
      {"outside_support", join(fit.excluded, " of the values ", fit.excluded == 1 ? "is" : "are",
                               " impossible under this fit, which allows none ",
                               low ? join("below ", shown(lowest)) : "", low && high ? " or " : "",
                               high ? join("above ", shown(highest)) : "", "; try another family",
                               family_of(problem.model) != nullptr && low && !problem.fixed_loc()
                                   ? ", or give a known lower bound as loc with `fixed`"
                                   : "")});
}

std::string cure_at_limit(const Problem& problem, const Axis& axis, std::size_t index,
                          double value) {
  if (const Limit& limit = axis.limit_near(value); !limit.family.empty()) {
    return join("where ", problem.model.name(), " becomes ", limit.family,
                "; fit that family instead");
  }
  const Interval widest = problem.axis(index, 0).range();
  return value > widest.lower * (1 + 1e-6) && value < widest.upper * (1 - 1e-6)
             ? "beyond which the variance is infinite; cut the tail with `trim`, or use `log`"
             : "so the family does not suit these data; try another";
}

void warn_of_limits(const Problem& problem, std::span<const double> values, Fit& fit) {
  const auto warn = [&](std::size_t i, const std::string& cure) {
    fit.warnings.push_back({"shape_at_limit", join(problem.model.parameters()[i].name, " ran to ",
                                                   values[i], ", the end of its range, ", cure)});
  };
  if (family_of(problem.model) == nullptr) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Parameter& parameter = problem.model.parameters()[i];
      if (!problem.fixed[i] && (values[i] == parameter.lower || values[i] == parameter.upper)) {
        warn(i, "so the best value may lie beyond; widen the bounds");
      }
    }
    return;
  }
  for (const std::size_t i : problem.free_shapes()) {
    const Axis axis =
        fit.options.method == Method::wasserstein ? problem.axis(i) : problem.axis(i, 0);
    if (axis.at_limit(values[i])) {
      warn(i, cure_at_limit(problem, axis, i, values[i]));
    }
  }
}

}  // namespace

DataDoubts doubts_about(std::span<const double> sorted, double sd) {
  const auto quartile = [&](std::size_t k) { return sorted[(k * sorted.size() + 3) / 4 - 1]; };
  return judge(sorted, {quartile(1), quartile(2), quartile(3)}, sd,
               static_cast<double>(sorted.size()), [](std::size_t) { return 1.0; });
}

DataDoubts doubts_about(const Problem& problem) {
  const SampleLaw& sample = problem.sample;
  const Window window = problem.window;
  if (window.whole() && sample.weighting() == Weighting::none) {
    return doubts_about(sample.values(), problem.moments.sd);
  }
  const Ranks kept = sample.ranks(window);
  const auto n = static_cast<double>(sample.n());
  const auto repeats = [&](std::size_t i) {
    const double share =
        window.clamp(sample.edge(kept.first + i + 1)) - window.clamp(sample.edge(kept.first + i));
    return sample.weighting() == Weighting::counts ? std::max(std::ceil(share * n - 1e-6), 1.0) : 1;
  };
  const auto quartile = [&](double share) { return sample.quantile(window.at(share)); };
  return judge(sample.values().subspan(kept.first, kept.last - kept.first + 1),
               {quartile(0.25), quartile(0.5), quartile(0.75)}, problem.moments.sd,
               n * window.length(), repeats);
}

std::span<const double> possible_values(std::span<const double> sorted, const Law& law) {
  // An end that is meant to lie on a value may miss it by the rounding of loc + scale * Q0.
  const double slack = 4 * epsilon * std::max(std::abs(sorted.front()), std::abs(sorted.back()));
  const auto first = std::ranges::lower_bound(sorted, law.quantile(impossible) - slack);
  return {first, std::upper_bound(first, sorted.end(), law.quantile(certain) + slack)};
}

void add_warnings(const Problem& problem, std::span<const double> values, const Law& law,
                  Fit& fit) {
  warn_of_limits(problem, values, fit);
  warn_of_support(problem, law, fit);
  warn_of_data(problem, fit);
}

bool has_warning(const Fit& fit, std::string_view code) {
  return std::ranges::find(fit.warnings, code, &Warning::code) != fit.warnings.end();
}

}  // namespace wasserfit::detail
