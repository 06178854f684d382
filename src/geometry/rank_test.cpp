// The pool is cut into cells of consecutive ranks, without regard to the sides and never inside a
// tie. A side's values lie evenly over each cell's ranks, so the distance depends only on how many
// it has in each, and a permutation is one hypergeometric draw a cell.
#include "geometry/rank_test.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/permutation.hpp"
#include "numerics/random.hpp"
#include "numerics/special.hpp"

namespace wasserfit::detail {
namespace {

/// A cell closes once it has this share of the pool, which is far finer than the distance can see.
constexpr double rank_cell_share = 1.0 / 128;
/// Above this variance a hypergeometric count is drawn from its Cornish-Fisher expansion.
constexpr double nearly_normal_variance = 100;

struct RankCells {
  Vector sizes = {};
  /// How many of each cell's values are the first sample's.
  Vector of_first = {};
};

/// Moves `i` past the values that equal x, and gives their count.
double count_of(double x, const Observations& sample, std::size_t& i) {
  double count = 0;
  for (; i < sample.size() && sample.values()[i] == x; ++i) {
    count += sample.weights().empty() ? 1 : sample.weights()[i];
  }
  return count;
}

RankCells rank_cells(const Observations& first, const Observations& second) {
  const double full = rank_cell_share * static_cast<double>(first.n() + second.n());
  RankCells cells;
  for (std::size_t i = 0, j = 0; i < first.size() || j < second.size();) {
    const double x = std::min(i < first.size() ? first.values()[i] : infinity,
                              j < second.size() ? second.values()[j] : infinity);
    const double of_first = count_of(x, first, i);
    const double tied = of_first + count_of(x, second, j);
    if (cells.sizes.empty() || cells.sizes.back() >= full || tied >= full) {
      cells.sizes.push_back(0);
      cells.of_first.push_back(0);
    }
    cells.sizes.back() += tied;
    cells.of_first.back() += of_first;
  }
  return cells;
}

/// Walks up a side's quantile function of ranks, which is straight inside each cell.
class RankWalk {
 public:
  RankWalk(std::span<const double> sizes, std::span<const double> counts, double total)
      : sizes_(sizes), counts_(counts), total_(total) {}

  /// Goes on to the cell that holds the probability just above u < 1, and gives its upper edge.
  double reach_beyond(double u) {
    for (; (below_ + counts_[cell_]) / total_ <= u; ++cell_) {
      below_ += counts_[cell_];
      first_rank_ += sizes_[cell_];
    }
    return (below_ + counts_[cell_]) / total_;
  }
  double rank_at(double u) const {
    return first_rank_ + sizes_[cell_] * (u * total_ - below_) / counts_[cell_];
  }

 private:
  std::span<const double> sizes_;
  std::span<const double> counts_;
  double total_;
  std::size_t cell_ = 0;
  double below_ = 0;
  double first_rank_ = 0;
};

double squared_rank_distance(const RankCells& cells, double n_first, double n_second) {
  Vector of_second(cells.sizes.size());
  std::ranges::transform(cells.sizes, cells.of_first, of_second.begin(), std::minus());
  RankWalk first(cells.sizes, cells.of_first, n_first);
  RankWalk second(cells.sizes, of_second, n_second);
  double sum = 0;
  for (double from = 0; from < 1;) {
    const double to = std::min(first.reach_beyond(from), second.reach_beyond(from));
    const double start = first.rank_at(from) - second.rank_at(from);
    const double end = first.rank_at(to) - second.rank_at(to);
    sum += (to - from) * (square(start) + start * end + square(end)) / 3;
    from = to;
  }
  return sum;
}

/// The quantile at u of the number of marked items among `taken`, out of `all`.
double hypergeometric_quantile(double all, double marked, double taken, double u, Vector& terms) {
  const double least = std::max(taken - (all - marked), 0.0);
  const double most = std::min(taken, marked);
  if (least == most) {
    return least;
  }
  const double mean = taken * (marked / all);
  const double variance = mean * (1 - marked / all) * (all - taken) / (all - 1);
  if (variance > nearly_normal_variance) {
    const double z = normal_quantile(Probability::from_lower(u));
    const double skew = (1 - 2 * marked / all) * (1 - 2 * taken / all) * (square(z) - 1) / 6;
    return std::clamp(std::round(mean + z * std::sqrt(variance) + skew), least, most);
  }
  // The probabilities, up to a factor, of all the counts that are not negligible.
  const double reach = 7 * std::sqrt(variance) + 6;
  const double lowest = std::max(least, std::floor(mean - reach));
  terms.assign(1, 1);
  double sum = 1;
  for (double k = lowest; k < std::min(most, mean + reach);) {
    terms.push_back(terms.back() * ((marked - k) * (taken - k)) /
                    ((k + 1) * (all - marked - taken + k + 1)));
    sum += terms.back();
    k += 1;
  }
  std::size_t i = 0;
  for (double left = u * sum; i + 1 < terms.size() && left > terms[i]; ++i) {
    left -= terms[i];
  }
  return lowest + static_cast<double>(i);
}

}  // namespace

double rank_p_value(const Observations& a, const Observations& b, const CompareOptions& options,
                    const Execution& execution) {
  // The smaller sample comes first, so that the order of the sides changes nothing.
  const RankCells observed = a.n() < b.n() ? rank_cells(a, b) : rank_cells(b, a);
  const auto fewer = static_cast<double>(std::min(a.n(), b.n()));
  const auto more = static_cast<double>(std::max(a.n(), b.n()));
  // A relabelling that ties with the data must count, however its sum is rounded.
  const double threshold = squared_rank_distance(observed, fewer, more) * (1 - 1e-9);

  return share_as_far(options.draws, execution, [&] {
    return [&, dealt = observed, terms = Vector()](std::uint64_t draw) mutable {
      RandomStream random(Purpose::permutation, options.seed, draw);
      double all = fewer + more;
      double marked = fewer;
      for (std::size_t i = 0; i < dealt.sizes.size(); ++i) {
        dealt.of_first[i] =
            hypergeometric_quantile(all, marked, dealt.sizes[i], random.uniform(), terms);
        all -= dealt.sizes[i];
        marked -= dealt.of_first[i];
      }
      return squared_rank_distance(dealt, fewer, more) >= threshold;
    };
  });
}

}  // namespace wasserfit::detail
