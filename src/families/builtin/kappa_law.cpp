// Hosking's kappa law, on which `kappa`, `glo` and `burr` are built.
#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// Q = (y^-xi - 1) / xi, with y = (1 - u^h) / h. Integrals of Q are incomplete beta functions of
/// x = 1 - u^|h|.
class Kappa final : public Law {
 public:
  Kappa(double xi, double h)
      : xi_(xi),
        h_(h),
        d_(1 / std::abs(h)),
        log_d_(std::log(d_)),
        index_(std::max(xi, h < 0 ? h * xi : 0)),
        centre_(std::numbers::egamma + digamma(h < 0 ? d_ : d_ + 1) - log_d_ + xi * curve(1)),
        unit_(std::exp(xi * centre_)) {}

  double quantile(Probability p) const override { return box_cox(-place_of(p).log_y, xi_); }
  Probability cdf(double x) const override {
    if (xi_ * x <= -1) {
      return x < 0 ? impossible : certain;
    }
    return from_exponent(-log_cdf(-inverse_box_cox(x, xi_)));
  }
  double log_density(double x) const override {
    if (xi_ * x <= -1) {
      const bool at_end = xi_ * x == -1 && (xi_ < 0 || h_ < 0);
      return at_end ? times_log(xi_ < 0 ? 1 + xi_ : d_ - xi_, 0) : -infinity;
    }
    const double log_y = -inverse_box_cox(x, xi_);
    if (h_ > 0 && log_y > log_d_) {
      return -infinity;
    }
    return (1 + xi_) * log_y + (h_ == 1 ? 0 : (1 - h_) * log_cdf(log_y));
  }

  double mean() const override { return box_cox(centre_, xi_); }
  double sd() const override { return 2 * index_ < 1 ? unit_ * spread() : infinity; }
  double skewness() const override {
    return nearly_linear() ? Law::skewness() : (xi_ < 0 ? -1 : 1) * moment(3);
  }
  double kurtosis() const override { return nearly_linear() ? Law::kurtosis() : moment(4); }

  // The closed form cancels as xi nears 0, so both forms work from (Q - mean) / unit.
  double integral(Probability p) const override {
    const auto [x, log_y] = place_of(p);
    double excess = box_cox(-log_y - centre_, xi_);
    const double a = h_ < 0 ? d_ + xi_ : d_ + 1;
    if (x.lower > std::max((1 - xi_) / (a - xi_ + 2), 3 / (d_ + 9))) {
      // By parts: L = u (Q - mean) less the integral of u dQ.
      const double rest = (h_ < 0 ? 1 : x.upper) * scaled_incomplete_beta(a, -xi_, x.mirrored());
      return unit_ * p.lower * (excess - (1 + xi_ * excess) * rest);
    }
    double weight = p.lower;  // These are negative binomial, and from j = 1 add up to 1 - u.
    double sum = 0;
    for (int j = 1; j == 1 || weight > 1e-17 * p.upper; ++j) {
      excess = (j * excess + 1) * (1 / (j - xi_));
      if (h_ > 0 && j > 1) {
        excess -= (1 + xi_ * excess) * (1 / (d_ + (j - 1)));
      }
      weight *= (d_ + (j - 1)) * x.lower / j;
      sum += weight * excess;
    }
    return -unit_ * sum;
  }

 private:
  struct Place {
    Probability x;
    double log_y;
  };

  Place place_of(Probability p) const {
    const double t = std::abs(h_ * p.log_lower());
    const double growth = h_ < 0 ? t : 0;
    if (t < std::numbers::ln2) {
      const double x = -std::expm1(-t);
      return {Probability::from_lower(x), std::log(x * d_) + growth};
    }
    const auto x = Probability::from_upper(std::exp(-t));
    return {x, x.log_lower() + log_d_ + growth};
  }
  double log_cdf(double log_y) const {
    const double w = log_y - log_d_;
    return (h_ < 0 ? softplus(w) : from_exponent(std::max(-w, 0.0)).log_upper()) / h_;
  }

  /// ln E[y^-k] is linear in k but for k^2 times this, at k = order * xi.
  double curve(int order) const {
    const double k = order * xi_;
    if (order * index_ >= 1) {
      return infinity;
    }
    return log_gamma_remainder(k) +
           (h_ < 0 ? log_gamma_remainder(d_, -k) : -log_gamma_remainder(d_ + 1, k));
  }
  /// sd / unit.
  double spread() const { return std::sqrt(box_cox(4 * curve(2) - 2 * curve(1), square(xi_))); }
  /// Whether y^-xi varies so little that its moments cancel.
  bool nearly_linear() const { return 4 * index_ < 1 && std::abs(xi_) * spread() < 0.05; }
  double moment(int order) const {
    return order * index_ >= 1
               ? diverged(*this)
               : moment_from_logs(order, [&](int j) { return square(j * xi_) * curve(j); });
  }

  double xi_;
  double h_;
  double d_;
  double log_d_;
  /// That of the heavier tail, if either is heavy.
  double index_;
  /// The -ln y at which Q equals its mean, and y^-xi there.
  double centre_;
  double unit_;
};

}  // namespace

LawPointer kappa_law(double xi, double h) {
  return std::abs(h) < 1e-18 ? gev_law(xi) : std::make_shared<Kappa>(xi, h);
}

}  // namespace wasserfit::detail
