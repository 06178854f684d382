#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// df / (df + x^2) follows a beta law with shapes df / 2 and 1 / 2.
class StudentT final : public Law {
 public:
  explicit StudentT(double df)
      : df_(df),
        beta_(df / 2, 0.5),
        log_peak_(std::log(gamma_ratio(df / 2, 0.5) / std::sqrt(df * std::numbers::pi))) {}

  double quantile(Probability p) const override {
    const double logit = beta_.quantile(symmetric_inside(p).mirrored());
    return signed_by_half(p, std::sqrt(df_) * std::exp(-logit / 2));
  }
  Probability cdf(double x) const override {
    return symmetric_cdf(x, beta_.cdf(std::log(df_) - 2 * std::log(std::abs(x))).mirrored());
  }
  double log_density(double x) const override { return log_peak_ - (df_ + 1) / 2 * log_spread(x); }
  double mean() const override { return df_ > 1 ? 0 : not_a_number; }
  double sd() const override {
    return df_ > 2 ? std::sqrt(df_ / (df_ - 2)) : (df_ > 1 ? infinity : not_a_number);
  }
  double skewness() const override { return df_ > 3 ? 0 : not_a_number; }
  double kurtosis() const override { return df_ > 4 ? 3 + 6 / (df_ - 4) : diverged(*this); }
  double integral(Probability p) const override {
    return -df_ / (df_ - 1) * std::exp(log_peak_ - (df_ - 1) / 2 * log_spread(quantile(p)));
  }
  bool slow() const override { return true; }

 private:
  /// ln(1 + x^2 / df).
  double log_spread(double x) const {
    return std::abs(x) < 1e100 ? std::log1p(x * x / df_)
                               : 2 * std::log(std::abs(x)) - std::log(df_);
  }

  double df_;
  IncompleteBeta beta_;
  double log_peak_;
};

}  // namespace

FamilyDefinition student_t_family() {
  return {.name = "student_t",
          .scipy_name = "t",
          .description = "symmetric, with power-law tails",
          .shapes = {{.name = "df",
                      .domain = {0.05, 1e7},
                      .range = {0.3, 1000},
                      .power = -1,
                      .gain = 2,
                      .upper_limit = {"normal", false}}},
          .standard = with_shape<StudentT>,
          .tails = [](Shapes shapes) { return TailIndices{1 / shapes[0], 1 / shapes[0]}; }};
}

}  // namespace wasserfit::detail
