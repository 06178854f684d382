#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// Mills's ratio M(t) = (1 - Phi(t)) / phi(t), for t above -1.
double mills_ratio(double t) {
  if (t > 20) {
    const double step = 1 / (t * t);
    double sum = 1;
    for (int odd = 19; odd > 0; odd -= 2) {
      sum = 1 - odd * step * sum;
    }
    return sum / t;
  }
  const double s = t / std::numbers::sqrt2;
  const double rounded = s * s;
  return std::sqrt(std::numbers::pi / 2) * std::erfc(s) * std::exp(rounded) *
         (1 + std::fma(s, s, -rounded));
}

/// M(t - gap) - M(t + gap) by Taylor's series, for a gap below 0.2 and t * gap below 1.
double mills_difference(double t, double gap) {
  double even = mills_ratio(t);
  double odd = (t * even - 1) * gap;
  double sum = odd;
  for (int n = 2; n < 20; n += 2) {
    even = (t * odd + gap * even) * (gap / n);
    odd = (t * even + gap * odd) * (gap / (n + 1));
    sum += odd;
  }
  return -2 * sum;
}

/// With z = (x / mu - 1) / sqrt(x) and gap = 1 / sqrt(x), the density is phi(z) gap^3, and the two
/// tails are phi(z) (M(-z) + M(z + 2 gap)) and phi(z) (M(z) - M(z + 2 gap)).
class InverseGaussian final : public Law {
 public:
  explicit InverseGaussian(double mu) : mu_(mu), root_(std::sqrt(mu)) {}

  double quantile(Probability p) const override {
    if (p.tail() == 0) {
      return p.lower == 0 ? 0 : infinity;
    }
    return mu_ * std::exp(log_ratio(p));
  }
  Probability cdf(double x) const override {
    if (x <= 0 || x / mu_ == infinity) {
      return x <= 0 ? impossible : certain;
    }
    const Place at = at_value(x);
    const double density = normal_density(at.z);
    const double lower = at.z < 0 ? density * lower_ratio(at) : 1;
    return lower <= 0.5 ? Probability::from_lower(lower)
                        : Probability::from_upper(density > 0 ? density * upper_ratio(at) : 0);
  }
  double log_density(double x) const override {
    return x > 0 ? -square(at_value(x).z) / 2 - 1.5 * std::log(x) - log_sqrt_two_pi : -infinity;
  }
  double mean() const override { return mu_; }
  double sd() const override { return mu_ * root_; }
  double skewness() const override { return 3 * root_; }
  double kurtosis() const override { return 3 + 15 * mu_; }
  double integral(Probability p) const override {
    const Place at = at_log_ratio(log_ratio(p));
    return -2 * mu_ * normal_density(at.z) * mills_ratio(at.z + 2 * at.gap);
  }
  bool slow() const override { return true; }

 private:
  struct Place {
    double z;
    double gap;
  };

  Place at_value(double x) const { return {(x - mu_) / mu_ / std::sqrt(x), 1 / std::sqrt(x)}; }
  Place at_log_ratio(double w) const {
    return {2 * std::sinh(w / 2) / root_, std::exp(-w / 2) / root_};
  }

  /// Each tail over phi(z).
  static double lower_ratio(Place at) {
    return mills_ratio(-at.z) + mills_ratio(at.z + 2 * at.gap);
  }
  double upper_ratio(Place at) const {
    return mu_ > 4 && at.gap < 0.2 ? mills_difference(at.z + at.gap, at.gap)
                                   : mills_ratio(at.z) - mills_ratio(at.z + 2 * at.gap);
  }

  /// w = ln(Q / mu), by Halley's method on the logarithm of the smaller tail, which is concave in
  /// w. It starts beyond the root: the lower tail is below 2 Phi(z), and the upper one below both
  /// Phi(-z) and Levy's, which is below sqrt(2 / (pi x)).
  double log_ratio(Probability p) const {
    const bool lower = p.in_lower_half();
    const double target = std::log(p.tail());
    const auto halved =
        Probability::from_lower(std::max(p.lower / 2, std::numeric_limits<double>::denorm_min()));
    double w = 2 * std::asinh(normal_quantile(lower ? halved : p) * root_ / 2);
    if (!lower) {
      w = std::min(w, -std::log(std::numbers::pi / 2 * mu_) - 2 * target);
    }
    for (int iteration = 0; iteration < 50; ++iteration) {
      const Place at = at_log_ratio(w);
      const double ratio = lower ? lower_ratio(at) : upper_ratio(at);
      const double excess = std::log(ratio) - square(at.z) / 2 - log_sqrt_two_pi - target;
      const double slope = (lower ? at.gap : -at.gap) / ratio;
      const double bend = -0.5 - at.z * (at.z / 2 + at.gap) - slope;
      const double newton = -excess / slope;
      w += newton / std::max(0.5, 1 + newton * bend / 2);
      if (std::abs(excess) < 1e-5) {
        break;
      }
    }
    return w;
  }

  double mu_;
  double root_;
};

}  // namespace

FamilyDefinition invgauss_family() {
  return {.name = "invgauss",
          .scipy_name = "invgauss",
          .description = "inverse Gaussian: first-passage times, above loc",
          .shapes = {{.name = "mu",
                      .domain = {1e-12, 1e6},
                      .range = {1e-6, 1000},
                      .power = 0.5,
                      .lower_limit = {"normal"}}},
          .standard = with_shape<InverseGaussian>};
}

}  // namespace wasserfit::detail
