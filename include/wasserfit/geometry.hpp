#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wasserfit/execution.hpp"
#include "wasserfit/inference.hpp"
#include "wasserfit/model.hpp"
#include "wasserfit/sample.hpp"

namespace wasserfit {

namespace detail {
class Transport;
}

/// W2, in the unit of the values; never its square. It may be infinite if a variance is.
double distance(const Distribution& a, const Distribution& b, const Execution& execution = {});

struct CompareOptions {
  /// Permutations for the p-values of two samples; 0 leaves them out.
  std::uint64_t draws = 999;
  std::uint64_t seed = 0;
  /// Compare the `logarithm_of` each side.
  bool log = false;
  /// Probabilities at which to give the difference, and the level of its intervals.
  std::vector<double> quantiles = {};
  double level = 0.95;
};

/// Throws if the options are wrong whatever the data.
void check_options(const CompareOptions& options);

/// The quantile of b less that of a, with an interval that assumes no family. The figures are NaN
/// where a sample is too small to reach the probability.
struct QuantileDifference : Estimate {
  double probability = 0;
  double a = 0;
  double b = 0;
  /// If those are logarithms: the quantile of b over that of a, in the data's own unit.
  std::optional<Estimate> ratio = {};
};

struct Comparison {
  double distance = 0;
  /// They add up to distance^2. With an infinite variance, a part that has no meaning is NaN.
  double location_squared = 0;
  double scale_squared = 0;
  double shape_squared = 0;
  /// Between two samples only.
  std::optional<double> w1 = {};
  /// Of the test that two samples come from one population.
  std::optional<double> p_value = {};
  /// If a side is a summary: the values themselves give a `distance` and `w1` within this much.
  std::optional<double> summary_distance = {};
  /// Why a figure is absent or infinite, in sentences.
  std::vector<std::string> notes = {};
  /// Of the same test by W2 between the pooled ranks, which no skew or outlier blunts.
  std::optional<double> rank_p_value = {};
  std::vector<QuantileDifference> quantile_differences = {};
  double level = 0.95;
  /// Whether the figures describe logarithms.
  bool log = false;
};

/// The distribution of ln X, for a positive X. A summary of logarithms is that already.
Distribution logarithm_of(const Distribution& distribution);

/// The distance, and how much of it is a shift, a change of spread and a change of shape.
Comparison compare(const Distribution& a, const Distribution& b, const CompareOptions& options = {},
                   const Execution& execution = {});

/// How a change from the source is measured, and kept.
enum class Delta : std::uint8_t { difference, ratio };

std::string_view name_of(Delta delta);

struct MapOptions {
  /// Beyond the source's range, shift a value as the nearer end is shifted.
  bool extrapolate = false;
  /// Spread equal values evenly over their share of the target, in an order that `seed` chooses.
  bool split_ties = false;
  /// Quantile delta mapping: rank the values among themselves, and give the target's quantile at
  /// each rank the change that the value has from the source's.
  std::optional<Delta> delta = {};
  std::uint64_t seed = 0;

  /// Whether an image depends on the other values, so that a series must be mapped in one call.
  bool needs_whole_series() const { return split_ties || delta; }
};

/// What a map met that its user should know. The tallies of a series' parts add up.
struct MapTally {
  /// Those that are not NaN.
  std::uint64_t values = 0;
  /// Beyond the source's range, and mapped as its end is.
  std::uint64_t clamped = 0;
  /// Images that are infinite, or negative although neither the value nor the target is.
  std::uint64_t infinite = 0;
  std::uint64_t negative = 0;
  /// With `delta`: values whose ratio would have been one to a trace, and those of short series.
  std::uint64_t over_traces = 0;
  std::uint64_t in_short_series = 0;
  /// The largest tie of a source that was not split, although splitting would move some of it.
  double tie = 0;
  double tie_share = 0;
  /// The labels of the groups that lack a source or a target, and the number of their values.
  std::vector<std::string> unmapped_groups = {};
  std::uint64_t unmapped = 0;

