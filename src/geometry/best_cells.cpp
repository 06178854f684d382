// The sum of squares of a run obeys the quadrangle inequality. So the least cost is convex in the
// number of cells, and a penalty for each cell gives the best partition into some number of them
// in one pass, with linear memory. A search finds the penalty that gives the number wanted.
#include "geometry/best_cells.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "numerics/parallel.hpp"
#include "numerics/probability.hpp"
#include "numerics/sum.hpp"

namespace wasserfit::detail {
namespace {

/// high + low, with twice the digits of a double: a run's sum of squares is a small difference of
/// large sums.
struct Wide {
  double high = 0;
  double low = 0;

  static Wide sum(double a, double b) {
    const double sum = a + b;
    const double added = sum - a;
    return {sum, (a - (sum - added)) + (b - added)};
  }
  friend Wide operator+(Wide a, Wide b) {
    const Wide highs = sum(a.high, b.high);
    return sum(highs.high, highs.low + (a.low + b.low));
  }
  friend Wide operator-(Wide a, Wide b) { return a + Wide{-b.high, -b.low}; }
  friend Wide operator*(Wide a, double b) {
    const double product = a.high * b;
    return {product, std::fma(a.high, b, -product) + a.low * b};
  }
  double less(Wide other) const { return (high - other.high) + (low - other.low); }
};

/// The weight, mean and sum of squares of any run [first, end), in a unit of its own.
class RunSums {
 public:
  // The sums run outwards from the middle, so that a wild value spoils none on the way to it.
  RunSums(std::span<const double> values, std::span<const double> shares)
      : linear_(values.size() + 1), squares_(values.size() + 1) {
    const std::size_t middle = values.size() / 2;
    const double factor =
        std::min(normalising_factor(values.back() - values.front()), 0x1p+800) * 0x1p+200;
    const auto extend = [&](std::size_t from, std::size_t to, double sign) {
      const std::size_t i = std::min(from, to);
      const double x = (values[i] - values[middle]) * factor;
      const Wide weight{sign * std::max(shares[i], least_share)};
      linear_[to] = {linear_[from].weight + weight, linear_[from].sum + weight * x};
      squares_[to] = squares_[from] + weight * x * x;
    };
    for (std::size_t i = middle; i < values.size(); ++i) {
      extend(i, i + 1, 1);
    }
    for (std::size_t i = middle; i > 0; --i) {
      extend(i, i - 1, -1);
    }
  }

  std::size_t size() const { return squares_.size() - 1; }
  double weight(std::size_t first, std::size_t end) const {
    return linear_[end].weight.less(linear_[first].weight);
  }
  double sum(std::size_t first, std::size_t end) const {
    return linear_[end].sum.less(linear_[first].sum);
  }
  double cost(std::size_t first, std::size_t end) const {
    if (end == first + 1) {
      return 0;
    }
    const Wide weight = linear_[end].weight - linear_[first].weight;
    const Wide sum = linear_[end].sum - linear_[first].sum;
    const double mean = sum.high / weight.high;
    const double about_mean = (squares_[end] - squares_[first]).less(sum * mean);
    return std::max(about_mean - mean * sum.less(weight * mean), 0.0);
  }

 private:
  /// A smaller one would be lost in the sums.
  static constexpr double least_share = 1e-24;

  struct Linear {
    Wide weight;
    Wide sum;
  };

  std::vector<Linear> linear_;
  std::vector<Wide> squares_;
};

/// A partition that is the best under its penalty.
struct Partition {
  std::vector<std::size_t> cuts;
  double penalty = 0;
  double cost = 0;

