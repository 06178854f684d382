#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// The law of 1 / G, for a gamma value G.
class InverseGamma final : public Law {
 public:
  explicit InverseGamma(double a) : a_(a), gamma_(gamma_law(a)) {}

  // For a large a, the gamma law starts at 0 only to rounding.
  double quantile(Probability p) const override {
    return p.upper > 0 ? 1 / gamma_->quantile(p.mirrored()) : infinity;
  }
  Probability cdf(double x) const override {
    return x > 0 ? gamma_->cdf(1 / x).mirrored() : impossible;
  }
  double log_density(double x) const override {
    return x > 0 && 1 / x < infinity ? gamma_->log_density(1 / x) - 2 * std::log(x) : -infinity;
  }
  double mean() const override { return a_ > 1 ? 1 / (a_ - 1) : infinity; }
  double sd() const override { return a_ > 2 ? mean() / std::sqrt(a_ - 2) : infinity; }
  double skewness() const override {
    return a_ > 3 ? 4 * std::sqrt(a_ - 2) / (a_ - 3) : diverged(*this);
  }
  double kurtosis() const override {
    return a_ > 4 ? 3 + (30 * a_ - 66) / ((a_ - 3) * (a_ - 4)) : diverged(*this);
  }
  double integral(Probability p) const override {
    return -mean() * std::exp(gamma_->log_density(gamma_->quantile(p.mirrored())));
  }
  bool slow() const override { return gamma_->slow(); }

 private:
  double a_;
  LawPointer gamma_;
};

}  // namespace

FamilyDefinition invgamma_family() {
  return {.name = "invgamma",
          .scipy_name = "invgamma",
          .description = "1/(x - loc) is gamma; a power-law tail",
          .shapes = {{.name = "a",
                      .domain = {0.05, 1e12},
                      .range = {0.3, 1e6},
                      .power = -0.5,
                      .gain = 2,
                      .upper_limit = {"normal"}}},
          .standard = with_shape<InverseGamma>,
          .tails = [](Shapes shapes) { return TailIndices{0, 1 / shapes[0]}; }};
}

}  // namespace wasserfit::detail
