#include <cmath>

#include "distribution/numeric_law.hpp"
#include "distribution/user_law.hpp"
#include "numerics/solve.hpp"
#include "numerics/text.hpp"

namespace wasserfit::detail {
namespace {

constexpr double reach = 200;

/// A smooth, rising map from the whole line onto the support. In terms of its argument z, power
/// laws at the ends of the support become exponentials, as `Tabulation` needs.
struct Stretch {
  double lower = 0;
  double upper = 0;
  double centre = 0;  // These two serve where there is no bound.
  double width = 1;

  bool bounded() const { return std::isfinite(lower) && std::isfinite(upper); }

  double x(double z) const {
    if (bounded()) {
      const auto share = Probability::from_logit(z);
      return z < 0 ? lower + (upper - lower) * share.lower : upper - (upper - lower) * share.upper;
    }
    if (std::isfinite(lower) || std::isfinite(upper)) {
      return std::isfinite(lower) ? lower + width * std::exp(z) : upper - width * std::exp(-z);
    }
    return centre + width * std::sinh(z);
  }

  double slope(double z) const {
    if (bounded()) {
      const auto share = Probability::from_logit(z);
      return (upper - lower) * share.lower * share.upper;
    }
    if (std::isfinite(lower) || std::isfinite(upper)) {
      return width * std::exp(std::isfinite(lower) ? z : -z);
    }
    return width * std::cosh(z);
  }

  double z(double x) const {
    if (std::isfinite(lower) || std::isfinite(upper)) {
      return std::log(std::isfinite(lower) ? x - lower : width) -
             std::log(std::isfinite(upper) ? upper - x : width);
    }
    return std::asinh((x - centre) / width);
  }
};

/// The density of z. Where x has rounded onto a bound, the user's function may be infinite.
double density_of_z(const Distribution::Function& density, const Stretch& stretch, double z) {
  const double x = stretch.x(z);
  if (x <= stretch.lower || x >= stretch.upper) {
    return 0;
  }
  const double value = density(x);
  if (value < 0) {
    fail("the density is negative at ", x);
  }
  return value * stretch.slope(z);
}

/// The mass may lie anywhere and at any scale. Scans for it, and centres the map on it. The scan
/// moves outwards and stops where the density has died out, since further on it may overflow.
Stretch centred(const Distribution::Function& density, Stretch stretch) {
  constexpr double step = 1.0 / 32;
  for (int round = 0; round < 4 && !stretch.bounded(); ++round) {
    Point peak;
    double mass = 0;
    for (const double direction : {-step, step}) {
      for (int i = 0; i < 60 / step; ++i) {
        const double value = density_of_z(density, stretch, i * direction);
        if (!std::isfinite(value) || (value < 1e-40 * peak.y && i * step > std::abs(peak.x))) {
          break;
        }
        mass += value * step;
        peak = value > peak.y ? Point{i * direction, value} : peak;
      }
    }
    if (!(mass > 0)) {
      break;
    }
    const bool whole_line = std::isinf(stretch.lower) && std::isinf(stretch.upper);
    const double extent = whole_line ? std::min(1.0, mass / peak.y) : 1;
    stretch = {stretch.lower, stretch.upper, stretch.x(peak.x), stretch.slope(peak.x) * extent};
  }
  return stretch;
}

Tabulation tabulate_mass(const Distribution::Function& density, const Stretch& stretch) {
  // Fine panels to begin with, so that a narrow peak is not stepped over.
  std::vector<Probability> cuts;
  for (int i = -48; i <= 48; ++i) {
    cuts.push_back(Probability::from_logit(i / 8.0));
  }
  return {[&](Probability p) {
            return density_of_z(density, stretch, p.logit()) / (p.lower * p.upper);
          },
          {.breakpoints = cuts, .power = 1, .least_reach = 4, .follow_to = 1e-40}};
}

class DensityLaw final : public NumericLaw {
 public:
  DensityLaw(Distribution::Function density, double lower, double upper)
      : density_(std::move(density)),
        stretch_(centred(density_, {lower, upper})),
        mass_(tabulate_mass(density_, stretch_)),
        total_(mass_.moment(1)) {
    if (!(total_ > 0 && total_ < infinity)) {
      fail("the density's integral is ", total_,
           "; give lower and upper bounds that enclose its mass closely");
    }
    if (!(std::abs(at(0).lower + at(0).upper - 1) < 1e-9)) {
      fail("the density cannot be integrated; it must be smooth apart from a few jumps");
    }
  }

  double quantile(Probability p) const override {
    if (p.tail() == 0) {
      return p.lower == 0 ? stretch_.lower : stretch_.upper;
    }
    const auto excess = [&](double z) {
      const auto point = Probability::from_logit(z);
      return p.in_lower_half() ? mass_.below(point) - total_ * p.lower
                               : total_ * p.upper - mass_.above(point);
    };
    Point near{0, excess(0)};
    for (double z = near.y < 0 ? 0.5 : -0.5; std::abs(z) < reach; z *= 1.5) {
      const Point far{z, excess(z)};
      if ((far.y < 0) != (near.y < 0)) {
        return stretch_.x(find_root(excess, near, far, 1e-15));
      }
      near = far;
    }
    return stretch_.x(near.x);
  }

  Probability cdf(double x) const override {
    if (x <= stretch_.lower || x >= stretch_.upper) {
      return x <= stretch_.lower ? impossible : certain;
    }
    return at(stretch_.z(x));
  }

  double log_density(double x) const override {
    const bool inside = x >= stretch_.lower && x <= stretch_.upper && std::isfinite(x);
    return inside ? std::log(density_(x) / total_) : -infinity;
  }

  std::vector<Probability> breakpoints() const override { return table().deviations.kinks(); }
  bool slow() const override { return true; }

 private:
  Probability at(double z) const {
    const auto point = Probability::from_logit(z);
    return {std::clamp(mass_.below(point) / total_, 0.0, 1.0),
            std::clamp(mass_.above(point) / total_, 0.0, 1.0)};
  }

  Tabulation make_table(double median) const override {
    return {[&](Probability p) { return quantile(p) - median; },
            {.noise = 4 * epsilon * std::abs(median)}};
  }

  Distribution::Function density_;
  Stretch stretch_;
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
