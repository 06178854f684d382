#pragma once

#include "estimation/likelihood/likelihood_surface.hpp"
#include "inference/profiler.hpp"

namespace wasserfit::detail {

/// The likelihood about a maximum-likelihood fit. A share of zeros is one more coordinate.
class FitProfile {
 public:
  /// The problem must outlive it.
  FitProfile(const Problem& problem, const Vector& values);
  FitProfile(const FitProfile&) = delete;
  FitProfile& operator=(const FitProfile&) = delete;
  ~FitProfile() = default;

  /// Why there is no `profiler`; empty if there is one.
  const std::string& obstacle() const { return obstacle_; }
  Profiler profiler() const;
  /// Whether loc is free, but lies on the least value and is taken as known.
  bool holds_loc() const { return holds_loc_; }

 private:
  FixedValues held_;
  bool holds_loc_;
  bool log_;
  bool has_zeros_;
  ShapeSpace space_;
  LikelihoodSurface surface_;
  std::optional<Peak> peak_;
  std::string obstacle_;
};

/// Evenly spaced percentiles of the distribution whose intervals are those of the profile, to pool
/// as draws are. Empty if the quantity has no interval.
std::vector<Outcome> profile_outcomes(const Profiler& profiler, const Quantity& quantity);

}  // namespace wasserfit::detail
