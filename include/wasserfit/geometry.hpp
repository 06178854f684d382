#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wasserfit/execution.hpp"
#include "wasserfit/model.hpp"
#include "wasserfit/sample.hpp"

namespace wasserfit {

namespace detail {
class Transport;
}

/// W2, in the unit of the values; never its square. It may be infinite if a variance is.
double distance(const Distribution& a, const Distribution& b, const Execution& execution = {});

struct CompareOptions {
  /// Permutations for the p-value of two samples; 0 leaves it out.
  std::uint64_t draws = 999;
  std::uint64_t seed = 0;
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
};

/// The distance, and how much of it is a shift, a change of spread and a change of shape.
Comparison compare(const Distribution& a, const Distribution& b, const CompareOptions& options = {},
                   const Execution& execution = {});

/// The optimal map, Q_to(F_from(x)). It never falls. Immutable, cheap to copy, and thread-safe.
///
/// A value of a source sample, with all its ties, goes to the target's quantile at the middle of
/// its share of the probability. Between such values the map is linear.
class TransportMap {
 public:
  TransportMap(const Distribution& from, const Distribution& to, const Execution& execution = {});

  /// NaN gives NaN. A value outside the source's range goes where the nearer end of it does, which
  /// from a model is the end of the target's support, and may be infinite.
  double operator()(double x) const;
  /// The same for many. `mapped` must be as long as `values`, and may be the same memory.
  void apply(std::span<const double> values, std::span<double> mapped,
             const Execution& execution = {}) const;
  /// Whether x lies in the source's range, ends included.
  bool covers(double x) const;

 private:
  std::shared_ptr<const detail::Transport> transport_;
};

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
