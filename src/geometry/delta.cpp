#include "geometry/delta.hpp"

#include <cmath>

#include "geometry/plain_map.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

/// A quantile of the source is a trace if the target's is this many times further above it than
/// their means are. A ratio to a trace is wild if it is that many times the ratio of the means.
constexpr double trace_factor = 5;
constexpr double wild_factor = 2;

double ratio_or_one(double above, double below) {
  return std::isfinite(above / below) && std::isfinite(below) ? above / below : 1;
}

}  // namespace

Vector delta_images(std::span<const double> values, std::span<const Probability> at,
                    const Distribution& from, const Distribution& to, const MapOptions& options,
                    MapTally& tally, const Execution& execution) {
  const Vector sources = quantiles_at(from, at, execution);
  Vector images = quantiles_at(to, at, execution);
  if (options.delta == Delta::difference) {
    for (std::size_t i = 0; i < images.size(); ++i) {
      images[i] += values[i] - sources[i];
    }
    return images;
  }
  if (const double least = std::min({values[0], sources[0], images[0]}); least < 0) {
    fail("`delta` ratio needs values that are not negative, but ",
         least == values[0]    ? "those to map reach "
         : least == sources[0] ? "the source reaches "
                               : "the target reaches ",
         least, "; use `delta` difference");
  }
  const double mean =
      std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
  const double change = ratio_or_one(mean, from.mean());
  const double bias = ratio_or_one(to.mean(), from.mean());
  for (std::size_t i = 0; i < images.size(); ++i) {
    const double x = values[i];
    const double source = sources[i];
    const bool wild = images[i] > trace_factor * bias * source && x > wild_factor * change * source;
    if (x == 0 && !options.split_ties) {
      images[i] = 0;
    } else if (source > 0 && !wild) {
      images[i] *= x / source;
    } else if (images[i] > 0) {
      // The series' own change stands in for the ratio, and what it leaves is added.
      images[i] = change * images[i] + bias * (x - change * source);
      tally.over_traces += x > 0 ? 1 : 0;
    }
  }
  return images;
}

}  // namespace wasserfit::detail
