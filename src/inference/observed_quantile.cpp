#include "inference/observed_quantile.hpp"

#include <algorithm>
#include <cmath>

#include "inference/draws.hpp"
#include "numerics/special.hpp"
#include "observations/bucket_means.hpp"

namespace wasserfit::detail {
namespace {

/// The greatest rank among n whose value lies above the p quantile with a chance of at most `risk`;
/// or 0.
std::uint64_t rank_below(std::uint64_t n, Probability p, double risk) {
  std::uint64_t low = 0;
  for (std::uint64_t high = n + 1; high - low > 1;) {
    const std::uint64_t middle = low + (high - low) / 2;
    const Probability reach =
        rank_quantile(static_cast<double>(middle), static_cast<double>(n + 1 - middle),
                      Probability::from_upper(risk));
    (p < reach ? high : low) = middle;
  }
  return low;
}

}  // namespace

std::optional<Estimate> observed_quantile(const Observations& data, Support support, Probability p,
                                          const InferenceOptions& options) {
  if (p.tail() * (data.effective_n() + 1) < 1 - 1e-9) {
    return std::nullopt;
  }
  Estimate observed{data.as_observed(data.quantile(p))};
  if (!data.complete()) {
    const std::size_t step = std::clamp<std::size_t>(data.first_edge_from(p), 1, data.size()) - 1;
    return data.is_exact(step) && !data.truncated() && data.identified().holds(p)
               ? std::optional(observed)
               : std::nullopt;
  }
  if (data.weighting() == Weighting::weights) {
    return observed;
  }
  const double risk = tail_risk(options);
  const auto n = static_cast<double>(data.n());
  const auto bound = [&](bool upper) {
    const double sign = upper ? 1 : -1;
    const std::uint64_t rank = options.side == (upper ? Side::lower : Side::upper)
                                   ? 0
                                   : rank_below(data.n(), upper ? p.mirrored() : p, risk);
    if (rank == 0) {
      return !upper && support == Support::positive ? 0 : sign * infinity;
    }
    const Probability inside{(static_cast<double>(rank) - 0.5) / n,
                             (n - static_cast<double>(rank) + 0.5) / n};
    const std::size_t i =
        std::clamp<std::size_t>(data.first_edge_from(upper ? inside.mirrored() : inside), 1,
                                data.size()) -
        1;
    return data.as_observed(data.values()[i] +
                            (data.blur() != nullptr ? sign * data.blur()->width[i] : 0));
  };
  observed.lower = bound(false);
  observed.upper = bound(true);
  return observed;
}

}  // namespace wasserfit::detail