  MapTally& operator+=(const MapTally& other);
  std::vector<Warning> warnings() const;
};

/// The optimal map, Q_to(F_from(x)). Immutable, cheap to copy, and thread-safe.
///
/// Without options it never falls. A value of a source sample, with all its ties, goes to the
/// target's quantile at the middle of its share of the probability. Between such values the map is
/// linear.
class TransportMap {
 public:
  TransportMap(const Distribution& from, const Distribution& to, const Execution& execution = {});
  TransportMap(const Distribution& from, const Distribution& to, const MapOptions& options,
               const Execution& execution);

  /// NaN gives NaN. A value outside the source's range goes where the nearer end of it does, which
  /// from a model is the end of the target's support, and may be infinite.
  double operator()(double x) const;
  /// The same for a series. `mapped` must be as long as `values`, and may be the same memory.
  MapTally apply(std::span<const double> values, std::span<double> mapped,
                 const Execution& execution = {}) const;
  /// Whether x lies in the source's range, ends included.
  bool covers(double x) const;

 private:
  std::shared_ptr<const detail::Transport> transport_;
};

/// A month, a station or the like, with its own map. An end is empty if it has no data there.
struct MapGroup {
  /// It also keys the order of the group's ties, which no other group affects.
  std::string label;
  std::optional<Distribution> from = {};
  std::optional<Distribution> to = {};
};

/// Maps value i as a member of `groups[places[i]]`. Those of a group that lacks an end become NaN,
/// and it throws if that is all of them.
MapTally map_groups(std::span<const double> values, std::span<const std::size_t> places,
                    const std::vector<MapGroup>& groups, std::span<double> mapped,
                    const MapOptions& options = {}, const Execution& execution = {});

/// A share of the probability, and the values between which it moves.
struct Move {
  double from = 0;
  double to = 0;
  double mass = 0;
};

/// The optimal plan, ascending, with one move for each pair of distinct values that it joins.
std::vector<Move> transport_plan(const Sample& from, const Sample& to);

/// The weighted mean of the quantile functions. Weights are relative; empty means equal. That of
/// samples is a sample (see `as_sample`), and that of one family with one shape is a member of it.
Distribution barycenter(const std::vector<Distribution>& distributions,
                        std::span<const double> weights = {});

/// The point at t, from 0 to 1, on the shortest path from a to b: Q = (1 - t) Q_a + t Q_b.
Distribution geodesic(const Distribution& a, const Distribution& b, double t);

/// Any distribution in the form that `fit` takes. A sample, or a barycenter of samples, is kept as
/// it is. Another becomes its means over `cells` ranges of probability, finer towards the tails,
/// with weights. It needs a finite variance.
Sample as_sample(const Distribution& distribution, std::size_t cells = 20'000);

enum class Coordinates : std::uint8_t {
  parameters,  ///< The model's own, in their order.
  mean_sd,     ///< For a family: its shapes, then mean and sd in place of loc and scale.
};

struct MetricTensor {
  std::vector<std::string> names;
  /// G, as rows in the order of `names`: W2^2(theta, theta + d) is about d' G d.
  std::vector<std::vector<double>> matrix;
};

/// G_ij, the integral of dQ/dtheta_i dQ/dtheta_j over u. Throws if the variance is infinite.
MetricTensor metric_tensor(const Model& model, const Params& params = {},
                           Coordinates coordinates = Coordinates::parameters);

/// cost = least_cost + location_squared + scale_squared. All four are squared distances.
struct CostSplit {
  /// From the sample to the estimate.
  double cost = 0;
  /// From the sample to the nearest distribution of the estimate's shape: the Wasserstein fit.
  double least_cost = 0;
  /// From that fit to the estimate: the squared differences of their means and of their sds.
  double location_squared = 0;
  double scale_squared = 0;
};

/// The Pythagorean split of the cost of any estimate, which must have a finite, positive sd.
CostSplit split_cost(const Sample& sample, const Distribution& estimate,
                     const Execution& execution = {});

}  // namespace wasserfit
