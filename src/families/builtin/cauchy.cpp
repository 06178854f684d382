#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

class Cauchy final : public Law {
 public:
  double quantile(Probability p) const override {
    const double size = p.tail() < 0.25 ? 1 / std::tan(std::numbers::pi * p.tail())
                                        : std::tan(std::numbers::pi * (0.5 - p.tail()));
    return signed_by_half(p, size);
  }
  Probability cdf(double x) const override {
    return {std::atan2(1, -x) * std::numbers::inv_pi, std::atan2(1, x) * std::numbers::inv_pi};
  }
  double log_density(double x) const override {
    return std::log(std::numbers::inv_pi) - 2 * std::log(std::hypot(1, x));
  }
  double mean() const override { return not_a_number; }
  double sd() const override { return not_a_number; }
  double integral(Probability /*p*/) const override { return not_a_number; }
};

}  // namespace

FamilyDefinition cauchy_family() {
  return {.name = "cauchy",
          .scipy_name = "cauchy",
          .description = "no mean or variance: both tails must be trimmed",
          .standard = always(std::make_shared<Cauchy>()),
          .tails = [](Shapes) { return TailIndices{1, 1}; }};
}

}  // namespace wasserfit::detail
