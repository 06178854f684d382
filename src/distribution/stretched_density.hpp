#pragma once

#include <cmath>
#include <vector>

#include "numerics/minimise.hpp"
#include "numerics/tabulation.hpp"
#include "wasserfit/distribution.hpp"

namespace wasserfit::detail {

/// A smooth, rising map from the whole line onto the support. In terms of its argument z, power
/// laws at the ends of the support become exponentials, as `Tabulation` needs.
struct Stretch {
  double lower = 0;
  double upper = 0;
  double centre = 0;  // These two serve where there is no bound.
  double width = 1;

  bool bounded() const { return std::isfinite(lower) && std::isfinite(upper); }

  double x(double z) const {
    if (bounded()) {
      const auto share = Probability::from_logit(z);
      return z < 0 ? lower + (upper - lower) * share.lower : upper - (upper - lower) * share.upper;
    }
    if (std::isfinite(lower) || std::isfinite(upper)) {
      return std::isfinite(lower) ? lower + width * std::exp(z) : upper - width * std::exp(-z);
    }
    return centre + width * std::sinh(z);
  }

  double slope(double z) const {
    if (bounded()) {
      const auto share = Probability::from_logit(z);
      return (upper - lower) * share.lower * share.upper;
    }
    if (std::isfinite(lower) || std::isfinite(upper)) {
      return width * std::exp(std::isfinite(lower) ? z : -z);
    }
    return width * std::cosh(z);
  }

  double z(double x) const {
    if (std::isfinite(lower) || std::isfinite(upper)) {
      return std::log(std::isfinite(lower) ? x - lower : width) -
             std::log(std::isfinite(upper) ? upper - x : width);
    }
    return std::asinh((x - centre) / width);
  }
};

/// The user's density as that of z, once a scan has found where its mass lies.
class StretchedDensity {
 public:
  /// `density` must outlive this.
  StretchedDensity(const Distribution::Function& density, double lower, double upper);

  const Stretch& stretch() const { return stretch_; }
  /// The table's logit is z.
  Tabulation tabulate() const;

 private:
  struct Peak {
    double z;
    /// The mass over the height.
    double extent;
  };

  double at(double z) const;
  double extended(double z) const;
  Peak scan();

  const Distribution::Function& density_;
  Stretch stretch_;
  /// In terms of x. Outside `alive_` the density is taken to be 0.
  std::vector<double> peaks_;
  Interval alive_;
  Interval seen_{infinity, -infinity};
};

}  // namespace wasserfit::detail