  std::size_t count() const { return cuts.size() - 1; }
};

/// The first index from `from` on at which `holds`, which stays true after it; or else `end`.
std::size_t gallop(std::size_t from, std::size_t end, const auto& holds) {
  std::size_t step = 1;
  for (; from + step <= end && !holds(from + step - 1); step *= 4) {
    from += step;
  }
  for (end = std::min(end, from + step - 1); from < end;) {
    const std::size_t middle = from + (end - from) / 2;
    const bool found = holds(middle);
    end = found ? middle : end;
    from = found ? from : middle + 1;
  }
  return from;
}

// Once a later start of the last cell beats an earlier one, it does so for every later end. So a
// queue holds the starts that may still be the best, each with the end from which it is.
Partition penalised_cells(const RunSums& sums, double penalty, const Execution& execution) {
  struct Start {
    std::size_t index;
    std::size_t best_from;
    /// Of the best cells before it, with their penalties.
    double cost;
  };
  const std::size_t n = sums.size();
  std::vector<std::uint32_t> last_start(n + 1);
  std::deque<Start> queue{{0, 1, 0}};
  for (std::size_t j = 1; j <= n; ++j) {
    if (j % block_size == 0) {
      checkpoint(execution, static_cast<double>(j) / static_cast<double>(n));
    }
    while (queue.size() > 1 && queue[1].best_from <= j) {
      queue.pop_front();
    }
    last_start[j] = static_cast<std::uint32_t>(queue.front().index);
    Start start{j, j + 1, queue.front().cost + sums.cost(queue.front().index, j) + penalty};
    for (; j < n && !queue.empty(); queue.pop_back()) {
      // A cut at j saves w v / (w + v) times the squared distance of the means on its two sides.
      const Start& rival = queue.back();
      const double w = sums.weight(rival.index, j);
      const double mean = sums.sum(rival.index, j) / w;
      const double price = start.cost - rival.cost - sums.cost(rival.index, j);
      const auto pays = [&](std::size_t end) {
        const double v = sums.weight(j, end);
        return w * square(sums.sum(j, end) - mean * v) >= price * v * (w + v);
      };
      const std::size_t from = std::max(rival.best_from, j + 1);
      start.best_from = gallop(from, n + 1, pays);
      if (start.best_from > from) {
        break;
      }
    }
    if (start.best_from <= n) {
      queue.push_back(start);
    }
  }
  Partition cells{{n}, penalty};
  for (std::size_t end = n; end > 0; end = last_start[end]) {
    cells.cuts.push_back(last_start[end]);
    cells.cost += sums.cost(last_start[end], end);
  }
  std::ranges::reverse(cells.cuts);
  return cells;
}

/// Of two partitions that are the best under one penalty. Where a cell of `many` lies inside one of
/// `few`, the start of the one and the rest of the other are as good.
std::vector<std::size_t> spliced(const Partition& few, const Partition& many, std::size_t count) {
  const std::size_t more = count - few.count();
  std::size_t i = 0;
  while (many.cuts[i + more + 1] > few.cuts[i + 1]) {
    ++i;
  }
  std::vector<std::size_t> cuts = many.cuts;
  cuts.resize(i + more + 1);
  cuts.insert(cuts.end(), few.cuts.begin() + static_cast<std::ptrdiff_t>(i + 1), few.cuts.end());
  return cuts;
}

}  // namespace

std::vector<std::size_t> best_cells(std::span<const double> values, std::span<const double> shares,
                                    std::size_t count, const Execution& execution) {
  const std::size_t n = values.size();
  Partition many{std::vector<std::size_t>(n + 1)};
  std::iota(many.cuts.begin(), many.cuts.end(), 0);
  if (count == 1 || count == n) {
    return count == n ? many.cuts : std::vector<std::size_t>{0, n};
  }
  const RunSums sums(values, shares);
  Partition few{{0, n}, infinity, sums.cost(0, n)};

  // For smooth data the cost of k cells falls as 1 / k^2, and the penalty is its slope.
  const auto guess_from = [count](const Partition& cells) {
    const auto k = static_cast<double>(cells.count());
    const double ratio = k / static_cast<double>(count);
    return ratio * ratio * ratio *
           (ratio < 0.5 || std::isinf(cells.penalty) ? 2 * cells.cost / k : cells.penalty);
  };
  for (double guess = guess_from(few);;) {
    // The slope of the chord finds a number between the two, or shows that all those are as good.
    const bool by_chord = !(guess > many.penalty && guess < few.penalty);
    const double chord = (few.cost - many.cost) / static_cast<double>(many.count() - few.count());
    Partition cells = penalised_cells(sums, by_chord ? chord : guess, execution);
    if (cells.count() == count) {
      return cells.cuts;
    }
    const bool between = cells.count() > few.count() && cells.count() < many.count();
    if (by_chord && !between) {
      return spliced(few, many, count);
    }
    Partition& side = cells.count() < count ? few : many;
    const auto miss = [count](const Partition& each) {
      return std::max(each.count(), count) - std::min(each.count(), count);
    };
    guess = 2 * miss(cells) <= miss(side) ? guess_from(cells) : 0;
    if (miss(cells) <= miss(side)) {
      side = std::move(cells);
    }
  }
}

}  // namespace wasserfit::detail
