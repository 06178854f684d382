#pragma once

#include <optional>
#include <vector>

#include "estimation/problem.hpp"
#include "estimation/projection.hpp"

namespace wasserfit::detail {

/// The neighbourhood of a fit, as loc + scale * Q0(u; t). The coordinates t are those of a
/// family's free shapes. For a general model they are its free parameters, and loc and scale are
/// fixed at 0 and 1.
class Chart {
 public:
  /// One coordinate, with Q0 a small step to either side of the estimate.
  struct Coordinate {
    std::size_t parameter = 0;
    /// Empty for a general model.
    std::optional<Axis> axis = {};
    bool at_limit = false;
    double step = 0;
    LawPointer below = {};
    LawPointer above = {};
  };

  /// Throws unless `fit` is the Wasserstein fit of the problem.
  Chart(const Problem& problem, const Fit& fit);

  const Problem& problem() const { return problem_; }
  bool is_family() const { return family_of(problem_.model) != nullptr; }
  const std::vector<Coordinate>& coordinates() const { return coordinates_; }
  bool at_limit() const;
  std::size_t free_count() const {
    return t_.size() + (fixed_loc_ ? 0 : 1) + (fixed_scale_ ? 0 : 1);
  }

  /// At the estimate.
  const Vector& t() const { return t_; }
  const LawPointer& base() const { return base_; }
  double scale() const { return scale_; }
  const std::optional<double>& fixed_loc() const { return fixed_loc_; }
  const std::optional<double>& fixed_scale() const { return fixed_scale_; }

  /// The parameters other than loc and scale, fixed ones too.
  Vector shapes_at(std::span<const double> t) const;
  LawPointer base_at(std::span<const double> t) const;
  /// How far the parameter of coordinate `j` moves from `below` to `above`.
  double span(std::size_t j) const;
  /// The best loc and scale for the data, given Q0.
  Projection projection(const Law& base) const;

 private:
  double general_step(std::size_t j) const;
  LawPointer moved(std::size_t j, double step) const;

  const Problem& problem_;
  Vector shapes_;
  std::vector<Coordinate> coordinates_;
  Vector t_;
  LawPointer base_;
  double scale_ = 1;
  std::optional<double> fixed_loc_ = 0;
  std::optional<double> fixed_scale_ = 1;
};

/// What inference reports on: a model's parameters, then mean, sd and the quantiles.
struct Quantities {
  std::size_t parameters = 0;
  std::vector<Probability> probabilities;

  std::size_t mean() const { return parameters; }
  std::size_t sd() const { return parameters + 1; }
  std::size_t quantile(std::size_t i) const { return parameters + 2 + i; }
  std::size_t size() const { return quantile(probabilities.size()); }
  /// The mean, sd or a quantile of a law, by its place among all the quantities.
  double of(const Law& law, std::size_t index) const {
    return index == mean() ? law.mean()
           : index == sd() ? law.sd()
                           : law.quantile(probabilities[index - quantile(0)]);
  }
};

}  // namespace wasserfit::detail
