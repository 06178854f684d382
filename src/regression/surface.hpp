#pragma once

#include "estimation/likelihood/likelihood_surface.hpp"
#include "inference/profiler.hpp"
#include "regression/slopes.hpp"

namespace wasserfit::detail {

/// The likelihood of a regression, in coordinates that are free of every unit and origin.
///
/// A point starts as one of a plain fit to the residuals of least squares, which is the member at
/// the mean of the terms. The slopes of loc follow, and then those of ln(scale).
class RegressionSurface {
 public:
  /// The arguments must outlive it. It leaves out the term `without`.
  RegressionSurface(const Design& design, const Model& model, const RegressOptions& options,
                    const Execution& execution, const RegressionTerm* without = nullptr);
  RegressionSurface(const RegressionSurface&) = delete;
  RegressionSurface& operator=(const RegressionSurface&) = delete;
  ~RegressionSurface() = default;

  const ShapeSpace& space() const { return space_; }
  /// Of the data in their own unit.
  double loglik(std::span<const double> point) const;
  /// The highest point that is a clear maximum, or one with a shape at the end of its range.
  std::optional<Vector> maximum() const;
  /// Empty unless the point is a clear maximum. It refers to this surface, as the next does.
  std::optional<Peak> peak_at(const Vector& point) const;
  Profiler profiler(const Peak& peak, std::span<const double> codes) const;

  /// In the order of `Regression::coefficients`, each is offset + factor * its standard value.
  struct Units {
    Column offsets;
    Column factors;
  };
  Units units() const;
  Column standard_coefficients(std::span<const double> point) const;

 private:
  struct Parts {
    std::span<const double> plain;
    Column loc;
    Column log_scale;
  };

  Parts split(std::span<const double> point) const;
  std::shared_ptr<const Observations> residuals() const;
  double cost(std::span<const double> point) const;
  Terrain terrain(const Vector& point) const;

  const Design& design_;
  const Execution& execution_;
  bool log_;
  FitOptions plain_options_;
  ShapeSpace space_;
  Slopes loc_;
  Slopes scale_;
  /// The slopes of least squares.
  Column first_loc_;
  Column first_scale_;
  std::shared_ptr<const Observations> residuals_;
  Problem problem_;
  LikelihoodSurface plain_;
};

/// What a `Regression` keeps, to be inferred and drawn.
struct Regressor {
  Design design;
  Vector maximum = {};
};

/// Throws for a regression that was read back.
const Regressor& regressor_of(const Regression& regression);

}  // namespace wasserfit::detail
