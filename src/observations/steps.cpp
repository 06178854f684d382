#include "observations/steps.hpp"

#include <algorithm>
#include <compare>

namespace wasserfit::detail {
namespace {

/// Sums the counts of a list up to a point that never falls.
class Passing {
 public:
  explicit Passing(const Counted& list) : list_(list) {}

  double under(double x) {
    for (; next_ < list_.size() && list_.values[next_] < x; ++next_) {
      passed_ += list_.counts[next_];
    }
    return passed_;
  }

 private:
  const Counted& list_;
  std::size_t next_ = 0;
  double passed_ = 0;
};

Cells product_limit(const Counted& failures, const Counted& running, const Counted& entry,
                    double n) {
  Cells steps;
  steps.reserve(failures.size() + 1);
  Passing left(running);
  Passing entered(entry);
  const double late = entry.total();
  double failed = 0;
  double surviving = n;
  for (std::size_t i = 0; i < failures.size(); ++i) {
    const double x = failures.values[i];
    const double count = failures.counts[i];
    const double waiting = late - entered.under(std::nextafter(x, infinity));
    double at_risk = n - waiting - failed - left.under(x);
    // If all who have entered fail, the estimate must still leave room for those to come.
    at_risk += at_risk == count && waiting > 0 ? 1 : 0;
    steps.push_back({x, x, surviving * count / at_risk});
    surviving *= (at_risk - count) / at_risk;
    failed += count;
  }
  if (!running.empty() && (failures.empty() || running.values.back() >= failures.values.back())) {
    steps.push_back({running.values.back(), infinity, surviving});
  }
  std::erase_if(steps, [&](const Cell& step) { return !(step.count > 1e-200 * n); });
  return steps;
}

/// An end of a cell. At one value, open cells stop, then an exact value starts and stops, and then
/// open cells start.
struct End {
  enum class Kind : std::uint8_t { open_stop, exact_start, exact_stop, open_start };

  double value = 0;
  Kind kind = Kind::open_stop;

  bool starts() const { return kind == Kind::exact_start || kind == Kind::open_start; }
  auto operator<=>(const End&) const = default;
};

/// A truncation holds its own ends.
std::pair<End, End> ends_of(const Cell& cell) {
  const bool closed = cell.exact() || cell.count < 0;
  return {{cell.lower, closed ? End::Kind::exact_start : End::Kind::open_start},
          {cell.upper, closed ? End::Kind::exact_stop : End::Kind::open_stop}};
}

/// Probability can lie only between a start and a stop that follows it at once (Turnbull, 1976).
/// Outside a truncation it costs nothing, so an entry is a stop too (Frydman, 1994).
std::vector<std::pair<End, End>> innermost(const Cells& cells) {
  std::vector<End> ends;
  for (const Cell& cell : cells) {
    if (cell.count > 0) {
      const auto [start, stop] = ends_of(cell);
      ends.insert(ends.end(), {start, stop});
    } else if (cell.lower > -infinity) {
      ends.push_back({cell.lower, End::Kind::open_stop});
    }
  }
  std::ranges::sort(ends, std::less());
  std::vector<std::pair<End, End>> places;
  for (std::size_t i = 1; i < ends.size(); ++i) {
    if (ends[i - 1].starts() && !ends[i].starts()) {
      places.emplace_back(ends[i - 1], ends[i]);
    }
  }
  return places;
}

/// The places from `first` up to `end` that a cell or a truncation holds.
struct Reach {
  std::size_t first = 0;
  std::size_t end = 0;
  double count = 0;
};

/// For each place, the sum of count / probability over the reaches that hold it.
Vector pull_on_places(const std::vector<Reach>& reaches, const Vector& masses) {
  Vector below(masses.size() + 1);
  std::partial_sum(masses.begin(), masses.end(), below.begin() + 1);
  Vector pull(masses.size() + 1);
  for (const auto& [first, end, count] : reaches) {
    const double share = count / std::max(below[end] - below[first], epsilon);
    pull[first] += share;
    pull[end] -= share;
  }
  std::partial_sum(pull.begin(), pull.end(), pull.begin());
  return pull;
}

// The self-consistent masses. They only draw pictures, measure the distance and start searches, so
// the work is bounded even where they converge slowly.
Cells turnbull(const Bounds& bounds) {
  constexpr std::size_t most_work = 20'000'000;
  constexpr double settled_change = 1e-9;
  constexpr double least_count = 1e-3;
  const Cells cells = bounds.cells(Detail::full);
  const auto places = innermost(cells);
  std::vector<Reach> observed;
  std::vector<Reach> seen{{0, places.size(), bounds.n}};
  for (const Cell& cell : cells) {
    const auto [start, stop] = ends_of(cell);
    const auto first =
        std::ranges::lower_bound(places, start, std::less(), &std::pair<End, End>::first);
    const auto end =
        std::ranges::upper_bound(places, stop, std::less(), &std::pair<End, End>::second);
    (cell.count > 0 ? observed : seen)
        .push_back({static_cast<std::size_t>(first - places.begin()),
                    static_cast<std::size_t>(end - places.begin()), std::abs(cell.count)});
    seen.front().count += std::min(cell.count, 0.0);
  }

  Vector masses(places.size(), 1 / static_cast<double>(places.size()));
  double change = 1;
  for (std::size_t turns = std::clamp<std::size_t>(most_work / cells.size(), 20, 5000);
       turns > 0 && change > settled_change; --turns) {
    Vector next = pull_on_places(observed, masses);
    const Vector exposure = pull_on_places(seen, masses);
    next.pop_back();
    for (std::size_t i = 0; i < next.size(); ++i) {
      next[i] = masses[i] * std::max(next[i], 0.0) / std::max(exposure[i], 1.0);
    }
    const double total = std::reduce(next.begin(), next.end());
    change = 0;
    for (std::size_t i = 0; i < next.size(); ++i) {
      change += std::abs(next[i] / total - masses[i]);
      masses[i] = next[i] / total;
    }
  }

  Cells steps;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Cell step{places[i].first.value, places[i].second.value, masses[i] * bounds.n};
    if (step.count > (step.exact() ? 0 : least_count)) {
      steps.push_back(step);
    }
  }
  return steps;
}

}  // namespace

Cells likeliest_steps(const Bounds& bounds) {
  const bool one_limit_a_row = bounds.between.empty() && bounds.ceiling == infinity;
  if (one_limit_a_row && bounds.below.empty()) {
    return product_limit(bounds.exact, bounds.above, bounds.entry, bounds.n);
  }
  if (!one_limit_a_row || !bounds.above.empty() || bounds.truncated()) {
    return turnbull(bounds);
  }
  Cells steps = product_limit(bounds.exact.mirrored(), bounds.below.mirrored(), {}, bounds.n);
  std::ranges::reverse(steps);
  for (Cell& step : steps) {
    step = {-step.upper, -step.lower, step.count};
  }
  return steps;
}

}  // namespace wasserfit::detail
