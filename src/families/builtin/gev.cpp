#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// Gamma(s, t) e^t / t^s by Legendre's continued fraction, for t above s + 1.
double scaled_upper_gamma(double s, double t) {
  double b = t + 1 - s;
  double c = infinity;
  double d = 1 / b;
  double value = d;
  for (int i = 1; i < 300 && std::abs(c * d - 1) > epsilon; ++i) {
    const double a = i * (s - i);
    b += 2;
    d = 1 / (b + a * d);
    c = b + a / c;
    value *= c * d;
  }
  return value;
}

/// Q = (t^-xi - 1) / xi, with t = -ln u.
class Gev final : public Law {
 public:
  explicit Gev(double xi)
      : xi_(xi),
        mean_(xi < 1 ? box_cox(std::numbers::egamma + xi * log_gamma_remainder(xi), xi)
                     : infinity) {}

  double quantile(Probability p) const override {
    return box_cox(-std::log(std::abs(p.log_lower())), xi_);
  }
  Probability cdf(double x) const override {
    if (xi_ * x <= -1) {
      return x < 0 ? impossible : certain;
    }
    return from_exponent(std::exp(-inverse_box_cox(x, xi_)));
  }
  double log_density(double x) const override {
    if (xi_ * x <= -1) {
      return xi_ * x == -1 && xi_ < 0 ? times_log(1 + xi_, 0) : -infinity;
    }
    const double y = inverse_box_cox(x, xi_);
    return -(1 + xi_) * y - std::exp(-y);
  }
  double density_at(Probability p) const override {
    return std::pow(-p.log_lower(), 1 + xi_) * p.lower;
  }
  double shifted_quantile(Probability p, bool upper_end) const override {
    return upper_end && xi_ < -0.5 ? std::pow(std::abs(p.log_lower()), -xi_) / xi_ : quantile(p);
  }

  double mean() const override { return mean_; }
  double sd() const override {
    if (xi_ >= 0.5) {
      return infinity;
    }
    const double spread = 4 * log_gamma_remainder(2 * xi_) - 2 * log_gamma_remainder(xi_);
    return (1 + xi_ * mean_) * std::sqrt(box_cox(spread, square(xi_)));
  }
  double skewness() const override {
    return std::abs(xi_) < 0.1 ? Law::skewness() : (xi_ < 0 ? -1 : 1) * moment(3);
  }
  double kurtosis() const override { return std::abs(xi_) < 0.1 ? Law::kurtosis() : moment(4); }

  // The closed form (Gamma(1 - xi, t) - u Gamma(1 - xi)) / xi cancels as xi nears 0; these do not.
  double integral(Probability p) const override {
    const double t = -p.log_lower();
    const double q = box_cox(-std::log(t), xi_);
    if (t > 3 + std::max(-xi_, 0.0)) {
      return p.lower * (q - mean_ - std::pow(t, -xi_) * scaled_upper_gamma(-xi_, t));
    }
    // -L = u * sum of t^k / k! * (d_k - mean) over k >= 1, with d_0 = Q.
    double d = q;
    double weight = 1;
    double sum = 0;
    for (int k = 1; k <= t || weight > 1e-17 * t; ++k) {
      d = (k * d + 1) / (k - xi_);
      weight *= t / k;
      sum += weight * (d - mean_);
    }
    return -p.lower * sum;
  }

 private:
  double moment(int order) const {
    return order * xi_ >= 1
               ? diverged(*this)
               : moment_from_logs(order, [&](int k) { return log_gamma(1 - k * xi_); });
  }

  double xi_;
  double mean_;
};

}  // namespace

LawPointer gev_law(double xi) { return std::make_shared<Gev>(xi); }

FamilyDefinition gev_family() {
  return {
      .name = "gev",
      .scipy_name = "genextreme",
      .description = "block maxima; SciPy's c is -xi",
      .shapes =
          {{.name = "xi", .domain = {-20, 20}, .range = {-10, 3}, .gain = 2, .scipy = {"c", -1}}},
      .standard = [](Shapes shapes) { return gev_law(shapes[0]); },
      .tails = [](Shapes shapes) { return TailIndices{0, shapes[0]}; }};
}

}  // namespace wasserfit::detail
