#include "geometry/permutation.hpp"

#include <algorithm>

#include "geometry/pairing.hpp"
#include "numerics/random.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

constexpr std::uint64_t max_pooled = 5'000'000;
/// On values times draws: a few seconds.
constexpr std::uint64_t max_work = 500'000'000;

/// Each value as often as it was observed.
std::vector<double> observed_values(const Observations& sample) {
  std::vector<double> values;
  values.reserve(sample.n());
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const double count = sample.weights().empty() ? 1 : sample.weights()[i];
    values.insert(values.end(), static_cast<std::size_t>(count), sample.values()[i]);
  }
  return values;
}

/// Deals the pooled values into two groups, which stay sorted (Knuth's selection sampling). Each
/// group has one place to spare, so that a value can be written to both without a branch.
void deal(std::span<const double> pooled, RandomStream random, std::span<double> first,
          std::span<double> second) {
  const std::uint64_t wanted = first.size() - 1;
  std::uint64_t taken = 0;
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < pooled.size(); ++i) {
    bits = i % 2 == 0 ? random.bits() : bits << 32;
    first[taken] = second[i - taken] = pooled[i];
    taken += (((bits >> 32) * (pooled.size() - i)) >> 32) + taken < wanted ? 1U : 0U;
  }
}

}  // namespace

std::optional<std::string> permutation_obstacle(const Observations& a, const Observations& b,
                                                std::uint64_t draws) {
  const std::uint64_t pooled = a.n() + b.n();
  if (pooled > max_pooled) {
    return join("There is no p-value of the distance, since its test takes at most ", max_pooled,
                " values in all, and there are ", pooled, ".");
  }
  if (pooled * draws > max_work) {
    return join("There is no p-value of the distance, since ", draws, " permutations of ", pooled,
                " values would take long; set `draws` to ", max_work / pooled, " or fewer.");
  }
  return std::nullopt;
}

double permutation_p_value(const Observations& a, const Observations& b,
                           const CompareOptions& options, const Execution& execution) {
  const auto more = observed_values(a.n() < b.n() ? b : a);
  const auto fewer = observed_values(a.n() < b.n() ? a : b);
  std::vector<double> pooled(more.size() + fewer.size());
  std::ranges::merge(more, fewer, pooled.begin());
  const auto statistic = [&, factor = difference_factor(a, b)](std::span<const double> first,
                                                               std::span<const double> second) {
    return integrate_cells<1>(
        first.first(more.size()), second.first(fewer.size()), 0, more.size(),
        [factor](double x, double y) { return std::array{square((x - y) * factor)}; })[0];
  };
  // A relabelling that ties with the data must count, however its sum is rounded.
  const double threshold = statistic(more, fewer) * (1 - 1e-10);

  return share_as_far(options.draws, execution, [&] {
    return [&, first = Buffer(more.size() + 1),
            second = Buffer(fewer.size() + 1)](std::uint64_t draw) mutable {
      deal(pooled, {Purpose::permutation, options.seed, draw}, first.span(), second.span());
      return statistic(first.span(), second.span()) >= threshold;
    };
  });
}

}  // namespace wasserfit::detail
