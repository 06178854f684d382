#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

class Gpd final : public Law {
 public:
  explicit Gpd(double xi) : xi_(xi) {}

  double quantile(Probability p) const override { return box_cox(std::abs(p.log_upper()), xi_); }
  Probability cdf(double x) const override {
    if (x <= 0 || xi_ * x <= -1) {
      return x <= 0 ? impossible : certain;
    }
    return from_exponent(inverse_box_cox(x, xi_)).mirrored();
  }
  double log_density(double x) const override {
    if (x < 0 || xi_ * x <= -1) {
      return x > 0 && xi_ * x == -1 ? times_log(1 + xi_, 0) : -infinity;
    }
    return -(1 + xi_) * inverse_box_cox(x, xi_);
  }
  double density_at(Probability p) const override { return std::pow(p.upper, 1 + xi_); }
  double shifted_quantile(Probability p, bool upper_end) const override {
    return upper_end && xi_ < -0.5 ? std::pow(p.upper, -xi_) / xi_ : quantile(p);
  }
  double mean() const override { return xi_ < 1 ? 1 / (1 - xi_) : infinity; }
  double sd() const override { return xi_ < 0.5 ? mean() / std::sqrt(1 - 2 * xi_) : infinity; }
  double skewness() const override {
    return 3 * xi_ < 1 ? 2 * (1 + xi_) * std::sqrt(1 - 2 * xi_) / (1 - 3 * xi_) : diverged(*this);
  }
  double kurtosis() const override {
    if (4 * xi_ >= 1) {
      return diverged(*this);
    }
    return 3 * (1 - 2 * xi_) * (3 + xi_ + 2 * square(xi_)) / ((1 - 3 * xi_) * (1 - 4 * xi_));
  }
  double integral(Probability p) const override { return -p.upper * quantile(p) * mean(); }

 private:
  double xi_;
};

}  // namespace

LawPointer gpd_law(double xi) { return std::make_shared<Gpd>(xi); }

FamilyDefinition gpd_family() {
  return {
      .name = "gpd",
      .scipy_name = "genpareto",
      .description = "peaks over the threshold loc; SciPy's c is xi",
      .shapes = {{.name = "xi", .domain = {-20, 20}, .range = {-10, 3}, .gain = 2, .scipy = {"c"}}},
      .standard = [](Shapes shapes) { return gpd_law(shapes[0]); },
      .tails = [](Shapes shapes) { return TailIndices{-1, shapes[0]}; }};
}

}  // namespace wasserfit::detail
