#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// X = 1 - G / c for a GEV value G with xi = -1 / c, whose formulas hold however large c is.
class Weibull final : public AffineLaw {
 public:
  explicit Weibull(double c) : AffineLaw(gev_law(-1 / c), 1, -1 / c), c_(c) {}

  // That difference loses the digits of a small x, which these keep.
  double quantile(Probability p) const override {
    return std::pow(std::abs(p.log_upper()), 1 / c_);
  }
  Probability cdf(double x) const override {
    return from_exponent(std::pow(std::max(x, 0.0), c_)).mirrored();
  }
  double log_density(double x) const override {
    return x < 0 ? -infinity : std::log(c_) + times_log(c_ - 1, x) - std::pow(x, c_);
  }
  double shifted_quantile(Probability p, bool /*upper_end*/) const override { return quantile(p); }
  Restriction restricted(Window window) const override {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): only the general way uses this `quantile`.
    return c_ < 1 ? Law::restricted(window) : AffineLaw::restricted(window);
  }

 private:
  double c_;
};

}  // namespace

LawPointer weibull_law(double c) { return std::make_shared<Weibull>(c); }

FamilyDefinition weibull_family() {
  return {.name = "weibull",
          .scipy_name = "weibull_min",
          .description = "lifetimes and strengths, above loc",
          .shapes = {{.name = "c",
                      .domain = {0.05, 1e7},
                      .range = {0.1, 1000},
                      .power = -1,
                      .gain = 2,
                      .upper_limit = {"gumbel_min"}}},
          .standard = [](Shapes shapes) { return weibull_law(shapes[0]); },
          .tails = [](Shapes shapes) { return TailIndices{-1 / shapes[0], 0}; }};
}

}  // namespace wasserfit::detail
