#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// Q = (x / (1 - x))^k, with k = 1 / c and 1 - x = (1 - u)^(1 / d).
class Burr final : public Law {
 public:
  Burr(double c, double d)
      : k_(1 / c), d_(d), log_mean_(log_moment(1) - k_ * (std::numbers::egamma + digamma(d))) {}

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
  double mean() const override { return std::exp(log_mean_); }
  double sd() const override { return 2 * k_ < d_ ? mean() * variation() : infinity; }
  double skewness() const override { return variation() < 0.05 ? Law::skewness() : moment(3); }
  double kurtosis() const override { return variation() < 0.05 ? Law::kurtosis() : moment(4); }

  // mean * (I_x(1 + k, d - k) - u) cancels for a large c, so both forms work from Q / mean - 1.
  double integral(Probability p) const override {
    const double t = -p.log_upper() / d_;
    const Probability x = from_exponent(t).mirrored();
    double excess = std::expm1(k_ * (t + std::log(x.lower)) - log_mean_);
    if (x.lower > std::max((k_ + 1) / (d_ + 2), 3 / (d_ + 9))) {
      const double beyond = k_ * scaled_incomplete_beta(d_ - k_, k_, x.mirrored());
      return -mean() * p.upper * (excess + (1 + excess) * beyond);
    }
    double weight = p.upper;  // These are negative binomial, and from j = 1 add up to u.
    double sum = 0;
    for (int j = 1; j == 1 || weight > 1e-17 * p.lower; ++j) {
      excess = (j * excess - k_) * (1 / (j + k_));
      weight *= (d_ + (j - 1)) * x.lower / j;
      sum += weight * excess;
    }
    return mean() * sum;
  }
  // A small c d makes Q overflow inside a window, where quadrature would fail.
  Restriction restricted(Window window) const override {
    const double size = window.to.upper > 0 ? square(quantile(window.to)) : mean();
    return std::isfinite(size) ? Law::restricted(window) : Restriction{infinity, infinity, {}};
  }

 private:
  /// ln E[Q^order], less the part that is proportional to the order.
  double log_moment(int order) const {
    const double s = order * k_;
    return s < d_ ? s * s * (log_gamma_remainder(-s) + log_gamma_remainder(d_, s)) : infinity;
  }
  double variation() const { return std::sqrt(std::expm1(log_moment(2) - 2 * log_moment(1))); }
  double moment(int order) const {
    return order * k_ >= d_ ? diverged(*this)
                            : moment_from_logs(order, [&](int j) { return log_moment(j); });
  }

  double k_;
  double d_;
  double log_mean_;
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
