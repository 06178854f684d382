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

std::optional<LocScale> likeliest_uniform(const Observations& sample, const FixedLocScale& fixed) {
  const double start = fixed.loc.value_or(sample.values().front());
  const double reach = sample.values().back() - start;
  const double scale = fixed.scale.value_or(reach);
  if (scale < reach) {
    return std::nullopt;
  }
  // With a fixed scale every loc that covers the data is as likely; this one centres them.
  return {{fixed.loc.value_or(start - (scale - reach) / 2), scale}};
}

}  // namespace

FamilyDefinition uniform_family() {
  return {.name = "uniform",
          .scipy_name = "uniform",
          .description = "flat from loc to loc + scale",
          .standard = always(std::make_shared<Uniform>()),
          .tails = [](Shapes) { return TailIndices{-1, -1}; },
          .likeliest = likeliest_uniform};
}

}  // namespace wasserfit::detail
