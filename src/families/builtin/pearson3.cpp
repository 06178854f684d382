#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// The standardised gamma law for a small e = skew / 2 = 1 / sqrt(a), by its Cornish-Fisher series.
class NearlyNormal final : public Law {
 public:
  explicit NearlyNormal(double skew) : e_(skew / 2) {}

  double quantile(Probability p) const override {
    if (p.tail() > 0) {
      return from_normal(normal_quantile(p));
    }
    const double end = signed_by_half(p, infinity);
    return end * e_ < 0 ? -1 / e_ : end;
  }
  Probability cdf(double x) const override {
    if (std::abs(x) > 45) {
      return x < 0 ? impossible : certain;
    }
    // Newton's method, with the slope's first two terms.
    double z = x;
    for (int step = 0; step < 8; ++step) {
      z -= (from_normal(z) - x) / (1 + 2 * e_ * z / 3);
    }
    return normal_cdf(z);
  }
  double log_density(double x) const override { return standardised_gamma_log_density(e_, x); }
  double mean() const override { return 0; }
  double sd() const override { return 1; }
  double skewness() const override { return 2 * e_; }
  double kurtosis() const override { return 3 + 6 * square(e_); }
  double integral(Probability p) const override {
    const double x = quantile(p);
    return -(1 + e_ * x) * std::exp(log_density(x));
  }

 private:
  double from_normal(double z) const {
    const double y = z * z;
    const std::array descending{-z * (((3753 * y + 4353) * y - 289517) * y - 289717) / 146966400,
                                (((12 * y - 243) * y - 923) * y + 1472) / 204120,
                                z * ((9 * y + 256) * y - 433) / 38880,
                                -((3 * y + 7) * y - 16) / 810,
                                z * (y - 7) / 36,
                                (y - 1) / 3,
                                z};
    double sum = 0;
    for (const double term : descending) {
      sum = sum * e_ + term;
    }
    return sum;
  }

  double e_;
};

}  // namespace

LawPointer pearson3_law(double skew) {
  if (square(skew) * large_gamma_shape < 4.001) {
    return std::make_shared<NearlyNormal>(skew);
  }
  return affine(gamma_law(4 / square(skew)), -2 / skew, skew / 2);
}

FamilyDefinition pearson3_family() {
  return {.name = "pearson3",
          .scipy_name = "pearson3",
          .description = "gamma by its mean, sd and skew, of either sign",
          .shapes = {{.name = "skew", .domain = {-60, 60}, .range = {-20, 20}, .gain = 0.5}},
          .standard = [](Shapes shapes) { return pearson3_law(shapes[0]); },
          .tails =
              [](Shapes shapes) {
                const double index = -square(shapes[0]) / 4;
                return shapes[0] > 0 ? TailIndices{index, 0} : TailIndices{0, index};
              }};
}

}  // namespace wasserfit::detail
