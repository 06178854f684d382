#include "extremes/order_tests.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "numerics/special.hpp"

namespace wasserfit::detail {
namespace {

struct Ranks {
  /// Of each value, from 0: the least rank among its ties, and their mean less the mean of all.
  std::vector<std::size_t> least;
  std::vector<double> centred;
  /// Over the sizes t of the ties, the sums of t (t - 1) / 2 and of t (t - 1) (2t + 5).
  double tied_pairs = 0;
  double tied_variance = 0;
};

Ranks ranks_in_order(std::span<const double> values) {
  const std::size_t n = values.size();
  std::vector<std::pair<double, std::size_t>> sorted(n);
  for (std::size_t i = 0; i < n; ++i) {
    sorted[i] = {values[i], i};
  }
  std::ranges::sort(sorted, {}, &std::pair<double, std::size_t>::first);
  Ranks ranks{std::vector<std::size_t>(n), std::vector<double>(n)};
  for (std::size_t first = 0, end = 0; first < n; first = end) {
    while (end < n && sorted[end].first == sorted[first].first) {
      ++end;
    }
    for (std::size_t k = first; k < end; ++k) {
      ranks.least[sorted[k].second] = first;
      ranks.centred[sorted[k].second] =
          (static_cast<double>(first + end) - static_cast<double>(n)) / 2;
    }
    const auto size = static_cast<double>(end - first);
    ranks.tied_pairs += size * (size - 1) / 2;
    ranks.tied_variance += size * (size - 1) * (2 * size + 5);
  }
  return ranks;
}

/// The pairs whose later value is the greater, counted in a Fenwick tree.
double rising_pairs(std::span<const std::size_t> ranks) {
  std::vector<std::uint64_t> tree(ranks.size());
  std::uint64_t pairs = 0;
  for (const std::size_t rank : ranks) {
    for (std::size_t k = rank; k > 0; k &= k - 1) {
      pairs += tree[k - 1];
    }
    for (std::size_t k = rank; k < tree.size(); k |= k + 1) {
      ++tree[k];
    }
  }
  return static_cast<double>(pairs);
}

/// The lag-1 correlation of what a straight line leaves of the ranks, so that a trend is not taken
/// for dependence too.
double lag_one_correlation(std::span<const double> centred) {
  const auto n = static_cast<double>(centred.size());
  const auto place = [&](std::size_t i) { return static_cast<double>(i) - (n - 1) / 2; };
  double slope = 0;
  for (std::size_t i = 0; i < centred.size(); ++i) {
    slope += place(i) * centred[i];
  }
  slope /= n * (n * n - 1) / 12;
  double products = 0;
  double squares = 0;
  double previous = 0;
  for (std::size_t i = 0; i < centred.size(); ++i) {
    const double residual = centred[i] - slope * place(i);
    products += previous * residual;
    squares += residual * residual;
    previous = residual;
  }
  return squares > 1e-6 ? products / squares : 0;
}

}  // namespace

OrderTests test_order(std::span<const double> values) {
  const auto n = static_cast<double>(values.size());
  const Ranks ranks = ranks_in_order(values);
  const double pairs = n * (n - 1) / 2;
  const double untied = pairs - ranks.tied_pairs;
  if (n < 10 || untied == 0) {
    return {};
  }
  OrderTests tests;
  const double r = tests.lag_one = lag_one_correlation(ranks.centred);
  // Fitting the line biases r by -2 / n.
  tests.dependence_p = normal_cdf((r + 2 / n) * std::sqrt(n)).upper;

  const double score = 2 * rising_pairs(ranks.least) - untied;
  double variance = (n * (n - 1) * (2 * n + 5) - ranks.tied_variance) / 18;
  if (tests.dependent() && r > 0) {
    variance *= (1 + r) / (1 - r);  // That of a mean of autoregressive values.
  }
  tests.tau = score / std::sqrt(pairs * untied);
  tests.trend_p = 2 * normal_cdf(std::max(std::abs(score) - 1, 0.0) / std::sqrt(variance)).upper;
  return tests;
}

}  // namespace wasserfit::detail
