#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "numerics/probability.hpp"
#include "numerics/tabulation.hpp"

namespace wasserfit::detail {

/// A quantile function Q as seen through a window.
struct Restriction {
  double mean = 0;
  double sd = 0;
  /// The integral of Q - mean from the window's start to a p inside it, over the window's length.
  /// It may refer to the law, which must outlive it.
  std::function<double(Probability)> integral;
};

/// What a `Distribution` is inside the library. Arguments are never NaN, but may be infinite or
/// at the ends of [0, 1].
class Law {
 public:
  Law() = default;
  Law(const Law&) = delete;
  Law& operator=(const Law&) = delete;
  virtual ~Law() = default;

  virtual double quantile(Probability p) const = 0;
  virtual Probability cdf(double x) const = 0;
  virtual double log_density(double x) const = 0;

  /// The density at Q(p), which a law may know better than it knows Q(p). Infinite at an atom.
  virtual double density_at(Probability p) const { return std::exp(log_density(quantile(p))); }
  /// Q(p) less a constant, chosen so that the values near one end keep their digits.
  virtual double shifted_quantile(Probability p, bool /*upper_end*/) const { return quantile(p); }

  virtual double mean() const = 0;
  virtual double sd() const = 0;
  /// By quadrature, unless a law knows better.
  virtual double skewness() const { return standardised_moment(3); }
  virtual double kurtosis() const { return standardised_moment(4); }

  /// L(p), for p inside (0, 1) and a finite mean.
  virtual double integral(Probability p) const = 0;
  /// Ascending points at which panels must end, since Q is not smooth across them.
  virtual std::vector<Probability> breakpoints() const { return {}; }
  virtual Restriction restricted(Window window) const;

  /// Outside it, Q only marks a limit that censored values lie beyond.
  virtual Window known() const { return {}; }
  /// The least 1 - u at which Q can be evaluated.
  virtual double upper_resolution() const { return 0; }
  /// Whether Q takes so long that a simulation should interpolate it.
  virtual bool slow() const { return false; }

  /// Q - centre, fit for integrals of its powers up to `power`.
  Tabulation tabulate(Window window, int power, double centre) const;

 private:
  double standardised_moment(int power) const;
};

using LawPointer = std::shared_ptr<const Law>;

/// scale * Q, for a scale of either sign.
struct Term {
  LawPointer law;
  double scale = 1;
};

}  // namespace wasserfit::detail
