#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

/// |x|^beta follows a gamma law with shape a = 1 / beta.
class Gennormal final : public Law {
 public:
  explicit Gennormal(double beta)
      : beta_(beta),
        a_(1 / beta),
        log_half_width_(log_gamma(1 + a_)),
        mean_size_(gamma_ratio(a_, a_)) {}

  double quantile(Probability p) const override {
    const double flat = flat_size(p);
    return signed_by_half(
        p, is_flat(flat) ? flat : std::pow(gamma_quantile(a_, symmetric_inside(p)), a_));
  }
  Probability cdf(double x) const override {
    const double size = std::abs(x);
    return symmetric_cdf(x, is_flat(size)
                                ? Probability::from_lower(size * std::exp(-log_half_width_))
                                : gamma_cdf(a_, std::pow(size, beta_)));
  }
  double log_density(double x) const override {
    return -std::pow(std::abs(x), beta_) - log_half_width_ - std::numbers::ln2;
  }
  double mean() const override { return 0; }
  double sd() const override { return std::sqrt(gamma_ratio(a_, 2 * a_)); }
  double skewness() const override { return 0; }
  double kurtosis() const override { return gamma_ratio(3 * a_, 2 * a_) / gamma_ratio(a_, 2 * a_); }
  double integral(Probability p) const override {
    const Probability inside = symmetric_inside(p);
    if (const double flat = flat_size(p); is_flat(flat)) {
      return (inside.lower * flat / 2 - mean_size_) / 2;
    }
    return -mean_size_ * gamma_upper_cdf(2 * a_, gamma_quantile(a_, inside)) / 2;
  }

  /// Q has a term in |u - 1/2|^(1 + beta), so panels shrink towards the middle.
  std::vector<Probability> breakpoints() const override {
    std::vector<Probability> points{one_half};
    for (int halvings = 4; halvings <= 14; ++halvings) {
      const auto p = Probability::from_lower(0.5 - std::ldexp(1.0, -halvings));
      points.insert(points.end(), {p, p.mirrored()});
    }
    std::ranges::sort(points, std::less());
    return points;
  }
  bool slow() const override { return true; }

 private:
  // Near 0 the density is constant to full precision, and |x|^beta may underflow.
  bool is_flat(double size) const { return beta_ * std::log(size) < -39; }
  double flat_size(Probability p) const {
    return symmetric_inside(p).lower * std::exp(log_half_width_);
  }

  double beta_;
  double a_;
  double log_half_width_;
  double mean_size_;
};

}  // namespace

FamilyDefinition gennormal_family() {
  return {.name = "gennormal",
          .scipy_name = "gennorm",
          .description = "symmetric: laplace at beta = 1, normal at 2",
          .shapes = {{.name = "beta",
                      .domain = {0.05, 1000},
                      .range = {0.1, 100},
                      .power = -1,
                      .gain = 50,  // Its fit to n values still turns near beta = n.
                      .upper_limit = {"uniform", false}}},
          .standard = with_shape<Gennormal>,
          .has_cusp = [](Shapes shapes) { return shapes[0] < 1; }};
}

}  // namespace wasserfit::detail
