#include <algorithm>
#include <cmath>

#include "distribution/numeric_law.hpp"
#include "distribution/stretched_density.hpp"
#include "distribution/user_law.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

class DensityLaw final : public NumericLaw {
 public:
  DensityLaw(Distribution::Function density, double lower, double upper)
      : density_(std::move(density)),
        stretched_(density_, lower, upper),
        mass_(stretched_.tabulate()),
        total_(mass_.moment(1)) {
    if (!(total_ > 0 && total_ < infinity)) {
      fail("the density's integral is ", total_,
           "; give lower and upper bounds that enclose its mass closely");
    }
    if (mass_.unresolved() > max_unresolved) {
      fail(
          "the density cannot be integrated; it must be smooth apart from a few dozen jumps, "
          "with poles only at its bounds");
    }
  }

  double quantile(Probability p) const override {
    if (p.tail() == 0) {
      return p.lower == 0 ? stretch().lower : stretch().upper;
    }
    return stretch().x(mass_.logit_for(total_ * p.tail(), !p.in_lower_half()));
  }

  Probability cdf(double x) const override {
    if (x <= stretch().lower || x >= stretch().upper) {
      return x <= stretch().lower ? impossible : certain;
    }
    const auto point = Probability::from_logit(stretch().z(x));
    return {std::clamp(mass_.below(point) / total_, 0.0, 1.0),
            std::clamp(mass_.above(point) / total_, 0.0, 1.0)};
  }

  double log_density(double x) const override {
    const bool inside = x >= stretch().lower && x <= stretch().upper && std::isfinite(x);
    return inside ? std::log(density_(x) / total_) : -infinity;
  }

  std::vector<Probability> breakpoints() const override { return table().deviations.kinks(); }
  bool slow() const override { return true; }

 private:
  const Stretch& stretch() const { return stretched_.stretch(); }

  Tabulation make_table(double median) const override {
    return {[&](Probability p) { return quantile(p) - median; },
            {.noise = 4 * epsilon * std::abs(median), .rough = true}};
  }

  Distribution::Function density_;
  StretchedDensity stretched_;
  Tabulation mass_;
  double total_;
};

}  // namespace

LawPointer law_from_density(Distribution::Function density, double lower, double upper) {
  if (!density) {
    fail("no density was given");
  }
  if (!(lower < upper)) {
    fail("the density's lower bound, ", lower, ", must be below its upper bound, ", upper);
  }
  return std::make_shared<DensityLaw>(std::move(density), lower, upper);
}

}  // namespace wasserfit::detail
