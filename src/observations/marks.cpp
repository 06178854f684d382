#include "observations/marks.hpp"

#include <algorithm>
#include <cmath>

#include "observations/bucket_means.hpp"

namespace wasserfit::detail {
namespace {

constexpr std::size_t most_unthinned = 200;
/// Beyond that, the least growth of logit(rank / (n + 1)) between marks. It adds 0.2% to a
/// variance.
constexpr double least_logit_step = 0.2;

struct Mark {
  double value = 0;
  double rank = 0;
};

/// Finds marks by their rank, at a cost that does not grow with n.
class MarkFinder {
 public:
  MarkFinder(const Observations& sample, Window window)
      : sample_(sample), n_(static_cast<double>(sample.n())) {
    // An observation that the window cuts through stays.
    const auto whole_share = [&](double share) {
      return std::floor(share * n_ * (1 + 1e-12) + 1e-9);
    };
    ranks_ = {whole_share(window.from.lower) + 0.5, n_ - whole_share(window.to.upper) + 0.5};
  }

  /// The lowest mark inside the window whose rank is at least this.
  std::optional<Mark> from(double rank) const {
    rank = std::max(rank, ranks_.lower);
    for (double at = std::max(std::floor(rank), 1.0); at <= n_;) {
      const Run run = run_holding(at);
      if (const std::optional<Mark> mark = first_of(run, rank)) {
        return mark->rank <= ranks_.upper ? mark : std::nullopt;
      }
      at = run.below + run.count + 1;
    }
    return std::nullopt;
  }

  /// A rank from which the last mark is a few steps away at most.
  double near_end() const {
    const Run run = run_holding(ranks_.upper - 0.5);
    const bool each_counts = !is_blurred(run) && !is_bin(run);
    return each_counts ? ranks_.upper - 0.5 : run_holding(std::max(run.below, 1.0)).below;
  }

 private:
  /// Equal values from `first` up to `end`, and the observations below and in them.
  struct Run {
    std::size_t first = 0;
    std::size_t end = 0;
    double below = 0;
    double count = 0;
  };

  Run run_holding(double rank) const {
    const auto x = sample_.values();
    const double value = sample_.quantile({(rank - 0.5) / n_, (n_ - rank + 0.5) / n_});
    const auto equal = std::ranges::equal_range(x, value);
    const auto first = static_cast<std::size_t>(equal.begin() - x.begin());
    const std::size_t end = first + equal.size();
    return {first, end, static_cast<double>(sample_.observations(0, first)),
            static_cast<double>(sample_.observations(first, end))};
  }

  bool is_blurred(const Run& run) const {
    return sample_.blur() != nullptr && sample_.blur()->width[run.first] > 0;
  }

  bool is_bin(const Run& run) const {
    return !sample_.is_exact(run.first) || is_long_run(run.below, run.count, n_);
  }

  static std::optional<Mark> if_reached(Mark mark, double rank) {
    return mark.rank >= rank ? std::optional(mark) : std::nullopt;
  }

  std::optional<Mark> first_of(const Run& run, double rank) const {
    const auto x = sample_.values();
    const double top = run.below + run.count;
    if (is_blurred(run)) {  // The mean of neighbouring values stands at their middle rank.
      return if_reached({x[run.first], (run.below + 1 + top) / 2}, rank);
    }
    if (!is_bin(run)) {
      return if_reached({x[run.first], std::clamp(std::ceil(rank), run.below + 1, top)}, rank);
    }
    const std::optional<Mark> bottom = first_under(run.first, run.below, rank);
    return bottom ? bottom : first_under(run.end, top, rank);
  }

  /// Of the edges between value i and the `below` observations under it. There is none towards a
  /// value that is trimmed, and there are two about an empty bin.
  std::optional<Mark> first_under(std::size_t i, double below, double rank) const {
    if (!(ranks_.lower < below + 0.5 && below + 0.5 < ranks_.upper)) {
      return std::nullopt;
    }
    const double low = sample_.bounds(i - 1).upper;
    const double high = sample_.bounds(i).lower;
    if (sample_.is_exact(i - 1) || sample_.is_exact(i) || low == high) {
      const double edge = !sample_.is_exact(i - 1) ? low
                          : !sample_.is_exact(i)   ? high
                                                   : halfway(low, high);
      return if_reached({edge, below + 0.5}, rank);
    }
    return if_reached(
        rank <= below + 1.0 / 3 ? Mark{low, below + 1.0 / 3} : Mark{high, below + 2.0 / 3}, rank);
  }

  /// In the data's own unit, where they were rounded.
  double halfway(double low, double high) const {
    return sample_.is_logarithmic() ? high + std::log1p(std::expm1(low - high) / 2)
                                    : std::midpoint(low, high);
  }

  const Observations& sample_;
  double n_;
  Interval ranks_;
};

/// Only their values and ranks.
Marks thinned_marks(const Observations& sample, Window window) {
  constexpr double least_step = 0.25;  // Ranks are multiples of a half or a third.
  const MarkFinder finder(sample, window);
  Marks marks{.n = static_cast<double>(sample.n())};
  const auto add = [&](const Mark& mark) {
    marks.values.push_back(mark.value);
    marks.ranks.push_back(mark.rank);
  };
  auto mark = finder.from(0);
  for (; mark && marks.size() < most_unthinned; mark = finder.from(mark->rank + least_step)) {
    add(*mark);
  }
  if (!mark) {
    return marks;
  }
  Mark last = *mark;
  for (mark = finder.from(finder.near_end()); mark; mark = finder.from(mark->rank + least_step)) {
    last = *mark;
  }
  marks.values.resize(1);
  marks.ranks.resize(1);
  while (marks.ranks.back() < last.rank) {
    const double logit = std::log(marks.ranks.back() / (marks.n + 1 - marks.ranks.back()));
    const Probability next = Probability::from_logit(logit + least_logit_step);
    add(finder.from(std::max(next.lower * (marks.n + 1), marks.ranks.back() + least_step))
            .value_or(last));
  }
  return marks;
}

}  // namespace

Marks Marks::of(const Observations& sample, Window window) {
  Marks marks = thinned_marks(sample, window);
  double reached = 0;
  double variance = 0;  // Of (1 - U) over its mean.
  for (const double rank : marks.ranks) {
    const double above = marks.n + 1 - rank;
    const double step = marks.steps.emplace_back(rank - std::exchange(reached, rank));
    const double added = (1 + variance) * step / (above * (above + step + 1));
    variance += added;
    const Probability position{rank / (marks.n + 1), above / (marks.n + 1)};
    marks.scatter.push_back({position, position.upper * std::sqrt(variance), added});
  }
  marks.steps.push_back(marks.n + 1 - reached);
  marks.set_widths(!sample.complete());
  return marks;
}

void Marks::set_widths(bool censored) {
  for (std::size_t j = 0; j < size(); ++j) {
    const double down = steps[j] / (n + 1);
    const double up = j + 1 < steps.size() ? steps[j + 1] / (n + 1) : down;
    const bool outer = j == 0 || j + 1 == size();
    scatter[j].width = censored && outer ? std::min(down, up) : (down + up) / 2;
  }
}

std::size_t Marks::distinct() const {
  Vector copy = values;
  return size() - std::ranges::unique(copy).size();
}

}  // namespace wasserfit::detail
