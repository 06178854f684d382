#pragma once

#include "estimation/local_model.hpp"
#include "numerics/random.hpp"

namespace wasserfit::detail {

/// Values of Q0 are held as y = (Q0 - centre) / spread, which stays smooth as a shape nears its
/// limit.
struct Normalisation {
  double centre = 0;
  double spread = 1;
};

/// What the rows of loc, scale and a single free shape make of some ordered values.
struct Sums {
  double loc = 0;
  double scale = 0;
  double shape = 0;

  void add(double factor, const Sums& other) {
    loc += factor * other.loc;
    scale += factor * other.scale;
    shape += factor * other.shape;
  }
};

/// The steps, in logit(u) and in a shape's coordinate, at which a simulation tabulates Q0.
struct Resolution {
  double logit = 0.125;
  double coordinate = 0.06;
};

/// An estimator's equations at its estimate. They are rows that are linear in ordered values, so a
/// sample gives the same estimate as the data if it gives the same sums.
class Equations {
 public:
  explicit Equations(LocalModel local) : local_(std::move(local)) {}
  Equations(const Equations&) = delete;
  Equations& operator=(const Equations&) = delete;
  virtual ~Equations() = default;

  /// The number of observations, among which the ordered values have their ranks.
  virtual std::uint64_t n() const = 0;
  /// How many of the ordered values differ in the data.
  virtual std::size_t distinct() const = 0;
  /// The odds of the ordered values' probabilities, in one simulated sample.
  virtual void draw(RandomStream random, Vector& odds) const = 0;
  /// The statistic of the test of fit, for the data and for a sample, which it may overwrite.
  virtual double observed_misfit() const = 0;
  virtual double misfit(std::span<double> y, const Sums& sums, Normalisation unit) const = 0;
  /// The probabilities about which the ordered values scatter, if they are single points.
  virtual std::span<const Probability> positions() const { return {}; }
  virtual Resolution resolution() const { return {}; }
  /// Whether the rows' sums are uncorrelated, each with variance scale^2.
  virtual bool whitened() const { return false; }

  const LocalModel& local() const { return local_; }
  std::size_t size() const { return weights_.size(); }
  /// One row for each direction in which the equations see the model move: loc, scale, the shapes.
  const Matrix& rows() const { return rows_; }
  /// The move of the `LocalModel` that each direction stands for, as columns.
  const Matrix& directions() const { return directions_; }
  bool complete() const { return directions_.rows() == directions_.cols(); }
  /// The rows times (x - fitted) / scale, where the fitted values are loc + scale * Q0.
  Column shortfall(const Column& y, Normalisation unit) const;

  // The rest serve a model with at most one free shape.

  const std::vector<Sums>& weights() const { return weights_; }
  Sums sums(std::span<const double> y) const;
  /// The loc and scale with which these sums meet their equations; the scale may be infinite.
  LocScale solve(const Sums& y, Normalisation unit) const;
  /// What is then left of the shape's equation. It rises with t, and is NaN without a scale.
  double residual(const Sums& y, Normalisation unit) const;

 protected:
  /// The data are centre + scale * deviations. If loc is free, only the first row may see a
  /// constant.
  void set_rows(Matrix rows, Matrix directions, double centre, const Column& deviations);

  /// The sums of Q0 itself.
  Sums denormalised(const Sums& y, Normalisation unit) const;
  const Sums& sums_of_one() const { return one_sums_; }

 private:
  Sums by_parameter(const Column& sums) const;

  LocalModel local_;
  Matrix rows_;
  Matrix directions_;
  /// The rows times 1, and times (x - origin_) / scale.
  Column of_one_;
  Column observed_;
  double origin_ = 0;
  std::vector<Sums> weights_;
  Sums one_sums_;
  Sums observed_sums_;
};

}  // namespace wasserfit::detail
