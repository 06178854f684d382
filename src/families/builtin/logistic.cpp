#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

class Logistic final : public Law {
 public:
  double quantile(Probability p) const override { return p.logit(); }
  Probability cdf(double x) const override { return Probability::from_logit(x); }
  double log_density(double x) const override {
    return -std::abs(x) - 2 * std::log1p(std::exp(-std::abs(x)));
  }
  double mean() const override { return 0; }
  double sd() const override { return std::numbers::pi * std::numbers::inv_sqrt3; }
  double skewness() const override { return 0; }
  double kurtosis() const override { return 4.2; }
  double integral(Probability p) const override {
    return p.lower * p.log_lower() + p.upper * p.log_upper();
  }
};

}  // namespace

FamilyDefinition logistic_family() {
  return {.name = "logistic",
          .scipy_name = "logistic",
          .description = "symmetric, with exponential tails",
          .standard = always(std::make_shared<Logistic>())};
}

}  // namespace wasserfit::detail
