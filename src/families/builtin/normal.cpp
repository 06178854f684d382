#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

class Normal final : public Law {
 public:
  double quantile(Probability p) const override { return normal_quantile(p); }
  Probability cdf(double x) const override { return normal_cdf(x); }
  double log_density(double x) const override { return -x * x / 2 - log_sqrt_two_pi; }
  double mean() const override { return 0; }
  double sd() const override { return 1; }
  double skewness() const override { return 0; }
  double kurtosis() const override { return 3; }
  double integral(Probability p) const override { return -normal_density(normal_quantile(p)); }
};

std::optional<LocScale> likeliest_normal(const Observations& sample, const FixedLocScale& fixed) {
  const Moments data = sample.moments({});
  const double rms = std::hypot(data.sd, fixed.loc ? data.mean_less(*fixed.loc) : 0);
  return {{fixed.loc.value_or(data.mean()), fixed.scale.value_or(rms)}};
}

}  // namespace

LawPointer normal_law() { return std::make_shared<Normal>(); }

FamilyDefinition normal_family() {
  return {.name = "normal",
          .scipy_name = "norm",
          .description = "Gaussian",
          .standard = always(normal_law()),
          .likeliest = likeliest_normal};
}

}  // namespace wasserfit::detail
