#include "families/builtin/shared.hpp"
#include "numerics/sum.hpp"

namespace wasserfit::detail {
namespace {

class Laplace final : public Law {
 public:
  double quantile(Probability p) const override {
    return signed_by_half(p, std::abs(std::log(2 * p.tail())));
  }
  Probability cdf(double x) const override {
    return symmetric_cdf(x, from_exponent(std::abs(x)).mirrored());
  }
  double log_density(double x) const override { return -std::abs(x) - std::numbers::ln2; }
  double mean() const override { return 0; }
  double sd() const override { return std::numbers::sqrt2; }
  double skewness() const override { return 0; }
  double kurtosis() const override { return 6; }
  double integral(Probability p) const override { return p.tail() * (std::log(2 * p.tail()) - 1); }
  std::vector<Probability> breakpoints() const override { return {one_half}; }
};

std::optional<LocScale> likeliest_laplace(const Observations& sample, const FixedLocScale& fixed) {
  const double median = fixed.loc.value_or(std::midpoint(
      sample.quantile(one_half), sample.values()[sample.first_edge_above(one_half) - 1]));
  CompensatedSum deviation;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    deviation += sample.share(i) * std::abs(sample.values()[i] - median);
  }
  return {{median, fixed.scale.value_or(deviation.value())}};
}

}  // namespace

FamilyDefinition laplace_family() {
  return {.name = "laplace",
          .scipy_name = "laplace",
          .description = "double exponential",
          .standard = always(std::make_shared<Laplace>()),
          .likeliest = likeliest_laplace};
}

}  // namespace wasserfit::detail
