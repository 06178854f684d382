#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// ln E[(u / (1 - u))^k] = ln(pi k / sin(pi k)), with all its digits for a small k.
double log_power_mean(double k) {
  return square(k) * (log_gamma_remainder(k) + log_gamma_remainder(-k));
}

/// Q = (u / (1 - u))^k, with k = 1 / c.
class Loglogistic final : public Law {
 public:
  explicit Loglogistic(double c) : k_(1 / c), log_mean_(c > 1 ? log_power_mean(k_) : infinity) {}

  double quantile(Probability p) const override { return std::pow(p.lower / p.upper, k_); }
  Probability cdf(double x) const override {
    return x > 0 ? Probability::from_logit(std::log(x) / k_) : impossible;
  }
  double log_density(double x) const override {
    if (x <= 0) {
      return x < 0 ? -infinity : times_log(1 - k_, 0);
    }
    const double z = std::abs(std::log(x)) / k_;
    return -z - 2 * std::log1p(std::exp(-z)) - std::log(k_) - std::log(x);
  }
  double mean() const override { return std::exp(log_mean_); }
  double sd() const override {
    return k_ < 0.5 ? mean() * std::sqrt(std::expm1(log_power_mean(2 * k_) - 2 * log_mean_))
                    : infinity;
  }
  double skewness() const override { return moment(3); }
  double kurtosis() const override { return moment(4); }

  // The incomplete beta function's series, summed as its excess over that for k = 0, so that
  // nothing cancels for a large c. The upper half is the lower one with -k.
  double integral(Probability p) const override {
    const double sign = p.in_lower_half() ? 1 : -1;
    const double k = sign * k_;
    double excess = std::expm1(k_ * p.logit());
    double weight = p.lower * p.upper;
    double sum = 0;
    for (int j = 1; weight > 1e-17 * p.tail(); ++j) {
      excess = (j * excess - k) / (j + k);
      sum += weight * excess;
      weight *= p.tail();
    }
    return sign * (sum - p.tail() * std::expm1(log_mean_));
  }

 private:
  double moment(int order) const {
    if (k_ < 0.05) {
      return order == 3 ? Law::skewness() : Law::kurtosis();
    }
    return order * k_ >= 1 ? diverged(*this)
                           : moment_from_logs(order, [&](int j) { return log_power_mean(j * k_); });
  }

  double k_;
  double log_mean_;
};

}  // namespace

FamilyDefinition loglogistic_family() {
  return {.name = "loglogistic",
          .scipy_name = "fisk",
          .description = "ln(x - loc) is logistic; a power-law tail",
          .shapes = {{.name = "c",
                      .domain = {0.05, 1e7},
                      .range = {0.3, 1000},
                      .power = -1,
                      .gain = 2,
                      .upper_limit = {"logistic"}}},
          .standard = with_shape<Loglogistic>,
          .tails = [](Shapes shapes) { return TailIndices{-1 / shapes[0], 1 / shapes[0]}; }};
}

}  // namespace wasserfit::detail
