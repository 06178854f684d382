#include "families/builtin/shared.hpp"

namespace wasserfit::detail {
namespace {

constexpr double least_searched = 0.1;

class Beta final : public Law {
 public:
  Beta(double a, double b) : a_(a), b_(b), function_(a, b) {}

  double quantile(Probability p) const override {
    return Probability::from_logit(function_.quantile(p)).lower;
  }
  Probability cdf(double x) const override {
    return function_.cdf(Probability::from_lower(std::clamp(x, 0.0, 1.0)).logit());
  }
  double log_density(double x) const override {
    if (x < 0 || x > 1) {
      return -infinity;
    }
    return times_log(a_ - 1, x) + (b_ == 1 ? 0 : (b_ - 1) * std::log1p(-x)) - function_.log_beta();
  }
  double density_at(Probability p) const override {
    const auto x = Probability::from_logit(function_.quantile(p));
    return std::exp(times_log(a_ - 1, x.lower) + times_log(b_ - 1, x.upper) - function_.log_beta());
  }
  double shifted_quantile(Probability p, bool upper_end) const override {
    return upper_end ? -Probability::from_logit(function_.quantile(p)).upper : quantile(p);
  }
  double mean() const override { return a_ / sum(); }
  double sd() const override { return std::sqrt(a_ * b_ / (sum() + 1)) / sum(); }
  double skewness() const override {
    return 2 * (b_ - a_) / (sum() + 2) * std::sqrt((sum() + 1) / (a_ * b_));
  }
  double kurtosis() const override {
    return 3 + (6 * square(a_ - b_) * (sum() + 1) / (a_ * b_ * (sum() + 2)) - 6) / (sum() + 3);
  }
  double integral(Probability p) const override {
    return -function_.kernel(function_.quantile(p)) / sum();
  }

  /// With two small shapes Q is nearly a step at u = b / (a + b), so panels shrink towards it.
  std::vector<Probability> breakpoints() const override {
    std::vector<Probability> points;
    if (std::min(a_, b_) >= least_searched) {
      return points;
    }
    for (int doublings = 0; doublings < 12; ++doublings) {
      for (const double side : {-1, 1}) {
        points.push_back(Probability::from_logit(
            std::log(b_ / a_) + side * std::min(std::ldexp(sum(), doublings), 30.0)));
      }
    }
    std::ranges::sort(points, std::less());
    return points;
  }
  bool slow() const override { return true; }

 private:
  double sum() const { return a_ + b_; }

  double a_;
  double b_;
  IncompleteBeta function_;
};

}  // namespace

FamilyDefinition beta_family() {
  const auto shape = [](std::string name, std::string limit) {
    return Shape{.name = std::move(name),
                 .domain = {1e-3, 1e6},
                 .range = {least_searched, 1000},
                 .power = -0.5,
                 .upper_limit = {std::move(limit)},
                 .linear_power = -1};
  };
  return {.name = "beta",
          .scipy_name = "beta",
          .description = "bounded by loc and loc + scale",
          .shapes = {shape("a", "pearson3"), shape("b", "gamma")},
          .standard = [](Shapes shapes) { return std::make_shared<Beta>(shapes[0], shapes[1]); },
          .tails = [](Shapes shapes) { return TailIndices{-1 / shapes[0], -1 / shapes[1]}; }};
}

}  // namespace wasserfit::detail
