#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

class Uniform final : public Law {
 public:
  double quantile(Probability p) const override { return p.lower; }
  Probability cdf(double x) const override {
    return Probability::from_lower(std::clamp(x, 0.0, 1.0));
  }
  double log_density(double x) const override { return x >= 0 && x <= 1 ? 0 : -infinity; }
  double mean() const override { return 0.5; }
  double sd() const override { return std::numbers::inv_sqrt3 / 2; }
  double skewness() const override { return 0; }
  double kurtosis() const override { return 1.8; }
  double integral(Probability p) const override { return -p.lower * p.upper / 2; }
};

}  // namespace

FamilyDefinition uniform_family() {
  return {.name = "uniform",
          .scipy_name = "uniform",
          .description = "flat from loc to loc + scale",
          .standard = always(std::make_shared<Uniform>())};
}

}  // namespace wasserfit::detail
