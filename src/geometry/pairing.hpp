#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "numerics/parallel.hpp"
#include "numerics/sum.hpp"
#include "observations/observations.hpp"

/// The optimal coupling of two samples, which joins the values that share a probability.
namespace wasserfit::detail {

/// Whether p lies below q by more than rounding. Weights of 0.1 must have the edges of equal ones:
/// a sliver of 1e-17 between them would add 3e-9 of a gap to the distance.
inline bool clearly_below(Probability p, Probability q) { return q - p > 4 * epsilon * p.tail(); }

/// Calls `visit(x, y, mass)` for each piece of the coupling, ascending.
void for_each_pair(const Observations& a, const Observations& b, auto visit) {
  Probability at = impossible;
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const Probability end_a = a.edge(i + 1);
    const Probability end_b = b.edge(j + 1);
    if (const Probability end = std::min(end_a, end_b); at < end) {
      visit(a.values()[i], b.values()[j], end - at);
      at = end;
    }
    i += clearly_below(end_b, end_a) ? 0U : 1U;
    j += clearly_below(end_a, end_b) ? 0U : 1U;
  }
}

/// The integrals of the K values of `term(x, y)` over the cells [first, end) of `more`. Both are
/// sorted and unweighted, and `more` is no shorter than `fewer` and shorter than 2^32.
template <std::size_t K>
std::array<double, K> integrate_cells(std::span<const double> more, std::span<const double> fewer,
                                      std::size_t first, std::size_t end, auto term) {
  std::array<double, K> sums{};
  const std::size_t n = more.size();
  const std::size_t m = fewer.size();
  if (n == m) {
    for (std::size_t i = first; i < end; ++i) {
      const std::array<double, K> values = term(more[i], fewer[i]);
      for (std::size_t k = 0; k < K; ++k) {
        sums[k] += values[k];
      }
    }
  } else {
    // In units of 1 / (n m) the edges are whole, and a cell of `more` meets at most two others.
    const auto cell = static_cast<std::int64_t>(m);
    std::size_t j = first * m / n;
    auto left = static_cast<std::int64_t>((j + 1) * n - first * m);
    for (std::size_t i = first; i < end; ++i) {
      const auto here = static_cast<double>(std::min(left, cell));
      const std::array<double, K> values = term(more[i], fewer[j]);
      const std::array<double, K> next = term(more[i], fewer[std::min(j + 1, m - 1)]);
      for (std::size_t k = 0; k < K; ++k) {
        sums[k] += here * values[k] + (static_cast<double>(cell) - here) * next[k];
      }
      const bool used_up = left <= cell;
      left += static_cast<std::int64_t>(used_up * n) - cell;
      j += used_up;
    }
  }
  for (double& sum : sums) {
    sum /= static_cast<double>(n == m ? n : n * m);
  }
  return sums;
}

/// The integrals over u of the K values of `term(Q_a(u), Q_b(u))`.
template <std::size_t K>
std::array<double, K> integrate_pair(const Observations& a, const Observations& b,
                                     const Execution& execution, auto term) {
  std::array<CompensatedSum, K> sums{};
  const auto add = [&](const std::array<double, K>& values, double mass) {
    for (std::size_t k = 0; k < K; ++k) {
      sums[k] += mass * values[k];
    }
  };
  const std::size_t cells = std::max(a.size(), b.size());
  if (a.weights().empty() && b.weights().empty() && cells <= UINT32_MAX) {
    const auto swapped = [term](double y, double x) { return term(x, y); };
    std::vector<std::array<double, K>> blocks(block_count(cells));
    for_each_block(cells, execution, [&](std::size_t block, std::size_t first, std::size_t end) {
      blocks[block] = a.size() == cells
                          ? integrate_cells<K>(a.values(), b.values(), first, end, term)
                          : integrate_cells<K>(b.values(), a.values(), first, end, swapped);
    });
    for (const auto& block : blocks) {
      add(block, 1);
    }
  } else {
    checkpoint(execution, 0);
    for_each_pair(a, b, [&](double x, double y, double mass) { add(term(x, y), mass); });
  }
  std::array<double, K> result{};
  std::ranges::transform(sums, result.begin(), &CompensatedSum::value);
  return result;
}

/// A factor that keeps the squared differences of two samples from overflowing or underflowing.
double difference_factor(const Observations& a, const Observations& b);

/// W2 between two samples, in one pass.
double sample_distance(const Observations& a, const Observations& b, const Execution& execution);

/// Describes D = Q_a - Q_b. Each figure comes from D itself, so that close samples lose no digits.
struct SampleDifference {
  double mean = 0;
  double sd = 0;
  double mean_size = 0;
  /// The sd of a less that of b.
  double widening = 0;
};

SampleDifference sample_difference(const Observations& a, const Observations& b,
                                   const Execution& execution);

}  // namespace wasserfit::detail
