#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// Q = sinh((z - a) / b), for a normal quantile z.
class JohnsonSu final : public Law {
 public:
  JohnsonSu(double a, double b)
      : a_(a), b_(b), shift_(-a / b), tilt_(std::exp(shift_)), lognormal_(lognormal_law(1 / b)) {}

  double quantile(Probability p) const override {
    return std::sinh((normal_quantile(p) - a_) / b_);
  }
  Probability cdf(double x) const override { return normal_cdf(to_normal(x)); }
  double log_density(double x) const override {
    return std::log(b_) - std::log(std::hypot(1, x)) - square(to_normal(x)) / 2 - log_sqrt_two_pi;
  }
  double mean() const override { return lognormal_->mean() * std::sinh(shift_); }
  double sd() const override { return std::sqrt(excess() * breadth() / 2); }
  double skewness() const override {
    const double w = 1 + excess();
    return std::sqrt(w * excess() / (2 * breadth())) *
           (w * (w + 2) * std::sinh(3 * shift_) + 3 * std::sinh(shift_)) / breadth();
  }
  double kurtosis() const override {
    const double w = 1 + excess();
    const double fourth = (w * w * (w * w + 2 * w + 3) - 3) * std::cosh(4 * shift_) +
                          4 * (w + 2) * std::cosh(2 * shift_);
    return (w * w * fourth + 6 * w + 3) / (2 * square(breadth()));
  }

  // Q is half the difference of a rising and a falling lognormal, whose L have one sign.
  double integral(Probability p) const override {
    return (tilt_ * lognormal_->integral(p) + lognormal_->integral(p.mirrored()) / tilt_) / 2;
  }

 private:
  double to_normal(double x) const { return a_ + b_ * std::asinh(x); }
  double excess() const { return std::expm1(1 / square(b_)); }
  double breadth() const { return (1 + excess()) * std::cosh(2 * shift_) + 1; }

  double a_;
  double b_;
  double shift_;
  double tilt_;
  LawPointer lognormal_;
};

}  // namespace

// Beyond |a| = 5 one of the two lognormals is all that data can show, and the cost is flat.
FamilyDefinition johnsonsu_family() {
  const Limit one_lognormal{"gno", false};
  return {
      .name = "johnsonsu",
      .scipy_name = "johnsonsu",
      .description = "a + b asinh(x) is normal: skewed, with two long tails",
      .shapes = {{.name = "a",
                  .domain = {-15, 15},
                  .range = {-5, 5},
                  .lower_limit = one_lognormal,
                  .upper_limit = one_lognormal},
                 {.name = "b",
                  .domain = {0.2, 1e7},
                  .range = {0.3, 100},
                  .power = -1,
                  .gain = 2,
                  .upper_limit = {"normal"},
                  .linear_power = -1}},
      .standard = [](Shapes shapes) { return std::make_shared<JohnsonSu>(shapes[0], shapes[1]); }};
}

}  // namespace wasserfit::detail
