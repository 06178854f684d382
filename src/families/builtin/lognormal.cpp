#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

class Lognormal final : public Law {
 public:
  explicit Lognormal(double s) : s_(s), mean_(std::exp(s * s / 2)) {}

  double quantile(Probability p) const override { return std::exp(s_ * normal_quantile(p)); }
  Probability cdf(double x) const override {
    return x > 0 ? normal_cdf(std::log(x) / s_) : impossible;
  }
  double log_density(double x) const override {
    return x > 0 ? -square(std::log(x) / s_) / 2 - std::log(x) - std::log(s_) - log_sqrt_two_pi
                 : -infinity;
  }
  double mean() const override { return mean_; }
  double sd() const override { return mean_ * std::sqrt(excess()); }
  double skewness() const override { return (excess() + 3) * std::sqrt(excess()); }
  double kurtosis() const override {
    return 3 + excess() * (16 + excess() * (15 + excess() * (6 + excess())));
  }

  // -mean * (Phi(z) - Phi(z - s)). For a small s that cancels, and the density is integrated.
  double integral(Probability p) const override {
    const double z = normal_quantile(p);
    if (s_ * (1 + std::abs(z)) > 0.1) {
      return mean_ * (normal_cdf(z - s_) - p);
    }
    double sum = 0;
    for (std::size_t j = 0; j < chebyshev::order; ++j) {
      sum += chebyshev::quadrature_weights()[j] *
             normal_density(z - s_ * (1 + chebyshev::nodes()[j]) / 2);
    }
    return -mean_ * sum * s_ / 2;
  }

 private:
  double excess() const { return std::expm1(s_ * s_); }

  double s_;
  double mean_;
};

}  // namespace

LawPointer lognormal_law(double s) { return std::make_shared<Lognormal>(s); }

FamilyDefinition lognormal_family() {
  return {.name = "lognormal",
          .scipy_name = "lognorm",
          .description = "ln(x - loc) is normal, with sd s",
          .shapes =
              {{.name = "s", .domain = {1e-7, 12}, .range = {1e-3, 5}, .lower_limit = {"normal"}}},
          .standard = with_shape<Lognormal>};
}

}  // namespace wasserfit::detail
