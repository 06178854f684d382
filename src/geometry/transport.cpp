#include <algorithm>
#include <cmath>
#include <numeric>

#include "geometry/form.hpp"
#include "geometry/pairing.hpp"
#include "numerics/text.hpp"
#include "wasserfit/geometry.hpp"

namespace wasserfit {
namespace detail {

class Transport {
 public:
  /// Replaces each value by its image. Each is NaN, or lies inside the source's range.
  using Map = std::function<void(std::span<double>)>;

  Transport(const Law& source, Map map)
      : lowest_(source.quantile(impossible)),
        highest_(source.quantile(certain)),
        map_(std::move(map)) {}

  void apply(std::span<const double> values, std::span<double> mapped) const {
    std::ranges::transform(values, mapped.begin(),
                           [this](double x) { return std::clamp(x, lowest_, highest_); });
    map_(mapped);
  }
  bool covers(double x) const { return std::isfinite(x) && x >= lowest_ && x <= highest_; }

 private:
  double lowest_;
  double highest_;
  Map map_;
};

namespace {

/// From a model: any function of the value.
Transport::Map pointwise(auto image) {
  return [image = std::move(image)](std::span<double> values) {
    for (double& x : values) {
      x = std::isnan(x) ? x : image(x);
    }
  };
}

/// A sample's quantiles at ascending probabilities. On a step, the middle of the two values.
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

/// From a sample: straight lines between the images of its distinct values.
class KnotMap {
 public:
  KnotMap(const Observations& source, const Distribution& target, const Execution& execution) {
    const auto x = source.values();
    std::vector<Probability> middles;
    for (std::size_t first = 0, end = 1; first < x.size(); ++end) {
      if (end == x.size() || x[end] > x[first]) {
        const Probability from = source.edge(first);
        const Probability to = source.edge(end);
        knots_.push_back(x[first]);
        middles.push_back({(from.lower + to.lower) / 2, (from.upper + to.upper) / 2});
        first = end;
      }
    }
    images_.resize(knots_.size());
    const SamplePointer steps = sample_of(target);
    for_each_block(knots_.size(), execution, [&](std::size_t, std::size_t first, std::size_t end) {
      const auto at = std::span(middles).subspan(first, end - first);
      const auto out = std::span(images_).subspan(first, end - first);
      if (steps) {
        read_steps(*steps, at, out);
      } else {
        std::ranges::transform(at, out.begin(),
                               [&](Probability p) { return target.law()->quantile(p); });
      }
    });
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
    if (x == knots_[k]) {
      return images_[k];
    }
    const double share = (x - knots_[k]) / (knots_[k + 1] - knots_[k]);
    return std::min(images_[k] + share * (images_[k + 1] - images_[k]), images_[k + 1]);
  }

  std::vector<double> knots_;
  std::vector<double> images_;
};

Transport make_transport(const Distribution& from, const Distribution& to,
                         const Execution& execution) {
  if (holds_logs(from) || holds_logs(to)) {
    fail("a summary of logarithms cannot map the values themselves; make it without `log`");
  }
  if (const auto shared = shared_shape({from, to})) {
    const auto affine_map = [locs = shared->locs, scales = shared->scales](double x) {
      return locs[1] + scales[1] * ((x - locs[0]) / scales[0]);
    };
    return {*from.law(), pointwise(affine_map)};
  }
  if (const Form form = form_of(from); form.smooth.empty()) {
    const SamplePointer steps = moved_sample(form.steps, form.loc, 1);
    return {*steps, KnotMap(*steps, to, execution)};
  }
  // A mass at zero moves as its middle does.
  const Probability below_zero = from.law()->cdf(-std::numeric_limits<double>::min());
  return {*from.law(), pointwise([from, to, below_zero](double x) {
            const Probability p = from.law()->cdf(x);
            return to.law()->quantile(
                x == 0 && below_zero.lower == 0 ? Probability::from_lower(p.lower / 2) : p);
          })};
}

}  // namespace
}  // namespace detail

TransportMap::TransportMap(const Distribution& from, const Distribution& to,
                           const Execution& execution)
    : transport_(std::make_shared<detail::Transport>(detail::make_transport(from, to, execution))) {
}

double TransportMap::operator()(double x) const {
  transport_->apply({&x, 1}, {&x, 1});
  return x;
}

void TransportMap::apply(std::span<const double> values, std::span<double> mapped,
                         const Execution& execution) const {
  if (mapped.size() != values.size()) {
    detail::fail("there are ", values.size(), " values but room for ", mapped.size());
  }
  detail::for_each_block(
      values.size(), execution, [&](std::size_t, std::size_t first, std::size_t end) {
        transport_->apply(values.subspan(first, end - first), mapped.subspan(first, end - first));
      });
}

bool TransportMap::covers(double x) const { return transport_->covers(x); }

std::vector<Move> transport_plan(const Sample& from, const Sample& to) {
  std::vector<Move> plan;
  detail::for_each_pair(from.data(), to.data(), [&](double x, double y, double mass) {
    if (plan.empty() || plan.back().from != x || plan.back().to != y) {
      plan.push_back({x, y, 0});
    }
    plan.back().mass += mass;
  });
  return plan;
}

}  // namespace wasserfit
