#include "observations/bounds.hpp"

#include <algorithm>

#include "numerics/sort.hpp"

namespace wasserfit::detail {

void Counted::sort() {
  if (std::ranges::all_of(counts, [](double count) { return count == 1; })) {
    sort_finite(values);
  } else if (!std::ranges::is_sorted(values)) {
    sort_with_weights(values, counts);
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    if (kept > 0 && values[i] == values[kept - 1]) {
      counts[kept - 1] += counts[i];
    } else {
      values[kept] = values[i];
      counts[kept++] = counts[i];
    }
  }
  values.resize(kept);
  counts.resize(kept);
}

Counted Counted::mirrored() const {
  Counted negatives{{values.rbegin(), values.rend()}, {counts.rbegin(), counts.rend()}};
  std::ranges::transform(negatives.values, negatives.values.begin(), std::negate());
  return negatives;
}

void Bounds::add(const Row& row) {
  const auto [lower, upper, count] = row.cell;
  if (row.cell.exact()) {
    exact.add(lower, count);
  } else if (lower > -infinity && upper < infinity) {
    between.push_back(row.cell);
  } else if (lower > -infinity) {
    above.add(lower, count);
  } else if (upper < infinity) {
    below.add(upper, count);
  } else {
    return;
  }
  n += count;
  if (row.seen.lower > -infinity) {
    entry.add(row.seen.lower, count);
  }
  ceiling = row.seen.upper;
}

void Bounds::sort() {
  for (Counted* list : {&exact, &below, &above, &entry}) {
    list->sort();
  }
  const auto ends = [](const Cell& cell) { return std::pair(cell.lower, cell.upper); };
  std::ranges::sort(between, {}, ends);
  Cells joined;
  for (const Cell& cell : between) {
    if (!joined.empty() && ends(joined.back()) == ends(cell)) {
      joined.back().count += cell.count;
    } else {
      joined.push_back(cell);
    }
  }
  between = std::move(joined);
}

Cells Bounds::cells(Detail detail) const {
  Cells all = between;
  const auto add_all = [&](const Counted& list, auto cell_of) {
    for_each_term(list.values, list.counts, detail,
                  [&](double x, double count) { all.push_back(cell_of(x, count)); });
  };
  add_all(exact, [](double x, double count) { return Cell{x, x, count}; });
  add_all(below, [](double x, double count) { return Cell{-infinity, x, count}; });
  add_all(above, [](double x, double count) { return Cell{x, infinity, count}; });
  add_all(entry, [this](double x, double count) { return Cell{x, ceiling, -count}; });
  if (ceiling < infinity && entry.total() < n) {
    all.push_back({-infinity, ceiling, entry.total() - n});
  }
  return all;
}

Bounds Bounds::logs() const {
  Bounds result{.missing = missing, .from_logs = true};
  const Interval seen{-infinity, std::log(ceiling)};
  for (const auto& [lower, upper, count] : cells(Detail::full)) {
    if (count > 0) {
      result.add({0, {log_of_bound(lower), std::log(upper), count}, seen});
    } else if (lower > 0) {
      result.entry.add(std::log(lower), -count);
    }
  }
  result.sort();
  return result;
}

}  // namespace wasserfit::detail
