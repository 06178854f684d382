#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

class Gamma final : public Law {
 public:
  explicit Gamma(double a) : a_(a), log_gamma_(log_gamma(a)) {}

  double quantile(Probability p) const override { return gamma_quantile(a_, p); }
  Probability cdf(double x) const override { return gamma_cdf(a_, x); }
  double log_density(double x) const override {
    if (x < 0) {
      return -infinity;
    }
    return a_ > 50 && x > a_ / 4
               ? standardised_gamma_log_density(1 / sd(), (x - a_) / sd()) - std::log(sd())
               : times_log(a_ - 1, x) - x - log_gamma_;
  }
  double mean() const override { return a_; }
  double sd() const override { return std::sqrt(a_); }
  double skewness() const override { return 2 / sd(); }
  double kurtosis() const override { return 3 + 6 / a_; }
  double integral(Probability p) const override {
    const double x = quantile(p);
    return x < 1e-17 ? -a_ * p.lower : -gamma_kernel(a_, x);  // A small shape makes x underflow.
  }
  bool slow() const override { return true; }

 private:
  double a_;
  double log_gamma_;
};

}  // namespace

LawPointer gamma_law(double a) {
  if (a > large_gamma_shape) {
    return affine(pearson3_law(2 / std::sqrt(a)), a, std::sqrt(a));
  }
  return std::make_shared<Gamma>(a);
}

FamilyDefinition gamma_family() {
  return {.name = "gamma",
          .scipy_name = "gamma",
          .description = "right-skewed, above loc",
          .shapes = {{.name = "a",
                      .domain = {1e-3, 1e12},
                      .range = {0.01, 1e6},
                      .power = -0.5,
                      .upper_limit = {"normal"}}},
          .standard = [](Shapes shapes) { return gamma_law(shapes[0]); },
          .tails = [](Shapes shapes) { return TailIndices{-1 / shapes[0], 0}; }};
}

}  // namespace wasserfit::detail
