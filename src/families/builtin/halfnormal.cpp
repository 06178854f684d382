#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

constexpr double mean_size = std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
constexpr double variance = 1 - square(mean_size);

class HalfNormal final : public Law {
 public:
  double quantile(Probability p) const override { return absolute_normal_quantile(p); }
  Probability cdf(double x) const override {
    const double z = std::max(x, 0.0) / std::numbers::sqrt2;
    return {std::erf(z), std::erfc(z)};
  }
  double log_density(double x) const override {
    return x < 0 ? -infinity : std::log(mean_size) - x * x / 2;
  }
  double mean() const override { return mean_size; }
  double sd() const override { return std::sqrt(variance); }
  double skewness() const override {
    return mean_size * (2 * square(mean_size) - 1) / std::pow(variance, 1.5);
  }
  double kurtosis() const override {
    return 3 + 8 * (std::numbers::pi - 3) / square(std::numbers::pi - 2);
  }
  double integral(Probability p) const override {
    const double exponent = -square(quantile(p)) / 2;
    return mean_size *
           (p.in_lower_half() ? -p.lower - std::expm1(exponent) : p.upper - std::exp(exponent));
  }
};

std::optional<LocScale> likeliest_halfnormal(const Observations& sample,
                                             const FixedLocScale& fixed) {
  const double loc = fixed.loc.value_or(sample.values().front());
  return {{loc, fixed.scale.value_or(std::hypot(sample.sd(), sample.moments({}).mean_less(loc)))}};
}

}  // namespace

FamilyDefinition halfnormal_family() {
  return {.name = "halfnormal",
          .scipy_name = "halfnorm",
          .description = "the size of a normal value, above loc",
          .standard = always(std::make_shared<HalfNormal>()),
          .tails = [](Shapes) { return TailIndices{-1, 0}; },
          .likeliest = likeliest_halfnormal};
}

}  // namespace wasserfit::detail
