#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// Q = (X - 1) / xi, for a lognormal X with s = |xi|. Whatever the shift by 1 would cost digits is
/// worked out here, and the rest is the lognormal's.
class Gno final : public AffineLaw {
 public:
  explicit Gno(double xi) : AffineLaw(lognormal_law(std::abs(xi)), -1 / xi, 1 / xi), xi_(xi) {}

  double quantile(Probability p) const override { return box_cox(normal_quantile(p), xi_); }
  Probability cdf(double x) const override {
    return normal_cdf(xi_ * x > -1 ? inverse_box_cox(x, xi_) : x * infinity);
  }
  double log_density(double x) const override {
    const double z = inverse_box_cox(x, xi_);
    return xi_ * x > -1 ? -z * (z / 2 + xi_) - log_sqrt_two_pi : -infinity;
  }
  double mean() const override { return box_cox(xi_ / 2, xi_); }
  Restriction restricted(Window window) const override {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): only the general way uses this `quantile`.
    return Law::restricted(window);
  }

 private:
  double xi_;
};

}  // namespace

FamilyDefinition gno_family() {
  return {.name = "gno",
          .description = "Hosking's generalised normal: lognormal with a skew of either sign",
          .shapes = {{.name = "xi", .domain = {-12, 12}, .range = {-5, 5}}},
          .standard = [](Shapes shapes) {
            return std::abs(shapes[0]) < 1e-100 ? normal_law() : with_shape<Gno>(shapes);
          }};
}

}  // namespace wasserfit::detail
