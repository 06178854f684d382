#include "geometry/plain_map.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "geometry/pairing.hpp"
#include "geometry/sorted_series.hpp"

namespace wasserfit::detail {
namespace {

void read_steps(const Observations& sample, std::span<const Probability> at,
                std::span<double> out) {
  const auto values = sample.values();
  std::size_t j = std::clamp<std::size_t>(sample.first_edge_from(at.front()), 1, values.size()) - 1;
  for (std::size_t i = 0; i < at.size(); ++i) {
    while (clearly_below(sample.edge(j + 1), at[i])) {
      ++j;
    }
    const bool on_step = j + 1 < values.size() && !clearly_below(at[i], sample.edge(j + 1));
    out[i] = on_step ? std::midpoint(values[j], values[j + 1]) : values[j];
  }
}

/// Straight lines between the images of ascending knots.
class KnotMap {
 public:
  KnotMap(Vector knots, Vector images) : knots_(std::move(knots)), images_(std::move(images)) {
    // A computed quantile may fall by a rounding error.
    std::partial_sum(images_.begin(), images_.end(), images_.begin(), std::ranges::max);
  }

  // The binary searches of a batch run in step, so that their cache misses overlap.
  void operator()(std::span<double> values) const {
    constexpr std::size_t batch = 16;
    for (std::size_t first = 0; first < values.size(); first += batch) {
      const auto x = values.subspan(first, std::min(batch, values.size() - first));
      std::array<std::size_t, batch> below{};
      for (std::size_t left = knots_.size(); left > 1; left -= left / 2) {
        for (std::size_t i = 0; i < x.size(); ++i) {
          below[i] += (knots_[below[i] + left / 2] <= x[i]) * (left / 2);
        }
      }
      for (std::size_t i = 0; i < x.size(); ++i) {
        x[i] = std::isnan(x[i]) ? x[i] : image(x[i], below[i]);
      }
    }
  }

 private:
  double image(double x, std::size_t k) const {
    if (x <= knots_[k] || k + 1 == knots_.size()) {
      return images_[k];
    }
    const double share = (x - knots_[k]) / (knots_[k + 1] - knots_[k]);
    return std::min(images_[k] + share * (images_[k + 1] - images_[k]), images_[k + 1]);
  }

  Vector knots_;
  Vector images_;
};

PlainMap map_from_sample(const Observations& source, const Distribution& to, bool around_ties,
                         const Execution& execution) {
  Vector knots;
  std::vector<Probability> at;
  std::vector<Tie> ties;
  for_each_run(source.values(), [&](std::size_t first, std::size_t end) {
    const double x = source.values()[first];
    const Window share{source.edge(first), source.edge(end)};
    const double observations = share.length() * static_cast<double>(source.n());
    const bool tied = end - first > 1 || observations > 1.999;
    if (tied) {
      ties.push_back({x, share});
    }
    if (tied && around_ties) {
      const double inset = 0.5 / std::max(observations, 2.0);
      knots.insert(knots.end(), {x, x});
      at.insert(at.end(), {share.at(inset), share.at(1 - inset)});
    } else {
      knots.push_back(x);
      at.push_back(
          {(share.from.lower + share.to.lower) / 2, (share.from.upper + share.to.upper) / 2});
    }
  });
  return {KnotMap(std::move(knots), quantiles_at(to, at, execution)), std::move(ties)};
}

/// From a model: any function of a value inside its support.
auto pointwise(const Law& source, auto image) {
  return [lowest = source.quantile(impossible), highest = source.quantile(certain),
          image = std::move(image)](std::span<double> values) {
    for (double& x : values) {
      x = std::isnan(x) ? x : image(std::clamp(x, lowest, highest));
    }
  };
}

}  // namespace

Vector quantiles_at(const Distribution& distribution, std::span<const Probability> at,
                    const Execution& execution) {
  Vector quantiles(at.size());
  const SamplePointer steps = sample_of(distribution);
  for_each_block(at.size(), execution, [&](std::size_t, std::size_t first, std::size_t end) {
    const auto part = at.subspan(first, end - first);
    const auto out = std::span(quantiles).subspan(first, end - first);
    if (steps) {
      read_steps(*steps, part, out);
    } else {
      std::ranges::transform(part, out.begin(),
                             [&](Probability p) { return distribution.law()->quantile(p); });
    }
  });
  return quantiles;
}

PlainMap plain_map(const Distribution& from, const Distribution& to, bool around_ties,
                   const Execution& execution) {
  const Law& source = *from.law();
  if (const auto shared = shared_shape({from, to})) {
    return {pointwise(source, [locs = shared->locs, scales = shared->scales](double x) {
      return locs[1] + scales[1] * ((x - locs[0]) / scales[0]);
    })};
  }
  if (const Form form = form_of(from); form.smooth.empty()) {
    return map_from_sample(*moved_sample(form.steps, form.loc, 1), to, around_ties, execution);
  }
  // A mass at zero moves as its middle does.
  const bool from_zero = source.cdf(-std::numeric_limits<double>::min()).lower == 0;
  PlainMap map{pointwise(source, [from, to, from_zero](double x) {
    const Probability p = from.law()->cdf(x);
    return to.law()->quantile(x == 0 && from_zero ? Probability::from_lower(p.lower / 2) : p);
  })};
  if (from_zero && source.cdf(0).lower > 0) {
    map.ties.push_back({0, {impossible, source.cdf(0)}});
  }
  return map;
}

}  // namespace wasserfit::detail
