#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// X = (1 - K / c) / d^(1/c) for a kappa value K with xi = -1 / c and h = -1 / d, whose formulas
/// hold however large c is.
class Burr final : public AffineLaw {
 public:
  Burr(double c, double d)
      : AffineLaw(kappa_law(-1 / c, -1 / d), std::pow(d, -1 / c), -std::pow(d, -1 / c) / c),
        k_(1 / c),
        d_(d) {}

  // That difference loses the digits of a small x, which these keep.
  double quantile(Probability p) const override {
    const double t = std::abs(p.log_upper()) / d_;
    return std::exp(k_ * (t + std::log(-std::expm1(-t))));
  }
  Probability cdf(double x) const override {
    return x > 0 ? from_exponent(d_ * softplus(std::log(x) / k_)).mirrored() : impossible;
  }
  double log_density(double x) const override {
    if (x <= 0) {
      return x < 0 ? -infinity : times_log(1 - k_, 0) + std::log(d_);
    }
    const double y = std::log(x) / k_;
    return std::log(d_ / k_) - std::log(x) - softplus(-y) - d_ * softplus(y);
  }
  // A small c d makes Q overflow inside a window, where quadrature would fail.
  Restriction restricted(Window window) const override {
    const double size = window.to.upper > 0 ? square(quantile(window.to)) : mean();
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): only the general way uses this `quantile`.
    return std::isfinite(size) ? Law::restricted(window) : Restriction{infinity, infinity, {}};
  }

 private:
  double k_;
  double d_;
};

}  // namespace

FamilyDefinition burr_family() {
  return {
      .name = "burr",
      .scipy_name = "burr12",
      .description = "Burr XII, for losses and incomes; a power-law tail",
      .shapes = {{.name = "c",
                  .domain = {0.05, 1e7},
                  .range = {0.3, 1000},
                  .power = -1,
                  .gain = 2,
                  .linear_power = -1},
                 {.name = "d",
                  .domain = {1e-3, 1e5},
                  .range = {0.05, 1000},
                  .power = -1,
                  .lower_limit = {"gpd", false},
                  .upper_limit = {"weibull"},
                  .linear_power = -1}},
      .standard = [](Shapes shapes) { return std::make_shared<Burr>(shapes[0], shapes[1]); },
      .tails =
          [](Shapes shapes) { return TailIndices{-1 / shapes[0], 1 / (shapes[0] * shapes[1])}; }};
}

}  // namespace wasserfit::detail
